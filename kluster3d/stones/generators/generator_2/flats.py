"""Makes a lump stand: on each face, on a long side, on an end and perhaps on a slant.

A footing is the circle on the table that the centre of mass passes over as the stone leans.
"""

from dataclasses import dataclass, replace
from functools import partial
from math import exp, radians, sqrt, tan

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.model.stance import Stance
from kluster3d.stones.facets import facet_towards
from kluster3d.stones.generators.generator_2.cuts import Cut, depths
from kluster3d.stones.generators.generator_2.vectors import circles_about
from kluster3d.stones.generators.generator_2.warps import Warp

# What a stone is made to survive in each stance. Its hull trims the flats, and loses it two degrees or so.
_LEANS_DEG: dict[Stance, float] = {"flat": 26, "edge": 17.5, "end": 11, "slant": 16.5}
_LEANS = {stance: tan(radians(lean)) for stance, lean in _LEANS_DEG.items()}
_LEAST_GRINDS: dict[Stance, float] = {"flat": 0.08, "edge": 0.2, "end": 0.2, "slant": 0.3}
_SMALLEST_FOOTING = 1.75  # radius; the hull takes a much smaller flat for part of the rounding
_USUAL_GRIND = 0.28
_DEEPEST_GRIND = 0.4  # the normals hide a flat this shallow
_ROUNDEST = 0.8  # a side that would need more ground off is not worth pressing
_MOST_PRESSED = 0.85  # at 1, pressing would leave a mirror-flat spot
_SLANT_CLEARANCE = 0.75  # between a slant's footing and the face above it
_TURNS, _TIPS = (np.radians(grid).ravel() for grid in np.meshgrid([0, -5, 5, -12, 12], [0, -2, 2]))


@dataclass(frozen=True)
class Flat:
    stance: Stance
    normal: Floats
    height: float
    grind: float  # how much must come off


def slant_height(normal: Floats, headroom: float) -> float:
    """The furthest that a slant can be from the centre of mass, and still lie below it."""
    rise = abs(float(normal[2]))
    return (headroom - _SLANT_CLEARANCE) / (rise + _LEANS["slant"] * sqrt(1 - rise**2))


def cleared(cuts: list[Cut], centre: Floats) -> list[Cut]:
    """Moves the cuts that yield, until their rounding all but spares each footing."""
    rows = np.array([(*cut.normal, cut.distance, _LEANS[cut.stance]) for cut in cuts if cut.stance])[:, None]
    normals = rows[..., :3]
    distances = rows[..., 3:4]
    leans = rows[..., 4:]
    footings = centre + (distances - normals @ centre[:, None]) * (
        normals + leans * circles_about(normals[:, 0])
    )
    return [
        replace(cut, distance=cut.distance + max(0.0, depth + 0.55 * cut.rounding)) if cut.yields else cut
        for cut, depth in zip(cuts, depths(cuts, footings.reshape(-1, 3).T).max(axis=1).tolist(), strict=True)
    ]


def flats_for(cuts: list[Cut], points: Floats) -> list[Flat] | None:
    """Where to stand a lump whose centre of mass is the origin. None if it is too round somewhere."""
    flats = []
    for cut in cuts:
        if cut.stance:
            normals = cut.normal[None] if cut.stance == "flat" else _near(cut.normal)
            flats.append(_best_flat(cut.stance, points, normals))
            if flats[-1].grind > _ROUNDEST:
                return None
    return flats


def pressings(flats: list[Flat]) -> list[Warp]:
    """Each flattens a side smoothly, so that little is left to grind."""
    return [partial(_pressed, flat) for flat in flats if flat.grind > _USUAL_GRIND]


def ground(points: Floats, flats: list[Flat]) -> Floats | None:
    """Grinds each flat truly plane. None if one would show."""
    for sought in flats:
        flat = _best_flat(sought.stance, points, sought.normal[None])
        if flat.grind > _DEEPEST_GRIND:
            return None
        level = flat.height - max(flat.grind, _LEAST_GRINDS[flat.stance])
        points = points * (level / np.maximum(level, flat.normal @ points))
    return points


def stands(vertices: Floats, flats: list[Flat]) -> bool:
    """A flat that is long and narrow can reach past the footing in each way tried, and still not hold it."""
    return all(
        facet_towards(vertices, flat.normal).steadiness > 0.85 * radians(_LEANS_DEG[flat.stance])
        for flat in flats
    )


def _pressed(flat: Flat, points: Floats) -> Floats:
    depth = min(_MOST_PRESSED, (flat.grind - _USUAL_GRIND) / (1 - exp(-flat.grind)))
    return np.asarray(points * (1 - depth / flat.height * np.exp(flat.normal @ points - flat.height)))


def _near(normal: Floats) -> Floats:
    """Warps turn a side a little, so its flat is sought."""
    bearing = np.arctan2(normal[1], normal[0]) + _TURNS
    elevation = np.arcsin(normal[2]) + _TIPS
    level = np.cos(elevation)
    return np.column_stack([np.cos(bearing) * level, np.sin(bearing) * level, np.sin(elevation)])


def _best_flat(stance: Stance, points: Floats, normals: Floats) -> Flat:
    """Whichever way the stone leans, some point of its flat must lie beyond the footing."""
    heights = normals[0] @ points
    cap = points[:, heights > heights.max() - 2]
    lean = max(_LEANS[stance], _SMALLEST_FOOTING / heights.max())
    heights = normals @ cap
    ways = circles_about(normals) - lean * normals[:, None]
    grinds = heights.max(axis=1) - ((ways @ cap > 0) * heights[:, None]).max(axis=2).min(axis=1)
    best = grinds.argmin()
    return Flat(stance, normals[best], float(heights[best].max()), float(grinds[best]))
