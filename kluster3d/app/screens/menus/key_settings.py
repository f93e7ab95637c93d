"""The keys, and rebinding them."""

from functools import partial

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import RESERVED_KEYS, Action
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.text import tr

_COLUMNS = (5, 2, 3)


class KeySettings(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._rebinding: Action | None = None

    def update(self, ui: Ui) -> None:
        if self._rebinding:
            self._take_key(ui, self._rebinding)
        form = Form(ui, tr("Controls"), 660)
        form.note(
            tr(
                "Mouse: the wheel zooms, turns the stone with Shift and tilts it with Ctrl. The right button"
                " orbits, and the middle one pans. Gamepad: the left stick points, and the right one orbits."
            )
        )
        form.note(tr("Tab, or a click of the right stick (R3), reaches the buttons on screen."))
        form.rows.append(FormRow(partial(_headings, ui), 18, 0))
        form.rows += [
            FormRow(partial(self._row, ui, action, label), 32) for action, label in _labels().items()
        ]
        form.show(
            Button(tr("Restore the usual keys"), lambda: self.shell.change_settings(keys={})),
            self.back_button(ui),
        )

    def _row(self, ui: Ui, action: Action, label: str, rect: Rect) -> None:
        words, pad, key = rect.split(*_COLUMNS, gap=16)
        ui.text(words, label)
        ui.text(pad, ui.input.bindings.name(action, pad=True), 14, theme.FAINT, RIGHT)
        waiting = action is self._rebinding
        if ui.button(key, tr("Press a key…") if waiting else ui.input.bindings.name(action), waiting, 15):
            self._rebinding = action

    def _take_key(self, ui: Ui, action: Action) -> None:
        """Any press ends the wait, and does nothing else."""
        for control in ui.input.pressed:
            self._rebinding = None
            if control not in RESERVED_KEYS and not control.startswith(("mouse", "pad:")):
                self.shell.change_settings(keys=ui.input.bindings.rebound(action, control))
        ui.input.forget_frame()


def _headings(ui: Ui, rect: Rect) -> None:
    _, pad, key = rect.split(*_COLUMNS, gap=16)
    ui.text(pad, tr("Gamepad"), 14, theme.ORANGE, RIGHT)
    ui.text(key, tr("Key"), 14, theme.ORANGE, MIDDLE)


def _labels() -> dict[Action, str]:
    return {
        Action.PRESS: tr("Set down, slide or pinch"),
        Action.LIFT: tr("Lift the stone away"),
        Action.NEXT_STONE: tr("Next stone"),
        Action.FLIP: tr("Flip"),
        Action.STANCE: tr("Stance, and the side to stand on"),
        Action.TURN_LEFT: tr("Turn left"),
        Action.TURN_RIGHT: tr("Turn right"),
        Action.TILT_BACK: tr("Tilt less"),
        Action.TILT_FORWARD: tr("Tilt more"),
        Action.HANDLES: tr("Handles on the stone"),
        Action.LOWER: tr("Slide lower"),
        Action.RAISE: tr("Slide higher"),
        Action.LEFT: tr("Pointer left"),
        Action.RIGHT: tr("Pointer right"),
        Action.UP: tr("Pointer up"),
        Action.DOWN: tr("Pointer down"),
        Action.ORBIT_LEFT: tr("View left"),
        Action.ORBIT_RIGHT: tr("View right"),
        Action.ORBIT_UP: tr("View higher"),
        Action.ORBIT_DOWN: tr("View lower"),
        Action.ZOOM_IN: tr("Zoom in"),
        Action.ZOOM_OUT: tr("Zoom out"),
        Action.TOP_VIEW: tr("Seat or top view"),
        Action.RESET_VIEW: tr("Reset view"),
        Action.REVIEW: tr("Review the last turn"),
        Action.PHOTO: tr("Photo"),
        Action.MUTE: tr("Mute"),
        Action.UNDO: tr("Undo"),
        Action.REDO: tr("Redo"),
    }
