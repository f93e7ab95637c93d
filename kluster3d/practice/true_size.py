"""A position at true size on ordinary paper, for real stones to be laid on."""

from math import ceil

import numpy as np
import shapely

from kluster3d.formats.drill import Words, Zone
from kluster3d.model.geometry import MM, Floats, Pose, tilt_deg, turned
from kluster3d.model.paper import PAPERS_MM, Paper
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.shape import Shape
from kluster3d.text import tr
from kluster3d.typesetter.compiler import Values, own_typesetter

_MARGIN_MM = 8  # that a printer cannot reach
_HEAD_MM = 36  # for the words and the scale
_SPARE_MM = 3  # round the position
_SHIFTS_TRIED = 41
_MARK_MM = 9  # from a standing stone's middle to the letter of its north pole


def true_size_pdf(record: GameRecord, words: Words, zone: Zone | None, paper: Paper) -> bytes:
    """Return the end of a record on as few sheets as will hold it."""
    layout = record.end.layout
    scene = record.setup.scene
    unknown = {
        stone for stone, spec in zip(scene.table_ids, scene.stones, strict=True) if not spec.pole_known
    }
    stones = [
        _drawn(pose, record.setup.stones[stone].shape, stone not in unknown)
        for stone, pose in layout.stones.items()
    ]
    cord = np.reshape(layout.cord, (-1, 2)) / MM
    points = np.vstack([cord, np.zeros((1, 2)), *(stone["outline"] for stone in stones)])
    low, high = points.min(axis=0) - _SPARE_MM, points.max(axis=0) + _SPARE_MM
    outlines = [np.array(stone["outline"]) for stone in stones]
    spans = np.reshape([(outline.min(axis=0), outline.max(axis=0)) for outline in outlines], (-1, 2, 2))

    def tiling(page_mm: tuple[float, ...]) -> Values:
        tile = np.subtract(page_mm, (2 * _MARGIN_MM, 2 * _MARGIN_MM + _HEAD_MM))
        counts = [ceil(count) for count in (high - low) / tile]
        centred = (low + high - tile * counts) / 2
        left, bottom = (
            _start(centred[axis], low[axis] - centred[axis], tile[axis], spans[..., axis]) for axis in (0, 1)
        )
        corner = np.array((left, bottom + tile[1] * counts[1]))
        return {"page": page_mm, "tile": tile.tolist(), "counts": counts, "corner": corner.tolist()}

    sheets = min(
        map(tiling, (PAPERS_MM[paper], PAPERS_MM[paper][::-1])), key=lambda tiles: np.prod(tiles["counts"])
    )
    wording = {
        "title": words.title,
        "lesson": words.lesson,
        "legend": tr("A pale stone lies, with that pole up. A dark one stands, with north towards its N.")
        + (" " + tr("A “?” is a pole that is not known.") if unknown else ""),
        "scale": tr("Print at 100 %. This line must be 100 mm long."),
        "joining": tr("Cut along the dashed line, and join the sheets so that the crosses meet."),
    }
    drawing = {"cord": cord.tolist(), "stones": stones, "zone": zone and zone.model_dump()}
    return own_typesetter().pdf(
        "true-size", {"margin": _MARGIN_MM, "head": _HEAD_MM, "words": wording, **sheets, **drawing}
    )


def _start(centred: float, slack: float, tile: float, spans: Floats) -> float:
    """Return where the sheets begin along one axis, so that their joins cut the fewest stones."""

    def stones_cut(start: float) -> int:
        sheets = (spans - start) // tile
        return int((sheets[:, 0] != sheets[:, 1]).sum())

    shifts = sorted(np.linspace(-slack, slack, _SHIFTS_TRIED).tolist(), key=abs)
    return float(min((centred + shift for shift in shifts), key=stones_cut))


def _drawn(pose: Pose, shape: Shape, is_known: bool) -> Values:
    outline = shapely.MultiPoint(pose.carry(shape.hull)[:, :2] / MM).convex_hull
    (north,) = turned(np.array([(0.0, 0.0, 1.0)]), pose.orientation)
    stands = tilt_deg(pose.orientation) > STANDS_FROM_DEG
    mark_at = np.array(pose.position[:2]) / MM + (_MARK_MM * north[:2] if stands and is_known else 0)
    return {
        "outline": shapely.get_coordinates(outline)[:-1].tolist(),
        "stands": bool(stands),
        "mark": ("N" if stands or north[2] > 0 else "S") if is_known else "?",
        "mark-at": mark_at.tolist(),
    }
