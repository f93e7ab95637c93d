"""Labels and dimension lines that find their own places on a photograph."""

from dataclasses import dataclass

import numpy as np
import shapely

from kluster3d.look.optics import Optics
from kluster3d.model.geometry import MM, Floats
from kluster3d.studio.words.page import Page

_LABEL_SIZES = 0.028, 0.025, 0.0  # of the page's shorter side, and at last the least that reads
_MEASURE_SIZE = 0.85  # of a name's, as in the template
_CLEARANCE = 0.4  # of a name's size
_MARGIN = 0.015  # of the page's shorter side
_SPOTS_A_SIDE = 41


@dataclass(frozen=True, eq=False)
class Dimension:
    ends: Floats  # of what is measured
    aside: Floats  # from there to its line
    is_figured: bool = True  # or else its thing's label gives the figure

    @property
    def figure(self) -> str:
        return f"{np.linalg.norm(self.ends[1] - self.ends[0]) / MM:.0f} mm"


@dataclass(frozen=True, eq=False)
class Thing:
    points: Floats
    name: str
    measure: str
    dimensions: tuple[Dimension, ...] = ()


def labelled(page: Page, things: list[Thing], optics: Optics) -> Page | None:
    """Return the page with each label as near to its thing as can be, or None if they lack the room."""
    view = page.views[0]

    def on_page(points: Floats) -> Floats:
        return np.asarray(optics.pixels(points) + np.subtract(view[:2], page.bleed))

    outlines = [shapely.MultiPoint(on_page(thing.points)).convex_hull for thing in things]
    lines = []
    labels = []
    wishes = []  # where each label would like its middle to be
    for dimension in (dimension for thing in things for dimension in thing.dimensions):
        ends, aside = dimension.ends, dimension.aside
        lines.append(on_page(ends + aside))
        lines += [on_page(end + np.outer((0.6, 1.4), aside)) for end in ends]
        if dimension.is_figured:
            labels.append({"name": "", "measure": dimension.figure})
            wishes.append(on_page(ends + 1.5 * aside).mean(axis=0))
    for thing, outline in zip(things, outlines, strict=True):
        if thing.name:
            labels.append({"name": thing.name, "measure": thing.measure})
            wishes.append(np.array((outline.centroid.x, outline.bounds[3])))
    taken = shapely.union_all([*outlines, *map(shapely.LineString, lines)])
    ground = shapely.box(view.left, view.top, view.left + view.width, view.top + view.height)
    ground = ground.buffer(-_MARGIN * min(page.request.size))
    for share in _LABEL_SIZES:
        size = max(share * min(page.request.size), page.values["least"] / _MEASURE_SIZE)
        page = page.saying(size=size, labels=labels, lines=[line.tolist() for line in lines])
        sizes = [finding["label"] for finding in page.findings if "label" in finding]
        if middles := _middles(np.array(sizes) + 2 * _CLEARANCE * size, wishes, taken, ground):
            return page.saying(
                labels=[label | {"middle": at} for label, at in zip(labels, middles, strict=True)]
            )
    return None


def _middles(
    sizes: Floats, wishes: list[Floats], taken: shapely.Geometry, ground: shapely.Geometry
) -> list[list[float]] | None:
    """Return a free spot for each label, or None if one would lie too far off to be told whose it is."""
    middles = []
    for size, wish in zip(sizes, wishes, strict=True):
        reach = size / 2 + 1.2 * size[1]
        offsets = np.dstack(np.meshgrid(*np.linspace(-reach, reach, _SPOTS_A_SIDE).T)).reshape(-1, 2)
        spots = wish + offsets[np.hypot(*(offsets * (2, 1)).T).argsort(kind="stable")]
        boxes = shapely.box(*(spots - size / 2).T, *(spots + size / 2).T)
        is_free = shapely.contains(ground, boxes) & ~shapely.intersects(taken, boxes)
        if not is_free.any():
            return None
        middles.append(spots[is_free.argmax()].tolist())
        taken = shapely.union(taken, boxes[is_free.argmax()])
    return middles
