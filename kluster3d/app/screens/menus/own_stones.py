"""A folder of the user's own stones, each shown with its size, mass and pole before play."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import LEFT, MIDDLE, Rect
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.screens.menus import background
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import OwnStone, ReadStone
from kluster3d.files.meshes.options import MESH_SUFFIXES, USUAL_LENGTH_MM, MeshOptions
from kluster3d.formats.scene import GAME_STONES, MeshUnit, PoleAxis
from kluster3d.look.description import StoneStyle
from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import MM, UPRIGHT, Pose
from kluster3d.stones.shape import Shape
from kluster3d.text import decimal, tr, trn
from kluster3d.view.camera import Viewpoint
from kluster3d.view.table import Overlay, Picture

_WIDTH = 520
_COLUMNS = 4


class OwnStonesScreen(Screen):
    def __init__(self, shell: Shell, folder: Path, use: Callable[[dict[Path, Shape]], None]) -> None:
        super().__init__(shell)
        self._use = use
        self._paths = list[Path]()
        with suppress(OSError):
            self._paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in MESH_SUFFIXES)
        self._left_out = len(self._paths[GAME_STONES:])
        self._paths = self._paths[:GAME_STONES]
        self._read_as(MeshOptions(pole_axis="thinnest"))

    def table_view(self) -> TableInView:
        return self._static, Picture(self._styles, np.zeros((0, 2)), overlay=Overlay(poles=True))

    def update(self, ui: Ui) -> None:
        self._read_on()
        form = Form(ui, tr("Your own stones"), _WIDTH, LEFT)
        options = self._options
        sizes: dict[MeshUnit | float | None, str] = {
            None: tr("The file’s own unit"),
            **{u: u for u in get_args(MeshUnit)},
        }
        sizes |= {mm: tr("Each {length} mm long", length=round(mm)) for mm in (18.0, USUAL_LENGTH_MM, 26.0)}
        form.choice(tr("Size"), sizes, options.unit or options.length_mm, self._choose_size)
        axes: dict[PoleAxis | None, str] = {axis: axis for axis in get_args(PoleAxis)} | {
            "thinnest": tr("On a flat face")
        }
        form.choice(
            tr("North pole"),
            axes,
            options.pole_axis,
            lambda axis: self._read_as(replace(options, pole_axis=axis)),
        )
        for number, (path, stone) in enumerate(zip(self._paths, self._stones, strict=False), 1):
            form.note(f"{number}. {path.name}   {_facts(stone.shape)}", theme.INK, readable=True)
            for remark in stone.remarks:
                form.note(remark, theme.CAUTION if stone.shape else theme.ALARM, 13)
        shapes = self._shapes
        read = len(self._stones) == len(self._paths)
        if self._left_out:
            form.note(tr("A game has 24 stones, so the other files are left out."))
        elif read and 0 < len(shapes) < GAME_STONES:
            form.note(tr("A game has 24 stones, so these are repeated."))
        use = Button(
            trn("Play with {count} stone", "Play with these {count} stones", len(shapes)),
            partial(self._finish, shapes),
            True,
        )
        form.show(self.back_button(ui), *[use] * bool(read and shapes), least_height=560)
        self._frame_stones(ui)

    @property
    def _shapes(self) -> dict[Path, Shape]:
        return {
            path: stone.shape for path, stone in zip(self._paths, self._stones, strict=False) if stone.shape
        }

    def _choose_size(self, size: MeshUnit | float | None) -> None:
        unit, length_mm = (size, None) if isinstance(size, str) else (None, size)
        self._read_as(replace(self._options, unit=unit, length_mm=length_mm))

    def _read_as(self, options: MeshOptions) -> None:
        self._options = options
        self._stones = list[OwnStone]()
        self._asked: Future[OwnStone] | None = None
        self._styles: dict[int, StoneStyle] = {}
        stones = self._stones

        def mesh_of(index: int) -> Shape:
            shape = stones[index].shape
            assert shape
            return shape

        self._static = replace(
            background.scenery(self.shell.settings, "oak", 0.6, pouch=False), mesh_of=mesh_of
        )

    def _read_on(self) -> None:
        """One at a time, since a scan can take much memory."""
        if self._asked and self._asked.done():
            try:
                self._stones.append(self._asked.result())
            except KlusterError as failure:
                self._stones.append(OwnStone(None, [str(failure)]))
            self._asked, self._styles = None, self._laid_out()
        if not self._asked and len(self._stones) < len(self._paths):
            self._asked = self.shell.engine.ask(ReadStone(self._paths[len(self._stones)], self._options))

    def _laid_out(self) -> dict[int, StoneStyle]:
        """With north up."""
        shapes = {index: stone.shape for index, stone in enumerate(self._stones) if stone.shape}
        pitch = 2 * max((shape.radius for shape in shapes.values()), default=0) + 14 * MM
        styles = {}
        for index, shape in shapes.items():
            row, column = divmod(index, _COLUMNS)
            at = (column - 1.5) * pitch, (len(self._paths) / _COLUMNS / 2 - row) * pitch
            styles[index] = StoneStyle(Pose((*at, -float(shape.vertices[:, 2].min())), UPRIGHT))
        return styles

    def _frame_stones(self, ui: Ui) -> None:
        camera = self.shell.viewport.camera
        spots = np.reshape([style.pose.position[:2] for style in self._styles.values()], (-1, 2))
        points = np.vstack([spots + 25 * MM, spots - 25 * MM, [(-0.06, 0), (0.06, 0)]])
        camera.goal = camera.framing_beside(Viewpoint(), points, (_WIDTH + 16) / ui.width)
        for index, (x, y) in zip(self._styles, spots.tolist(), strict=True):
            left, top = ui.in_points(camera.pixel_of((x, y - 16 * MM, 0)))
            if left > _WIDTH + 30:
                ui.text(Rect(left - 20, top - 8, 40, 20), str(index + 1), 16, theme.INK, MIDDLE, bold=True)

    def _finish(self, shapes: dict[Path, Shape]) -> None:
        self.close()
        self._use(shapes)


def _facts(shape: Shape | None) -> str:
    if not shape:
        return ""
    sides = " × ".join(f"{side:.0f}" for side in np.ptp(shape.vertices, axis=0) / MM)
    return f"{sides} mm   {decimal(1000 * shape.mass)} g"
