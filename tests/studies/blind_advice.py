"""Advice from a photograph beside advice that knew all: `python -m tests.studies.blind_advice`.

The positions are the crowded ones of unseen games. Each is photographed and read. The advice is then played
in the true position by an unsteady hand, with either face up, and with the stone that is nearest in length.
"""

import argparse
from itertools import count, islice
from time import process_time

import numpy as np
from skimage.transform import EuclideanTransform

from kluster3d.bots.playing import with_turn_of
from kluster3d.formats.scene import Drag, GameSection, Scene, SetSection
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.geometry import MM
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.render.back_ends import RASTERISER
from kluster3d.rules.difficulty import new_game_values
from kluster3d.scan.reading import read_table
from kluster3d.tactics.judge import fault_chance, is_safe
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.search import advise
from kluster3d.tactics.sites import open_sites
from kluster3d.tactics.traced_tables import counsel_on
from models.finder.maker.tables import Sitting, photographs
from tests.studies.scans import as_a_phone_would

_FIRST_SEED = 7200  # Nothing was tuned on the games from here on.
_CROWDED_FROM = 7  # stones
_A_GAME = 6  # positions at most


def has_a_safe_move_for_each_face(record):
    position = Position.of(record)
    return all(
        any(
            is_safe(record, move)
            for move, _ in open_sites(position, position.hand[0], face).best(2, 20 * MM, 0.5)
        )
        for face in FLAT
    )


def crowded_positions(seed):
    record = GameRecord(set_up(Scene.model_validate(new_game_values(["A", "B"], seed, "classic", None))))
    while not record.end.tally.over:
        if len(record.end.layout.stones) >= _CROWDED_FROM and has_a_safe_move_for_each_face(record):
            yield record
        record = with_turn_of(("thumb", "club")[record.end.tally.to_play], record)


def blind_fault_chance(record, photograph, rng):
    """With no advice, the chance is 1."""
    photo, pixels_of = as_a_phone_would(photograph, rng)
    reading = read_table(photo, "a4", None)
    if reading.problem:
        return 1.0
    tally = record.end.tally
    game = GameSection(hand_sizes=tuple(map(len, tally.hands)), first=tally.to_play, grip="real")
    counsel = counsel_on(reading.tracing, SetSection(generator=3), game)
    if not counsel.advice:
        return 1.0
    cord = photograph.truth.cord
    to_true = EuclideanTransform.from_estimate(reading.perspective.on_table(pixels_of(cord)), cord / MM)
    stones = record.setup.stones
    stone = min(
        record.available,
        key=lambda one: abs(np.ptp(stones[one].shape.hull[:, 0]) / MM - counsel.stone.length_mm),
    )
    place = counsel.advice.place
    place = place.with_values(
        stone=stone,
        at_mm=to_true(place.at_mm)[0].tolist(),
        yaw_deg=place.yaw_deg + np.degrees(to_true.rotation),
    )
    drags = [
        Drag(path_mm=to_true(drag.path_mm).tolist(), speed_mm_s=drag.speed_mm_s)
        for drag in counsel.advice.drags
    ]
    try:
        return np.mean([fault_chance(record, [*drags, place.with_values(pole=face.pole)]) for face in FLAT])
    except IllegalMoveError:
        return 1.0


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=40)
    wanted = parser.parse_args(arguments).positions
    rng = np.random.default_rng(_FIRST_SEED)
    chances = []
    for seed in count(_FIRST_SEED):
        records = list(islice(crowded_positions(seed), min(_A_GAME, wanted - len(chances))))
        tables = ((np.array(record.end.layout.cord), record.end.layout.stones) for record in records)
        sitting = Sitting("oak", "living-room", seed, RASTERISER, (1600, 1200), 2, True)
        for record, photograph in zip(records, photographs(sitting, len(records), rng, tables), strict=True):
            began_s = process_time()
            chances.append(
                (
                    blind_fault_chance(record, photograph, rng),
                    fault_chance(record, advise(Position.of(record)).moves),
                )
            )
            print(
                len(record.end.layout.stones),
                "stones:",
                *np.round(chances[-1], 2),
                f"in {process_time() - began_s:.0f} s",
                flush=True,
            )
        if len(chances) == wanted:
            break
    blind, knowing = 100 * np.transpose(chances)
    either_way = 1.96 * np.std(blind - knowing, ddof=1) / np.sqrt(wanted)
    print(
        f"From a photograph {blind.mean():.1f} %, and knowing all {knowing.mean():.1f} %:"
        f" ± {either_way:.1f} points"
    )


if __name__ == "__main__":
    main()
