"""The aids as a photograph shows them."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from kluster3d.model.display import Aid
from kluster3d.model.geometry import MM, Floats
from kluster3d.tactics.danger import FACES, average_stone, danger_map
from kluster3d.tactics.field import field_at, field_lines
from kluster3d.tactics.findings import FAULT_ABOVE, PictureAids
from kluster3d.tactics.still_table import StillTable

_DOTS_ACROSS = 84
_CHAINS = 36_000
_CHAINS_A_STONE = 650
_MOST_GRAINS = 10
_GRAIN = 0.75 * MM
_SPRINKLED_BEYOND = 45 * MM  # the outermost stones


def picture_aids(situation: StillTable, shown: Collection[Aid], held: int | None = None) -> PictureAids:
    found = PictureAids()
    layout = situation.layout
    if "danger" in shown:
        lying = {stone: pose for stone, pose in layout.stones.items() if stone != held}
        found = _danger(replace(situation, layout=replace(layout, stones=lying)))
    if "field-lines" in shown and layout.stones:
        found = replace(found, field_lines=field_lines(situation))
    if "filings" in shown and layout.stones:
        spots = layout.cord or [pose.position[:2] for pose in layout.stones.values()]
        reach = np.abs([(0.1, 0.1), *spots]).max(axis=0) + _SPRINKLED_BEYOND
        found = replace(found, filings=_filings(situation, reach.clip(max=situation.table.half_size)))
    return found


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-18))


def _danger(situation: StillTable) -> PictureAids:
    """For an average stone, flat and with north up."""
    danger = danger_map(situation, average_stone(situation), FACES[0], _DOTS_ACROSS)
    inside = danger.inside > 0
    safe = danger.movement_margin < 0
    fault = danger.fault_score > FAULT_ABOVE
    kinds = {"safe": safe, "marginal": ~safe & ~fault, "fault": ~safe & fault}
    return PictureAids({name: danger.spots[inside & kind] for name, kind in kinds.items()}, danger.pitch)


def _filings(situation: StillTable, reach: Floats) -> tuple[Floats, Floats]:
    """Each grain's ends, and its radius.

    In a weak field grains lie as they fell. In a stronger one they turn and join end to end, so that chains
    with bare table between them take the place of an even dust. Close to a stone, the chains stand up.
    """
    random = np.random.default_rng(0)  # the same sprinkling in every frame
    points = np.pad(random.uniform(-reach, reach, (_CHAINS, 2)), ((0, 0), (0, 1)))
    # Those that fell near a stone have been drawn in to it.
    stones = np.array([pose.position[:2] for pose in situation.layout.stones.values()])
    drawn_in = min(_CHAINS // 3, _CHAINS_A_STONE * len(stones))
    offsets = (5 * MM + random.exponential(7 * MM, _CHAINS)) * np.exp(2j * np.pi * random.random(_CHAINS))
    points[:drawn_in, :2] = stones[np.arange(drawn_in) % len(stones)] + offsets[:drawn_in, None].view(float)
    luck, girths, lengths = random.random((3, _CHAINS))
    fallen = random.normal(size=(_MOST_GRAINS, _CHAINS, 3)) * (1, 1, 0)
    points[:, 2] = 0.1 * MM
    strength = np.log10(np.linalg.norm(field_at(situation, points), axis=1) / 1e-4 + 1e-9)  # 0 at 0.1 mT
    order = np.clip((strength + 0.25) / 0.9, 0, 1)
    grains = np.rint(1 + (_MOST_GRAINS - 1) * order**1.5 * (0.25 + 0.75 * lengths))
    alive = luck < np.interp(strength, (-1.2, -0.2, 0.6, 1.4, 2), (0, 0.75, 0.7, 0.9, 1))
    alive &= np.linalg.norm(points[:, :2] / reach, 3, axis=1) < 1 - 0.2 * luck
    rise = np.clip(strength - 1.3, 0, 1)
    segments = []
    radii = []
    last = np.tile((0.0, 0, 1), (_CHAINS, 1))
    for grain in range(_MOST_GRAINS):
        at = np.flatnonzero(alive & (grains > grain))
        field = _unit(field_at(situation, points[at]))
        field *= np.where((field * last[at]).sum(axis=1, keepdims=True) < 0, -1, 1)
        along = _unit(field * np.column_stack([np.ones((len(at), 2)), rise[at]]))
        ways = _unit(along * order[at, None] + fallen[grain, at] * (1.1 - order[at, None]))
        ends = points[at] + ways * _GRAIN * (0.6 + 0.8 * random.random(_CHAINS)[at, None])
        ends[:, 2] = np.maximum(ends[:, 2], 0.1 * MM)
        segments.append(np.stack([points[at], ends], axis=1))
        radii.append(
            (0.06 + 0.11 * girths[at] ** 2)
            * (1 + 0.5 * order[at])
            * random.uniform(0.7, 1.3, _CHAINS)[at]
            * MM
        )
        points[at] = ends
        last[at] = along
    return np.vstack(segments), np.concatenate(radii)
