"""The studio's usual renderer, which adds up many passes of OpenGL."""

from collections.abc import Callable
from functools import cache

from kluster3d.render.raster.graphics import open_buffer
from kluster3d.render.raster.material_maps import drop_spare_texels, forget_textures
from kluster3d.render.raster.scene_graph import SceneGraph
from kluster3d.render.raster.tiles import Corner, Exposed, TileRenderer, studio_graph
from kluster3d.render.renderer import Assignment, Moment, Progress, Shelf
from kluster3d.render.tone_mapping import Pixels, blank_pixels

_HOST_SIZE = (16, 16)  # nothing is drawn in the host; it only owns the graphics context
_FILM_COARSENESS = 1.5  # of the shadows, where a still's is 1
_DRAFT_FILM_COARSENESS = 3.5

_host = cache(open_buffer)


class Rasteriser:
    """Follows the `Renderer` protocol. A large picture's pieces are its tiles."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        if assignment.film:
            forget_textures()  # A film needs the memory that its end card's box and pouch have taken.
        graph = _graph_for(assignment)
        self._tiles = TileRenderer(_host(_HOST_SIZE), graph, assignment.size, assignment.finish)

    def render(self, moment: Moment, progress: Progress, shelf: Shelf | None = None) -> Callable[[], Pixels]:
        corners = self._tiles.tiling.corners
        passes = self._assignment.passes
        passes_done = 0

        def count(more: int = 1) -> None:
            nonlocal passes_done
            passes_done += more
            progress(passes_done / (passes * len(corners)))

        if shelf and len(corners) > 1:
            # Each tile goes straight into place. The system seldom gets back the memory of
            # so many small arrays, so joining them at the end would cost the picture's size again.
            pixels = self._blank()
            for corner in corners:
                pixels[self._tiles.tiling.window(corner)] = self._shelved_tile(moment, corner, count, shelf)
            return lambda: pixels
        bits = self._assignment.bits
        tiles = {corner: self._tiles.expose(moment, corner, passes, bits, count) for corner in corners}
        if self._assignment.film:
            drop_spare_texels(_host(_HOST_SIZE))
        return lambda: self._joined(tiles)

    def close(self) -> None:
        self._tiles.close()
        if self._assignment.film:
            forget_textures()

    def _blank(self) -> Pixels:
        assignment = self._assignment
        return blank_pixels(assignment.size, assignment.finish, assignment.bits)

    def _shelved_tile(
        self, moment: Moment, corner: Corner, count: Callable[..., None], shelf: Shelf
    ) -> Pixels:
        """Take the tile from the shelf, or else finish it at once and put it there."""
        passes = self._assignment.passes
        piece = self._tiles.tiling.corners.index(corner)
        pixels = shelf.load(piece)
        if pixels is None:
            pixels = self._tiles.expose(moment, corner, passes, self._assignment.bits, count)()
            shelf.keep(piece, pixels)
        else:
            count(passes)
        return pixels

    def _joined(self, tiles: dict[Corner, Exposed]) -> Pixels:
        """Join the tiles into one picture. Each is let go as soon as it is in place, to save memory."""
        pixels = self._blank()
        while tiles:
            corner, tile = tiles.popitem()
            pixels[self._tiles.tiling.window(corner)] = tile()
        return pixels


def _graph_for(assignment: Assignment) -> SceneGraph:
    if not assignment.film:
        return studio_graph(assignment.scenery, assignment.reach)
    if assignment.draft:
        return studio_graph(assignment.scenery, assignment.reach, _DRAFT_FILM_COARSENESS, finest=0)
    return studio_graph(assignment.scenery, assignment.reach, _FILM_COARSENESS)
