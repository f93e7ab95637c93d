"""Makes the daily tables, in about 8 minutes.

Each is a crowded table with a few stones in hand. It is kept only if a careful hand can put them all down,
and if putting each in the widest gap, as it comes, would fault.
"""

import json
from collections.abc import Sequence
from itertools import count, islice

from kluster3d.course.laying.finding import sites_of, sure
from kluster3d.files.dailies import DAILIES_FILE
from kluster3d.formats.drill import Task
from kluster3d.formats.scene import CordSection, GameSection, Place, Scene, SetSection, TableSection
from kluster3d.game.look_ahead import at_rest, try_move, try_quickly
from kluster3d.model.random_stream import RandomStream
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.tactics.by_eye import as_it_came, widest_gap
from kluster3d.tactics.crowding import crowded
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position
from models.maker_options import maker_parser, output_folder

_TABLES = 61
_TARGETS = 4, 5, 4, 5, 6  # stones
_SPARE_PLACES = 1.5  # beyond the target


def daily_table(number: int) -> Task | None:
    rng = RandomStream("daily table", number)
    target = _TARGETS[rng.index(len(_TARGETS))]
    cord = CordSection(
        shape=("circle", "oval", "wavy")[rng.index(3)], length_mm=10 * round(rng.between(74, 90))
    )
    table = TableSection(surface=("oak", "felt", "slate")[rng.index(3)])
    game = GameSection(players=("Player",), solo_faults=0, grip="real")
    # All have the same stones, so that a table opens at once.
    scene = crowded(
        Scene(set=SetSection(generator=3), table=table, cord=cord, game=game),
        (),
        target + _SPARE_PLACES,
        number,
    )
    assert scene.game
    assert scene.game.hands
    scene = scene.with_values(game=scene.game.with_values(hands=[scene.game.hands[0][:target]]))
    start = at_rest(GameRecord(set_up(scene)))
    solution = None if _falls_to_the_widest_gaps(start, rng) else _solution(start)
    return Task(scene=scene, solution=tuple(solution)) if solution else None


def _falls_to_the_widest_gaps(record: GameRecord, rng: RandomStream) -> bool:
    while record.available:
        position = Position.of(record)
        trial = try_quickly(record, [as_it_came(position, rng, widest_gap(position))])
        if not trial or not trial.clean:
            return False
        record = trial.record
    return True


def _solution(start: GameRecord) -> list[Place] | None:
    """Put the strongest stone down first, each time at the safe spot that leaves most places."""
    record = start
    moves = []
    while record.available:
        position = Position.of(record)
        outlook = Outlook.of(position)
        hopes = islice(sure(position, sites_of(position, position.hand[-1]), 4), 6)
        move = max(hopes, key=lambda move: outlook.estimate(move, 0.0).places_left, default=None)
        trial = try_move(record, [move]) if move else None
        if not move or not trial or not trial.clean:
            return None
        record = trial.record
        moves.append(move)
    whole = try_move(GameRecord(start.setup), moves)
    return moves if whole and whole.clean else None


def main(arguments: Sequence[str] | None = None) -> None:
    options = maker_parser("dailies", __doc__).parse_args(arguments)
    tables = islice(filter(None, map(daily_table, count())), 1 if options.draft else _TABLES)
    lines = [json.dumps(table.plain_values(), separators=(",", ":")) + "\n" for table in tables]
    (output_folder(options) / DAILIES_FILE.name).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
