"""Takes pictures of any size, a tile at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import ceil

from panda3d.core import GraphicsOutput

from kluster3d.look.description import Scenery
from kluster3d.look.optics import Size
from kluster3d.look.solids import Detail
from kluster3d.render.raster.accumulation import AccumulationBuffer, jitters
from kluster3d.render.raster.bokeh import smooth_bokeh
from kluster3d.render.raster.layers import BACKGROUND, EVERYTHING, FOREGROUND
from kluster3d.render.raster.light_map import LightMap
from kluster3d.render.raster.scene_graph import SceneGraph
from kluster3d.render.raster.shaders import STUDIO
from kluster3d.render.renderer import Moment
from kluster3d.render.tone_mapping import Finish, Pixels, tone_map

LARGEST_TILE = 2048
_OVERLAP = 8  # the bokeh is blurred, so a tile's own edge would show
_MOST_SHADOW_PASSES = 8

Corner = tuple[int, int]
Exposed = Callable[[], Pixels]  # it needs no graphics, so any thread may call it


@dataclass(frozen=True)
class Tiling:
    size: Size

    @property
    def step(self) -> Size:
        """Give a tile's size. It is even, so that every tile meets the driver's 2×2 blocks alike."""
        width, height = (
            side if max(self.size) <= LARGEST_TILE else 2 * ceil(side / ceil(side / (LARGEST_TILE // 2)) / 2)
            for side in self.size
        )
        return width, height

    @property
    def overlap(self) -> int:
        return 0 if self.step == self.size else _OVERLAP

    @property
    def corners(self) -> list[Corner]:
        return [
            (x, y) for y in range(0, self.size[1], self.step[1]) for x in range(0, self.size[0], self.step[0])
        ]

    def window(self, corner: Corner) -> tuple[slice, slice]:
        columns, rows = (slice(corner[k], min(corner[k] + self.step[k], self.size[k])) for k in (0, 1))
        return rows, columns


class TileRenderer:
    def __init__(self, host: GraphicsOutput, graph: SceneGraph, size: Size, finish: Finish) -> None:
        self.tiling = Tiling(size)
        self.graph = graph
        self.finish = finish
        width, height = (side + 2 * self.tiling.overlap for side in self.tiling.step)
        self._buffer = AccumulationBuffer(host, graph, (width, height))

    def expose(
        self, moment: Moment, corner: Corner, passes: int, bits: int, tick: Callable[[], None]
    ) -> Exposed:
        """Draw the tile at that corner, and call `tick` after each of the passes."""
        steps = self.accumulating(moment, corner, passes, bits)
        while (exposed := next(steps)) is None:
            tick()
        return exposed

    def accumulating(
        self, moment: Moment, corner: Corner, passes: int, bits: int = 8
    ) -> Iterator[Exposed | None]:
        """Yield None after each pass, and then the tile."""
        buffer = self._buffer
        graph = self.graph
        overlap = self.tiling.overlap
        seamless = graph.scenery.seamless
        outer = (corner[0] - overlap, corner[1] - overlap)
        shade = None
        arrangement, optics = moment(0.5)
        graph.show(arrangement, optics)
        if seamless and self.finish.shadow:
            buffer.begin(BACKGROUND, passes)
            for jitter in jitters(min(passes, _MOST_SHADOW_PASSES)):
                buffer.add_pass(optics, outer, jitter)
            shade = buffer.read()
        buffer.begin(FOREGROUND if seamless else EVERYTHING, passes)
        for jitter in jitters(passes):
            arrangement, optics = moment(jitter.time)
            # A hand that is fading is in only so many of the passes.
            graph.move(replace(arrangement, hands=[h for h in arrangement.hands if h.opacity > jitter.time]))
            buffer.add_pass(optics, outer, jitter)
            yield None
        rows, columns = self.tiling.window(corner)
        light = buffer.read()
        finish = self.finish

        def developed() -> Pixels:
            smooth = light if seamless else smooth_bokeh(light)
            pixels = tone_map(smooth, shade, finish, outer, self.tiling.size, bits)[overlap:, overlap:]
            return pixels[: rows.stop - rows.start, : columns.stop - columns.start]

        yield developed

    def close(self) -> None:
        self._buffer.close()


def studio_graph(scenery: Scenery, reach: float, coarseness: float = 1, finest: Detail = 2) -> SceneGraph:
    """Return a graph at the studio's tier.

    `reach` is how far from the middle anything will lie, and `coarseness` is that of the shadows.
    """
    return SceneGraph(scenery, STUDIO, lambda root: LightMap(root, scenery, reach, coarseness), finest)
