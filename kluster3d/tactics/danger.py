"""The danger map: where a stone, turned as it is, can be set down."""

import numpy as np

from kluster3d.model.geometry import MM, UPRIGHT, Floats, Pose, Quat, Vec2, turned, vec2
from kluster3d.physics.stone_array import ASLEEP
from kluster3d.stones.generators import generated_stone
from kluster3d.stones.shape import Stone
from kluster3d.stones.stances import lasting_orientation, resting_height
from kluster3d.tactics.findings import FAULT_ABOVE, DangerGrids, Verdict
from kluster3d.tactics.probing import NEAREST, OWN_SLIDE, OWN_TIP, PULL, PUSH, TIP, overhangs, probe
from kluster3d.tactics.still_table import StillTable

FINE = 72
COARSE = 44  # spots along the map's longer side
_SAFE_STRAIN = 0.8  # below this share of every limit, nothing moves
_SAFE_OVERHANG = 1.0 * MM
_OUT_OVERHANG = 3.5 * MM  # past the centre line; between them the cord may give way
# The odds of a kluster were fitted on pebbles, which come near to tipping whenever they come near to sliding.
# A tablet slides with half that strain towards tipping, and snaps all the same. So among tablets the odds
# take at least this share of a slide for tipping. It was fitted on mid-games with seeds below 12.
_TIP_OF_A_SLIDE = 0.9
_TABLETS_FULLNESS = 0.88
FACES: tuple[Quat, Quat] = (UPRIGHT, (1.0, 0.0, 0.0, 0.0))


class DangerSurvey(DangerGrids):
    def verdict_at(self, point: Vec2) -> Verdict:
        from scipy.ndimage import map_coordinates  # slow to import

        index = (np.subtract(point, self.origin) / self.pitch)[::-1, None]
        movement_margin, fault_score = (
            map_coordinates(grid, index, order=1, mode="nearest")[0]
            for grid in (self.movement_margin, self.fault_score)
        )
        if movement_margin < 0:
            return Verdict.SAFE
        return Verdict.FAULT if fault_score > FAULT_ABOVE else Verdict.MARGINAL

    @property
    def safe_area(self) -> float:
        return (
            float(np.clip(0.5 - self.movement_margin / 0.15, 0, 1).sum()) * self.pitch**2
        )  # border cells count in part

    @property
    def marginal_share(self) -> float:
        marginal = (self.movement_margin >= 0) & (self.fault_score <= FAULT_ABOVE)
        return float(marginal.sum() / self.inside.sum())

    def safest_spots(self, count: int, apart: float = 30 * MM) -> list[tuple[Vec2, float]]:
        """Spots deep inside the safe ground, each with its distance from the border."""
        from scipy.ndimage import distance_transform_edt  # slow to import

        depth = np.asarray(distance_transform_edt(self.movement_margin < 0)) * self.pitch
        spots = self.peaks(depth - 1e-4 * self.movement_margin * (depth > 0), count, apart)
        return [(at, float(depth[cell])) for at, cell in spots]

    @property
    def risk(self) -> Floats:
        """Like `fault_score`, but lower still where nothing moves at all."""
        return self.fault_score + self.movement_margin

    @property
    def clean_chances(self) -> Floats:
        return clean_chance(self.movement_margin, self.fault_score, self.inside)

    def likeliest_spots(self, count: int, apart: float = 30 * MM) -> list[tuple[Vec2, float]]:
        """The least risky spots in the loop, safe or not, each with its risk."""
        spots = self.peaks((9 - self.risk) * self.inside, count, apart)
        return [(at, float(self.risk[cell])) for at, cell in spots]

    @property
    def spots(self) -> Floats:
        """The middle of each cell."""
        return np.asarray(np.indices(self.inside.shape)[::-1].transpose(1, 2, 0) * self.pitch + self.origin)

    def peaks(self, merit: Floats, count: int, apart: float) -> list[tuple[Vec2, tuple[int, int]]]:
        """The spots of most merit above 0, each with its cell."""
        points = self.spots
        spots: list[tuple[Vec2, tuple[int, int]]] = []
        while len(spots) < count and merit.max() > 0:
            cell = divmod(int(merit.argmax()), merit.shape[1])
            spots.append((vec2(points[cell]), cell))
            merit = np.where(np.linalg.norm(points - points[cell], axis=2) < apart, 0, merit)
        return spots


def clean_chance(movement_margin: Floats, fault_score: Floats, inside: Floats) -> Floats:
    """Return roughly the chance that a placement is clean, from the map's three values at each spot."""
    return np.asarray(inside / (1 + np.exp(1.5 * (movement_margin + fault_score + 1.5))))


def danger_map(situation: StillTable, stone: Stone, orientation: Quat, detail: int = FINE) -> DangerSurvey:
    """With no cord, it covers the ground around the stones."""
    layout = situation.layout
    extent = np.array(layout.cord or [(0, 0), *(pose.position[:2] for pose in layout.stones.values())])
    margin = 6 * MM if layout.cord else 120 * MM
    low = extent.min(axis=0) - margin
    high = extent.max(axis=0) + margin
    pitch = float((high - low).max()) / (detail - 1)
    grid = np.dstack(
        np.meshgrid(*(np.arange(a, b + pitch / 2, pitch) for a, b in zip(low, high, strict=True)))
    )
    movement_margin, fault_score, inside = (
        values.reshape(grid.shape[:2])
        for values in assess(situation, stone, orientation, grid.reshape(-1, 2))
    )
    return DangerSurvey(vec2(low), pitch, movement_margin, fault_score, inside)


def room(situation: StillTable) -> float:
    """The safe area for the next stone: an average one, flat, with either face as likely."""
    return mean_safe_area(next_stones_maps(situation))


def next_stones_maps(situation: StillTable) -> list[DangerSurvey]:
    """For an average stone, with north up and with south."""
    return [danger_map(situation, average_stone(situation), face, COARSE) for face in FACES]


def mean_safe_area(maps: list[DangerSurvey]) -> float:
    return sum(danger.safe_area for danger in maps) / len(maps)


def average_stone(situation: StillTable) -> Stone:
    return Stone(generated_stone(0, 0).shape, situation.stones[0].remanence_t)


def room_after(situation: StillTable, stone_id: int, orientation: Quat, at: Vec2) -> float:
    """If the stone came to rest there, and nothing else moved."""
    shape = situation.stones[stone_id].shape
    lasting = lasting_orientation(shape, orientation)
    return room(situation.with_stone(stone_id, Pose((*at, resting_height(shape, lasting)), lasting)))


def assess(
    situation: StillTable, stone: Stone, orientation: Quat, spots: Floats
) -> tuple[Floats, Floats, Floats]:
    """The map's three values at each spot."""
    states = situation.states([stone, stone])
    lasting = lasting_orientation(stone.shape, orientation)
    for index, turn in enumerate((orientation, lasting), len(situation.layout.stones)):
        states.enter(index, Pose((0.0, 0.0, resting_height(stone.shape, turn)), turn), ASLEEP)
    overhang = _overhangs(situation, turned(stone.shape.hull, lasting), spots)
    inside = ~np.isnan(overhang)
    found = np.empty((int(inside.sum()), 6))
    overhang = overhang[inside]
    probe(states.records, states.hulls, situation.table.friction, spots[inside], found)
    movement_margin = np.ones(len(spots))
    fault_score = np.full(len(spots), 2.0)
    strain = np.where(found[:, NEAREST] < 28 * MM, 9, found[:, :NEAREST].max(axis=1))
    movement_margin[inside] = np.maximum(strain - _SAFE_STRAIN, (overhang - _SAFE_OVERHANG) / (10 * MM))
    if _lies_with_tablets(situation):
        found[:, TIP] = np.maximum(found[:, TIP], _TIP_OF_A_SLIDE * found[:, [PULL, OWN_SLIDE]].max(axis=1))
    fault_score[inside] = np.maximum(_kluster_odds(found), (overhang - _OUT_OVERHANG) / (2 * MM))
    return np.clip(movement_margin, -1, 1), np.clip(fault_score, -4, 4), inside.astype(float)


def _lies_with_tablets(situation: StillTable) -> bool:
    """Tell whether the stones on the table have faces as broad as tablets have."""
    fullnesses = [situation.stones[stone].shape.fullness for stone in situation.layout.stones]
    return bool(fullnesses) and float(np.mean(fullnesses)) > _TABLETS_FULLNESS


def _overhangs(situation: StillTable, outline: Floats, spots: Floats) -> Floats:
    """Past the cord's centre line or the table's edge; NaN for a spot beyond either."""
    past_cord = np.full(len(spots), -1.0)
    edge = situation.table.half_size
    if situation.layout.cord:
        overhangs(np.array(situation.layout.cord), outline, spots, past_cord)
    reach = np.maximum(spots + outline[:, :2].max(axis=0), -spots - outline[:, :2].min(axis=0)).max(axis=1)
    return np.where(abs(spots).max(axis=1) < edge, np.maximum(past_cord, reach - edge), np.nan)


def _kluster_odds(found: Floats) -> Floats:
    """Once something moves, whether it ends in a kluster is a guess; 0 is about a 70 % chance.

    The weights are a logistic fit to simulated placements in mid-games with seeds below 100.
    Pulling and tipping lead to klusters, and pushing away seldom does.
    """
    worst = (found[:, [PULL, PUSH, TIP, OWN_SLIDE, OWN_TIP]] * (1, 0.67, 0.87, 1, 1.15)).max(axis=1)
    pull, push, tip, worst = np.log(np.clip([found[:, PULL], found[:, PUSH], found[:, TIP], worst], 0.3, 4))
    nearness = np.log(45 * MM / np.clip(found[:, NEAREST], 10 * MM, 70 * MM))
    odds = 1.1 * pull - 1.1 * push + 1.7 * tip + 2.5 * worst + 4.4 * nearness - 1.2
    return np.asarray(np.where(found[:, NEAREST] < 24 * MM, 4, odds))
