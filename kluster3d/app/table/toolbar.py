"""The held stone's controls, on screen and by key."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Literal, get_args

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import Input
from kluster3d.app.table.placement import USUAL_HEIGHTS_MM, PlacementController, Target
from kluster3d.model.stance import Grip, Stance
from kluster3d.text import tr

Group = Literal["stone", "face", "stance", "turn", "tilt", "height", "more"]

_TURN = Span(-180, 180, 5)
_TILT = Span(0, 90, 1)
_HEIGHTS: dict[Grip, Span] = {"steady": Span(1, 60, 1), "real": Span(0, 60, 1)}
_WIDTHS: dict[Group, int] = {
    "stone": 84,
    "face": 92,
    "stance": 250,
    "turn": 150,
    "tilt": 150,
    "height": 150,
    "more": 76,
}
_GROUP_HEIGHT = 50
_GAP = 12
_LEAST_WIDTH = 560


def use_keys(user: Input, placement: PlacementController) -> int:
    """Returns what is left of the wheel, for the camera."""
    shift = user.is_down("shift")
    control = user.is_down("control")
    sliding = placement.doing is Target.TABLE
    turn = 10 * (user.steps(Action.TURN_RIGHT, Action.TURN_LEFT, 15) + user.wheel * shift)
    tilt = 5 * (user.steps(Action.TILT_BACK, Action.TILT_FORWARD, 12) + user.wheel * control)
    rise = user.steps(Action.LOWER, Action.RAISE, 25) + 2 * user.wheel * (
        sliding and not shift and not control
    )
    if user.did(Action.NEXT_STONE):
        placement.choose_next(-1 if shift else 1)
    if user.did(Action.FLIP):
        placement.flip()
    if user.did(Action.STANCE):
        stances = get_args(Stance)
        placement.take_stance(stances[(stances.index(placement.attitude.stance) + 1) % len(stances)])
    if turn:
        placement.attitude = replace(
            placement.attitude, yaw_deg=(placement.attitude.yaw_deg + turn + 180) % 360 - 180
        )
    if tilt:
        placement.tilt_by(tilt)
    heights = _HEIGHTS[placement.grip]
    placement.slide_height_mm = max(heights.low, min(heights.high, placement.slide_height_mm + rise))
    return 0 if shift or control or sliding else user.wheel


class Toolbar:
    """It shows what matters now, and the rest on demand."""

    def __init__(self, placement: PlacementController, expanded: bool) -> None:
        self._placement = placement
        self._expanded = expanded
        self.only: Collection[Group] | None = None  # in a lesson

    def draw(self, ui: Ui, hint: str) -> None:
        if ui.input.device == "pad":
            hint = _with_way_to_buttons(ui, hint)
        groups = self._groups()
        wanted = sum(_WIDTHS[group] + _GAP for group in groups) + _GAP
        width = min(ui.width - 28, max(wanted, _LEAST_WIDTH))
        lines = [line for line in ([groups] if width > 0.85 * wanted else [groups[:3], groups[3:]]) if line]
        hint_height = ui.paragraph_height(hint, width - 2 * _GAP, 14)
        height = len(lines) * (_GROUP_HEIGHT + 4) + hint_height + 12
        panel = Rect((ui.width - width) / 2, ui.height - height - 10, width, height)
        ui.panel(panel, theme.GLASS)
        inner = panel.inset(_GAP, 5)
        for index, line in enumerate(lines):
            row = Rect(inner.x, inner.y + index * (_GROUP_HEIGHT + 4), inner.width, _GROUP_HEIGHT)
            rects = row.inset(max(0.0, width - wanted) / 2).split(*map(_WIDTHS.__getitem__, line), gap=_GAP)
            for group, rect in zip(line, rects, strict=True):
                self._control(ui, group, rect)
        ui.paragraph(inner._replace(y=panel.bottom - hint_height - 6), hint, 14, theme.INK, MIDDLE)

    def _groups(self) -> list[Group]:
        if self.only is not None:
            return [group for group in _WIDTHS if group in self.only]
        placement = self._placement
        attitude = self._placement.attitude
        matters: dict[Group, bool] = {
            "turn": attitude.stance != "flat" or attitude.tilt_deg != 0,
            "tilt": attitude.tilt_deg != 0,
            "height": placement.slide_height_mm != USUAL_HEIGHTS_MM[placement.grip],
        }
        return [group for group in _WIDTHS if self._expanded or matters.get(group, True)]

    def _control(self, ui: Ui, group: Group, rect: Rect) -> None:
        placement = self._placement
        old = self._placement.attitude
        below = partial(_captioned, ui, rect)
        match group:
            case "stone":
                earlier, later = below(tr("Stone"), Action.NEXT_STONE).split(1, 1, gap=4)
                if step := -ui.button(earlier, "‹", size=22) + ui.button(later, "›", size=22):
                    placement.choose_next(step)
            case "face":
                if ui.button(below(tr("Face"), Action.FLIP), tr("Flip"), size=15):
                    placement.flip()
            case "stance":
                names: dict[Stance, str] = {
                    "flat": tr("Flat"),
                    "edge": tr("Edge"),
                    "end": tr("End"),
                    "slant": tr("Slant"),
                }
                placement.take_stance(ui.choice(below(tr("Stance"), Action.STANCE), names, old.stance))
            case "turn":
                slider = below(
                    tr("Turn {angle}°", angle=round(old.yaw_deg)), Action.TURN_LEFT, Action.TURN_RIGHT
                )
                placement.attitude = replace(old, yaw_deg=ui.slider(slider, old.yaw_deg, _TURN))
            case "tilt":
                tilt_deg = round(placement.tilt_deg)
                slider = below(tr("Tilt {angle}°", angle=tilt_deg), Action.TILT_BACK, Action.TILT_FORWARD)
                if (wanted_deg := ui.slider(slider, tilt_deg, _TILT, key_step=5)) != tilt_deg:
                    placement.tilt_deg = wanted_deg
            case "height":
                height_mm = placement.slide_height_mm
                slider = below(
                    tr("Slide at {height} mm", height=round(height_mm)), Action.LOWER, Action.RAISE
                )
                placement.slide_height_mm = ui.slider(slider, height_mm, _HEIGHTS[placement.grip])
            case "more":
                self._expanded ^= ui.button(below(""), tr("Less") if self._expanded else tr("More"), size=15)


def _with_way_to_buttons(ui: Ui, hint: str) -> str:
    """Gives a gamepad's hint, which also tells how to reach the buttons on screen, or how to leave them."""
    if ui.focus.index is None:
        return hint + "  ·  " + tr("R3: the buttons on screen")
    press = ui.input.bindings.name(Action.PRESS, pad=True)
    back = ui.input.bindings.name(Action.LIFT, pad=True)
    return tr("D-pad: choose  ·  {press}: press  ·  {back}: back to the table", press=press, back=back)


def _captioned(ui: Ui, rect: Rect, caption: str, *actions: Action) -> Rect:
    """Returns the room that is left below the caption and its keys."""
    keys = " ".join(ui.input.bindings.name(action, ui.input.device == "pad") for action in actions)
    keys_width = min(rect.width / 2, ui.text_width(keys, 13, True))
    ui.text(Rect(rect.x + 2, rect.y, rect.width - keys_width - 8, 19), caption, 13, theme.FAINT)
    ui.text(Rect(rect.right - keys_width - 2, rect.y, keys_width, 19), keys, 13, theme.ORANGE, RIGHT, True)
    return Rect(rect.x, rect.y + 20, rect.width, 30)


def hint(user: Input, placement: PlacementController, is_pinned: bool) -> str:
    """What the pointer and its button would do now."""
    target = placement.target()
    press, lift = (user.bindings.name(action, user.device == "pad") for action in (Action.PRESS, Action.LIFT))
    if user.device == "mouse":
        press = tr("Click")
        lift = tr("Right-click or {key}", key=lift)
    if placement.doing is Target.TABLE and target is Target.TABLE:
        if placement.grip == "real" and not placement.is_touching:
            return tr("Steer against the pull, and wait for the table  ·  {lift}: lift it away", lift=lift)
        return tr("Release: let go  ·  {lift}: lift the stone away", lift=lift)
    if is_pinned:
        return tr("Drag a handle to turn or tilt  ·  Press on the stone to set it down  ·  Elsewhere: unpin")
    if placement.lacks_slant:
        return tr("This stone has no slanted facet, so it stands on edge.")
    if target is Target.CORD:
        return tr("Hold and drag to move the cord. It can push stones.")
    if target is Target.OUTSIDE and user.device == "mouse" and placement.doing is None:
        return tr("Stones go inside the loop  ·  Click one of yours to take it  ·  Drag here to look around")
    if target is Target.OUTSIDE:
        return tr("A stone can only be let go inside the loop.")
    if placement.attitude.stance != "flat" and user.device == "mouse":
        return tr("Hold: lower it gently  ·  Right-click: pin it here, with handles to turn and tilt it")
    if placement.grip == "real":
        return tr(
            "{press}: drop it quickly  ·  Hold: lower it gently, and let go when it touches", press=press
        )
    return tr(
        "{press}: set the stone down  ·  Hold: slide it just above the table and feel the field", press=press
    )
