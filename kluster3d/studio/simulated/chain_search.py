"""Finds a long chain reaction by trying tables and placements in the simulation."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np
import shapely

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import GAME_STONES, CordSection, Place, Scene, SetSection, TableStone, Wait
from kluster3d.formats.shot import BuiltInGenerator
from kluster3d.model.errors import KlusterError
from kluster3d.model.geometry import Floats
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Stance
from kluster3d.runtime.cache import Cache
from kluster3d.stones.sets import StoneSet

_CACHE = Cache("arrangements", __file__)
LEAST_STONES = 12
_PLENTY = 16
_PATIENCE = 6  # after that many tries, the least will do
_MOST_TRIES = 200
_ROWS = 2, 3, 4, 3, 4, 3, 2  # from the hand's side
_PITCHES_MM = range(46, 100)
_TABLETS = 3  # the generator
_PLACEMENTS_A_TABLE = 4
_CORD_CLEARANCE_MM = 44
_APPROACH_MM_S = 45


def chain_reaction(generator: BuiltInGenerator, seed: int) -> Scene:
    found = _CACHE.arrays(f"chain-{generator}-{seed}", lambda: {"scene": np.array(_found(generator, seed))})
    return Scene.model_validate_json(str(found["scene"]))


def _found(generator: BuiltInGenerator, seed: int) -> str:
    from kluster3d.game.look_ahead import try_move

    best: tuple[int, Scene | None] = 0, None
    for tries, scene in enumerate(islice(_candidates(generator, seed), _MOST_TRIES), 1):
        trial = try_move(new_record(scene), scene.moves, through_faults=True)
        klusters = [kluster for turn in trial.record.turns for kluster in turn.klusters] if trial else []
        best = max(
            best, (max((len(kluster.stones) for kluster in klusters), default=0), scene), key=lambda b: b[0]
        )
        if best[1] and best[0] >= (_PLENTY if tries < _PATIENCE else LEAST_STONES):
            return best[1].model_dump_json(exclude_unset=True)
    raise KlusterError(f"no chain of {LEAST_STONES} stones was found; try another --seed")


def _candidates(generator: BuiltInGenerator, seed: int) -> Iterator[Scene]:
    """The largest stone is lowered beside the first row."""
    stone_set = SetSection(generator=generator, seed=seed)
    random = RandomStream("chain", seed)
    stones = StoneSet(stone_set, ())
    held, *others = sorted(range(GAME_STONES), key=lambda stone: -stones[stone].moment)
    for _ in count():
        lying = sorted(others[: sum(_ROWS)], key=lambda _: random.between(0, 1))
        spots = _packed(np.array([stones[stone].moment for stone in lying]))
        table, first_row = _tightest(stone_set, lying, spots, random)
        for _ in range(_PLACEMENTS_A_TABLE):
            x, y = first_row + np.array((random.between(-25, -18), random.between(-14, 14)))
            path = (x - 62, y, 26), (x - 12, y, 22), (x, y, 10)
            move = Place(
                do="place",
                stone=held,
                pole="south" if random.sign() > 0 else "north",
                at_mm=(x, y),
                path_mm=path,
                speed_mm_s=_APPROACH_MM_S,
            )
            yield table.with_values(moves=[move])


def _packed(moments: Floats) -> Floats:
    """A honeycomb of unit pitch, with more room round the stronger stones."""
    spots = np.array(
        [((row - len(_ROWS) // 2) * 0.866, k - (n - 1) / 2) for row, n in enumerate(_ROWS) for k in range(n)]
    )
    reaches = (moments / moments.mean()) ** 0.25
    neighbours = abs(np.linalg.norm(spots[:, None] - spots, axis=2) - 1) < 0.1
    for _ in range(60):
        ways = spots[:, None] - spots
        gaps = np.linalg.norm(ways, axis=2) + np.eye(len(spots))
        spots += 0.15 * ((neighbours * ((reaches[:, None] + reaches) / 2 / gaps - 1))[..., None] * ways).sum(
            axis=1
        )
    return spots


def _tightest(
    stone_set: SetSection, lying: list[int], spots: Floats, random: RandomStream
) -> tuple[Scene, Floats]:
    """Return the closest that they keep still, and the middle of the first row, in mm.

    Rounder stones lie with north up. Tablets that lie so only make small stacks, so they stand in file.
    """
    from kluster3d.game.look_ahead import try_move
    from kluster3d.record.setup import scene_of

    stands = stone_set.generator == _TABLETS
    stance: Stance = "edge" if stands else "flat"
    yaws = [0.0 if stands else random.between(0, 180) for _ in lying]
    for pitch in _PITCHES_MM:
        places = spots * pitch
        outline = shapely.MultiPoint(places).convex_hull.buffer(_CORD_CLEARANCE_MM).exterior.segmentize(20)
        cord = CordSection(points_mm=shapely.get_coordinates(outline)[:-1].tolist())
        laid = [
            TableStone(id=stone, at_mm=at, stance=stance, yaw_deg=yaw)
            for stone, at, yaw in zip(lying, places.tolist(), yaws, strict=True)
        ]
        scene = Scene(set=stone_set, cord=cord, stones=tuple(laid))
        trial = try_move(new_record(scene), [Wait(seconds=0.3)])
        if trial and trial.clean:
            settled = scene_of(scene, trial.record.end.layout).with_values(cord=cord)
            return settled, places[: _ROWS[0]].mean(axis=0)
    raise KlusterError("these stones never lie still together; try another --seed")
