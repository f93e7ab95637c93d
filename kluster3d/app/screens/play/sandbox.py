"""A table with no rules, where any stone can be picked up and anything undone."""

from dataclasses import replace
from math import dist

import numpy as np

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.corner import CORNER_WIDTH
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.input.state import RIGHT_BUTTON
from kluster3d.app.screens.play.sandbox_forms import Numbers, OpenScene, SaveScene
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.shell import Shell
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.table.table_input import STONE_REACH
from kluster3d.engine.intents import AdvanceOneBeat
from kluster3d.engine.queries import LayTable
from kluster3d.formats.scene import GAME_STONES, GameSection, Scene
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import scene_of
from kluster3d.stones.stances import attitude_of
from kluster3d.text import tr

_PROBE_POINTS = np.eye(2, 3) * STONE_REACH


class SandboxScreen(TableScreen):
    is_practice = True

    def __init__(self, shell: Shell, origin: GameRecord, layout: Layout) -> None:
        super().__init__(shell, LiveTable(shell, origin.sandbox_at(layout), ["danger", "poles"]))
        self._setup, self._placement = self.table.record.setup, self.table.placement
        self.history = [layout]
        self._now = 0
        self.table.rearrange(layout)

    def update(self, ui: Ui) -> None:
        table = self.table
        placement = self._placement
        table.receive(ui.input.elapsed_s)
        self._tools(ui)
        on_stone = self._stone_at_pointer() is not None
        table.draw(ui, tr("Click: pick this stone up  ·  Right-click: remove it") if on_stone else None)
        self.draw_corner(ui)
        if self.is_on_top:
            self._control(ui)
        table.show(ui)
        if table.frame.idle and not placement.doing:
            self._remember()

    def _control(self, ui: Ui) -> None:
        busy = self._placement.doing or self._placement.landing  # then the right button lifts the held stone
        self.table.control(ui, self._pick_up)
        removes = RIGHT_BUTTON in ui.input.pressed and not (busy or ui.covered)
        if removes and (stone := self._stone_at_pointer()) is not None:
            self._remove(stone)

    def _pick_up(self) -> bool:
        if (stone := self._stone_at_pointer()) is not None:
            attitude = attitude_of(self._setup.stones[stone].shape, self._layout.stones[stone].orientation)
            self._remove(stone, (stone, attitude))
        return stone is not None

    @property
    def _layout(self) -> Layout:
        return self.table.frame.layout

    def _tools(self, ui: Ui) -> None:
        shell = self.shell
        tools = {
            tr("Undo"): lambda: self._move_in_history(-1),
            tr("Redo"): lambda: self._move_in_history(1),
            tr("Clear"): lambda: self._edit(replace(self._layout, stones={})),
            tr("By number"): lambda: shell.router.push(Numbers(shell, self._placement)),
            tr("Save"): lambda: shell.router.push(SaveScene(shell, self._scene(), self._setup.stones)),
            tr("Open"): lambda: shell.router.push(OpenScene(shell)),
            tr("Play on"): self._play_on,
        }
        bar = Rect(14, 14, min(760, ui.width - 28), 38)
        clock = Rect(14, 58, 340, 38)
        if bar.right > ui.width - CORNER_WIDTH:  # Only the shorter row fits beside the corner's buttons.
            bar, clock = bar._replace(y=clock.y), clock._replace(y=bar.y)
        ui.panel(bar, theme.GLASS, 10)
        widths = [ui.text_width(label, 14, True) + 16 for label in tools]
        for (label, act), rect in zip(tools.items(), bar.inset(4, 4).split(*widths, gap=4), strict=True):
            if ui.button(rect, label, size=14):
                act()
        ui.panel(clock, theme.GLASS, 10)
        pace, step = clock.inset(4, 4).split(5, 2, gap=4)
        connection = self.table.connection
        speed = ui.choice(pace, {0.0: tr("Pause"), 0.05: tr("Slow"), 1.0: tr("Normal")}, connection.speed, 14)
        if speed != connection.speed:
            connection.set_speed(speed)
        if ui.button(step, tr("Step"), size=14):
            connection.set_speed(0.0)
            connection.send(AdvanceOneBeat())
        if back_or_on := ui.input.did(Action.REDO) - ui.input.did(Action.UNDO):
            self._move_in_history(back_or_on)

    def _stone_at_pointer(self) -> int | None:
        poses = {} if self._placement.doing or self._placement.lingering else self._layout.stones
        return next(
            (
                stone
                for stone, pose in poses.items()
                if dist(pose.position[:2], self._placement.point) < STONE_REACH
            ),
            None,
        )

    def _remove(self, stone: int, in_hand: tuple[int, Attitude] | None = None) -> None:
        others = {other: pose for other, pose in self._layout.stones.items() if other != stone}
        self._edit(replace(self._layout, stones=others), in_hand)

    def _edit(self, layout: Layout, in_hand: tuple[int, Attitude] | None = None) -> None:
        self._remember()
        self.table.rearrange(layout, in_hand)
        self._remember()

    def _remember(self) -> None:
        """Add the table to the history, unless it is as that has it."""
        layout = self._layout
        if _differ(layout, self.history[self._now]):
            self.history[self._now + 1 :] = [layout]
            self._now += 1

    def _move_in_history(self, step: int) -> None:
        if step < 0:
            self._remember()
        self._now = max(0, min(len(self.history) - 1, self._now + step))
        self.table.rearrange(self.history[self._now])

    def _scene(self) -> Scene:
        return scene_of(self._setup.scene, self._layout)

    def _play_on(self) -> None:
        """Two players share the stones that are left, with the aids to hand."""
        scene = self._scene()
        origin = self.table.record
        if (
            scene.set.size > GAME_STONES
            or scene.set.size - len(scene.stones) < 2
            or (scene.set.size < GAME_STONES and not scene.set.meshes)
        ):
            self.shell.notify(tr("A game needs a set of 24 stones, with at least two left to deal."))
            return
        scene = scene.with_values(game=GameSection(players=(tr("Red"), tr("Blue")), aids=True))
        self.shell.router.open(routes.GameRoute(LayTable.after(origin, scene)))


def _differ(one: Layout, other: Layout) -> bool:
    """By more than settling. A point far out on each stone shows a turn as well as a shift."""
    spots = [
        [*layout.cord, *(point for pose in layout.stones.values() for point in pose.carry(_PROBE_POINTS))]
        for layout in (one, other)
    ]
    return one.stones.keys() != other.stones.keys() or any(
        dist(*pair) > MM for pair in zip(*spots, strict=True)
    )
