"""A picture that answers at once when its shot changes, and then grows into the finished still."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from panda3d.core import GraphicsOutput

from kluster3d.files.brands import BrandKit
from kluster3d.formats.shot import Shot
from kluster3d.look.optics import Size
from kluster3d.look.stones import stone_material
from kluster3d.record.game_record import GameRecord
from kluster3d.render.back_ends import RASTERISER
from kluster3d.render.raster.bokeh import smooth_bokeh
from kluster3d.render.raster.scene_graph import SceneGraph
from kluster3d.render.raster.tiles import LARGEST_TILE, TileRenderer, studio_graph
from kluster3d.render.tone_mapping import Finish, Pixels, tone_map
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.request import DRAFT_PASSES, PLAIN, RenderRequest
from kluster3d.studio.simulating import Simulator
from kluster3d.studio.words.finishing import finished, proofread
from kluster3d.tactics.findings import PictureAids

_ROUGH_SIDE = 560
_STILL_PASSES = RASTERISER.still_passes


class Preview:
    def __init__(self, host: GraphicsOutput, record: GameRecord) -> None:
        self._host = host
        self._record = record
        self._asked: tuple[Shot, BrandKit, PictureAids | None, Size] | None = None
        self._graph: SceneGraph | None = None
        self._renderers: dict[Size, TileRenderer] = {}
        self._steps: Iterator[Pixels | None] = iter(())
        self.share_done = 0.0
        self.view = 0.0, 0.0, 1.0, 1.0  # the photograph's part of the page: left, top, width and height

    def refine(self, shot: Shot, kit: BrandKit, aids: PictureAids | None, window: Size) -> Pixels | None:
        """Do one pass. Returns a picture whenever there is a better one."""
        if self._asked != (shot, kit, aids, window):
            self._asked, self._steps = (shot, kit, aids, window), self._pictures(shot, kit, aids, window)
        return next(self._steps, None)

    def close(self) -> None:
        """The steps refer back to this object, so the graph would wait for Python's rare full collection."""
        self._keep_only([])
        self._asked = None
        self._graph = None
        self._steps = iter(())
        stone_material.cache_clear()  # a close-up's are large, and the table holds those that it shows

    def _pictures(
        self, shot: Shot, kit: BrandKit, aids: PictureAids | None, window: Size
    ) -> Iterator[Pixels | None]:
        rough, full = (
            _plan(shot, kit, within(window, side), self._record, aids) for side in (_ROUGH_SIDE, LARGEST_TILE)
        )
        self._keep_only([plan.page.picture_size for plan in (rough, full)])
        (left, top, width, height) = full.page.views[0]
        (across, down) = full.page.size
        self.share_done = 0.0
        self.view = (left / across, top / down, width / across, height / down)
        for plan, passes in ((rough, 1), (full, DRAFT_PASSES), (full, _STILL_PASSES)):
            for done, exposed in enumerate(self._renderer(plan).accumulating(plan.moment(0), (0, 0), passes)):
                self.share_done = done / passes if passes == _STILL_PASSES else 0.0
                if exposed or plan is not rough:
                    yield finished(exposed(), plan, 0) if exposed else None

    def _renderer(self, plan: RenderPlan) -> TileRenderer:
        size = plan.page.picture_size
        finish = plan.environment.finish
        graph = self._graph
        if not graph or replace(plan.scenery, mesh_of=graph.scenery.mesh_of) != graph.scenery:
            graph = self._graph = studio_graph(plan.scenery, plan.reach)
            self._keep_only([])
        if size not in self._renderers:
            self._renderers[size] = TileRenderer(self._host, graph, size, finish)
        self._renderers[size].finish = finish
        return self._renderers[size]

    def _keep_only(self, sizes: list[Size]) -> None:
        for size in self._renderers.keys() - sizes:
            self._renderers.pop(size).close()


def warm_up(record: GameRecord) -> None:
    """The baking and compiling that a first picture needs. It draws nothing, so any thread may do it."""
    plan = _plan(Shot(), PLAIN, (_ROUGH_SIDE, _ROUGH_SIDE), record)
    studio_graph(plan.scenery, 0.0).show(*plan.moment(0)(0.5))
    tone_map(
        smooth_bokeh(np.ones((2, 2, 4), np.float32)[::-1, :, [2, 1, 0, 3]]), None, Finish(), (0, 0), (2, 2)
    )


def checked_brand(kit: BrandKit, record: GameRecord) -> BrandKit:
    proofread(_plan(Shot(), kit, (_ROUGH_SIDE, _ROUGH_SIDE), record))
    return kit


def within(size: Size, longest: int) -> Size:
    scale = min(1.0, longest / max(size))
    return max(16, round(size[0] * scale)), max(16, round(size[1] * scale))


def _plan(
    shot: Shot, kit: BrandKit, size: Size, record: GameRecord, aids: PictureAids | None = None
) -> RenderPlan:
    request = RenderRequest(Path("photo.png"), shot.changed("output", size=size), kit)
    return plan_for(Brief(request, record, simulator=Simulator(lambda *_: aids) if aids else None))
