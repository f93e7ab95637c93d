"""The scene with the window's signs and aids. It holds no game state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from kluster3d.look.description import Arrangement, Scenery, StoneStyle
from kluster3d.look.motion.shown import ShownHand
from kluster3d.look.optics import Optics
from kluster3d.look.people.body import ShownBody
from kluster3d.model.display import Quality
from kluster3d.model.geometry import Floats, Vec3
from kluster3d.render.raster.resting import Resting
from kluster3d.render.raster.scene_graph import SceneGraph
from kluster3d.render.raster.shadow_decals import ShadowDecals
from kluster3d.render.raster.stones import StonesNode
from kluster3d.view.diagrams import Chart, DiagramsView, Strokes
from kluster3d.view.marks import Mark, MarksView, Sign


@dataclass(frozen=True, eq=False)
class Overlay:
    """The aids."""

    strokes: Sequence[Strokes] = ()
    chart: Chart | None = None
    poles: bool = False
    marks: Sequence[Mark] = ()
    advice: tuple[int, StoneStyle] | None = None  # a stone where it had better go


@dataclass(frozen=True, eq=False)
class Picture:
    stones: Mapping[int, StoneStyle]
    cord: Floats
    marks: Sequence[Mark] = ()
    ghost: tuple[int, StoneStyle] | None = None  # a stone as it would land
    overlay: Overlay = field(default_factory=Overlay)
    hands: Sequence[ShownHand] = ()
    in_sight: Sequence[Vec3] = ()  # the stones in play and the landing spot, which no hand may hide
    bodies: Sequence[ShownBody] = ()


class TableView:
    def __init__(self, scenery: Scenery, quality: Quality) -> None:
        self.scenery = scenery
        self.quality = quality
        tier = get_args(Quality).index(quality)
        self._graph = SceneGraph(scenery, tier, lambda root: ShadowDecals(root, tier))
        self.root = root = self._graph.root
        self._ghost, self._advice = (StonesNode(root, scenery, tier) for _ in range(2))
        self._marks = MarksView(root)
        self._diagrams = DiagramsView(root)
        self._resting = Resting()
        self._kept_aids: tuple[Chart | None, bool] = None, False

    def show(self, picture: Picture, optics: Optics) -> bool:
        """Returns whether anything changed."""
        overlay = picture.overlay
        graph = self._graph
        arrangement = Arrangement(
            picture.stones, picture.cord, picture.hands, picture.in_sight, bodies=picture.bodies
        )
        changes = [
            graph.show(arrangement, optics),
            bool(graph.poles[0]) != overlay.poles,
            self._diagrams.show(overlay.strokes, overlay.chart),
            self._marks.show([*picture.marks, *overlay.marks, *_around(overlay.advice)]),
        ]
        graph.poles[0] = overlay.poles
        for node, stone in ((self._ghost, picture.ghost), (self._advice, overlay.advice)):
            changes.append(node.move(dict([stone] if stone else [])))
            if stone and any(changes):
                node.fit(graph.stone_details(optics))
        return any(changes)

    def keep_what_rests(self, picture: Picture) -> bool:
        """After `show`. Returns whether the background has changed."""
        before = self._kept_aids
        self._kept_aids = (picture.overlay.chart, picture.overlay.poles)
        if changed := self._resting.follow(self._graph.placements):
            self._graph.keep(self._resting.things)
        return changed or before != self._kept_aids


def _around(advice: tuple[int, StoneStyle] | None) -> list[Mark]:
    return [Mark(Sign.HALO, advice[1].pose.position[:2], 0.017, advice[1].glow)] if advice else []
