"""These functions draw a small picture of a stone on the table, as the game and the studio draw theirs.

Each function raises DrawingError if the graphics driver fails.
"""

from contextlib import closing

from panda3d.core import GraphicsOutput

from kluster3d.app.gui import theme
from kluster3d.app.gui.painter import Item, Line, Painter, RoundedRect
from kluster3d.look.description import Arrangement, Scenery, StoneStyle
from kluster3d.model.display import Quality
from kluster3d.render.raster.tiles import TileRenderer, studio_graph
from kluster3d.render.tone_mapping import Finish
from kluster3d.studio.subject import still_life
from kluster3d.view.camera import OrbitCamera
from kluster3d.view.table import Picture
from kluster3d.view.viewport import Viewport

_STUDIO_SIZE = 32, 32  # pixels
_SHADOWS_REACH = 0.2  # m
_SHADOWS_COARSENESS = 8


def draw_as_the_game(window: GraphicsOutput, quality: Quality) -> None:
    static, arrangement = _stone_on_a_table()
    viewport = Viewport(window, quality)
    viewport.show(static, Picture(arrangement.stones, arrangement.cord))
    pixels = 0, 0, 60, 20
    button: list[Item] = [
        RoundedRect(pixels, theme.DARK, 4, theme.INK, 1),
        Line(pixels, "Play", 16, False, theme.INK),
    ]
    Painter(window).paint(button, viewport.camera.size)
    viewport.draw()


def draw_as_the_studio(host: GraphicsOutput) -> None:
    static, arrangement = _stone_on_a_table()
    optics = OrbitCamera(_STUDIO_SIZE).optics
    graph = studio_graph(static, _SHADOWS_REACH, _SHADOWS_COARSENESS, finest=0)
    with closing(TileRenderer(host, graph, _STUDIO_SIZE, Finish())) as renderer:
        renderer.expose(lambda _: (arrangement, optics), corner=(0, 0), passes=1, bits=8, tick=lambda: None)


def _stone_on_a_table() -> tuple[Scenery, Arrangement]:
    record = still_life()
    snapshot = record.snapshot_at(record.end.time_s)
    static = Scenery(lambda stone: record.setup.stones[stone].shape, "oak", record.setup.table.half_size)
    stone = min(snapshot.stones)
    return static, Arrangement({stone: StoneStyle(snapshot.stones[stone])}, snapshot.cord)
