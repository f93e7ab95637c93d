"""The sandbox's small forms."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.engine.queries import ReadScene
from kluster3d.files.disk import unused_path
from kluster3d.files.folders import data_folder
from kluster3d.files.opening import write_scene
from kluster3d.formats.scene import Scene
from kluster3d.model.geometry import MM, vec2
from kluster3d.stones.shape import Stone
from kluster3d.text import number_in, tr

_LIMITS = (5000, 5000, 360, 90)


class Numbers(Screen):
    """Sets the held stone down exactly."""

    def __init__(self, shell: Shell, placement: PlacementController) -> None:
        super().__init__(shell)
        self._placement = placement
        # A pointer that pressed the toolbar's button is outside the loop.
        at = placement.point if placement.target() is Target.TABLE else (0.0, 0.0)
        values = (*vec2(at, 1 / MM), placement.attitude.yaw_deg, placement.tilt_deg)
        self._texts = [str(round(value)) for value in values]

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("By number"), 400)
        for index, label in enumerate(
            ("x (mm)", "y (mm)", tr("Turn {angle}°", angle=""), tr("Tilt {angle}°", angle=""))
        ):
            form.labelled(label, partial(self._field, ui, index))
        values = self._values()
        if values is None:
            form.note(tr("Each needs a number, and the tilt is from 0 to 90."), theme.CAUTION)
        form.show(Button(tr("Set down"), partial(self._set_down, values), primary=True), self.back_button(ui))

    def _field(self, ui: Ui, index: int, rect: Rect) -> None:
        self._texts[index] = ui.field(rect, self._texts[index], 10)

    def _values(self) -> list[float] | None:
        values = [value for value in map(number_in, self._texts) if value is not None]
        if len(values) < len(_LIMITS) or values[3] < 0:
            return None
        return (
            values if all(abs(value) <= limit for value, limit in zip(values, _LIMITS, strict=True)) else None
        )

    def _set_down(self, values: list[float] | None) -> None:
        if values:
            self._placement.attitude = replace(self._placement.attitude, yaw_deg=values[2])
            self._placement.tilt_deg = values[3]
            if self._placement.set_down(vec2(values, MM)):
                self.close()
            else:
                self.shell.notify(tr("A stone can only be let go inside the loop."), 4)


class SaveScene(Screen):
    def __init__(self, shell: Shell, scene: Scene, stones: Sequence[Stone]) -> None:
        super().__init__(shell)
        self._scene = scene
        self._stones = stones
        self._name = ""

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Save"))
        form.labelled(tr("Name"), lambda rect: setattr(self, "_name", ui.field(rect, self._name, 50)))
        form.show(Button(tr("Save"), self._save, primary=True), self.back_button(ui))

    def _save(self) -> None:
        """Never over another scene."""
        with self.shell.saving():
            path = unused_path(data_folder() / "scenes", self._name.strip(" .") or "scene", ".toml")
            write_scene(self._scene, self._stones, path)
            self.shell.notify(tr("Kept in {path}", path=path), 5)
            self.close()


class OpenScene(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._paths = sorted((data_folder() / "scenes").glob("*.toml"))

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Open"))
        for path in self._paths:
            form.button(path.stem, partial(self.shell.router.open, routes.SandboxRoute(ReadScene(path))))
        form.note(tr("Kept in {path}", path=data_folder() / "scenes"), size=13)
        form.show(self.back_button(ui))
