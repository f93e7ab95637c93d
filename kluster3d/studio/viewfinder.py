"""A picture that answers at once when its shot changes, and then grows into the finished still."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from panda3d.core import GraphicsOutput

from kluster3d.game.record import Record
from kluster3d.model.shot import Shot
from kluster3d.model.table import Surface
from kluster3d.studio.bokeh import melted
from kluster3d.studio.braid import weave
from kluster3d.studio.developing import Pixels, develop
from kluster3d.studio.grain import grain, wear
from kluster3d.studio.lighting import Room
from kluster3d.studio.optics import Size
from kluster3d.studio.order import DRAFT_PASSES, STILL_PASSES, Order
from kluster3d.studio.photographer import LARGEST_TILE, Photographer
from kluster3d.studio.production import Production
from kluster3d.studio.scenery import Scenery
from kluster3d.studio.setting import Setting
from kluster3d.studio.shadows import Caster, LightMap

_ROUGH_SIDE = 560


class Viewfinder:
    def __init__(self, host: GraphicsOutput, record: Record) -> None:
        self._host, self._record = host, record
        self._asked: tuple[Shot, Size] | None = None
        self._scenery: Scenery | None = None
        self._photographers: dict[Size, Photographer] = {}
        self._steps: Iterator[Pixels | None] = iter(())
        self.share_done = 0.0

    def refine(self, shot: Shot, window: Size) -> Pixels | None:
        """Do one pass. Returns a picture whenever there is a better one."""
        if self._asked != (shot, window):
            self._asked, self._steps = (shot, window), self._pictures(shot, window)
        return next(self._steps, None)

    def close(self) -> None:
        self._keep_only([])

    def _pictures(self, shot: Shot, window: Size) -> Iterator[Pixels | None]:
        rough, full = _within(window, _ROUGH_SIDE), _within(window, LARGEST_TILE)
        self._keep_only([rough, full])
        self.share_done = 0.0
        for size, passes in ((rough, 1), (full, DRAFT_PASSES), (full, STILL_PASSES)):
            production = Production(Order(Path("photo.png"), asked_size=size), shot, self._record)
            steps = self._photographer(production).exposing(production.moment(0), (0, 0), passes)
            for done, pixels in enumerate(steps):
                self.share_done = done / passes if passes == STILL_PASSES else 0.0
                if pixels is not None or size != rough:
                    yield pixels

    def _photographer(self, production: Production) -> Photographer:
        setting, size = production.setting, production.order.size
        if not self._scenery or replace(self._scenery.setting, exposure_ev=setting.exposure_ev) != setting:
            self._scenery = Scenery(setting, production.reach)
            self._keep_only([])
        self._scenery.setting = setting  # only developing reads the exposure, so it needs no new scenery
        if size not in self._photographers:
            self._photographers[size] = Photographer(self._host, self._scenery, size)
        return self._photographers[size]

    def _keep_only(self, sizes: list[Size]) -> None:
        for size in self._photographers.keys() - sizes:
            self._photographers.pop(size).close()


def warm_up(surface: Surface) -> None:
    """The baking and compiling that a first picture needs. It draws nothing, so any thread may do it."""
    _ = grain(surface), wear(), weave()
    setting = Setting(Room("softbox", 0.0), surface)
    LightMap(setting.room, 0.0).pixels({0: Caster(np.eye(4, 3) / 100, (0, 0, 0))})
    develop(melted(np.ones((2, 2, 4), np.float32)[::-1, :, [2, 1, 0, 3]]), None, setting, (0, 0))


def _within(size: Size, longest: int) -> Size:
    scale = min(1.0, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
