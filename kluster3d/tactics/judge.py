"""The one evaluation of a move: the chance that it faults, and the chance that the best next move does."""

from collections.abc import Callable, Sequence
from math import inf

import numpy as np

from kluster3d.formats.scene import Move, Place
from kluster3d.game.look_ahead import Trial, try_move
from kluster3d.model.geometry import MM
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.candidates import prospects
from kluster3d.tactics.danger import DangerSurvey, mean_safe_area, next_stones_maps
from kluster3d.tactics.findings import Evaluation
from kluster3d.tactics.hand_jitter import UNSTEADY, Miss
from kluster3d.tactics.position import FLAT, Position, placing

Repeat = Callable[[Miss], Trial | None]  # plays a move with that error

_MISSES = UNSTEADY.spread()
_DECISIVE = 5  # if the least error and the four widest agree, so will those between
_PLAINLY_SAFE = -0.03  # a movement margin; a next move there is not simulated
_REPLY_REPEATS = 4
_WORTH_ANOTHER_TRY = 0.25
_REPLY_WEIGHT = 0.5
_ROOM_WEIGHT = 0.1


def fault_chance(record: GameRecord, moves: Sequence[Move]) -> float:
    return repeated(repeat_of(record, moves))[0]


def repeat_of(record: GameRecord, moves: Sequence[Move]) -> Repeat:
    """Of one turn's moves. What comes before the last is played once, unless it faults."""
    count = next((index + 1 for index, move in enumerate(moves) if isinstance(move, Place)), len(moves))
    start = record
    shaken = moves[:count]
    if count > 1 and (lead_in := try_move(record, shaken[:-1])) and lead_in.clean:
        start = lead_in.record
        shaken = shaken[-1:]
    return lambda miss: try_move(start, [miss.of(move) for move in shaken])


def repeated(
    repeat: Repeat, give_up_at: float = inf, known: bool | None = None, most: int = len(_MISSES)
) -> tuple[float, GameRecord | None]:
    """The share of repeats that fault, and the end of a clean one.

    `known` says whether the move faulted when it was really made, and stands in for the least error.
    """
    faults = [] if known is None else [known]
    end = None
    for miss in _MISSES[len(faults) : most]:
        trial = repeat(miss)
        faults.append(not (trial and trial.clean))
        end = end or (trial.record if trial and trial.clean else None)
        if (len(faults) == _DECISIVE and len(set(faults)) == 1) or sum(faults) >= give_up_at * most:
            break
    return sum(faults) / len(faults), end


def survives_the_rest(repeat: Repeat) -> bool:
    """The repeats that `repeated` skips when its first are all clean."""
    return all((trial := repeat(miss)) and trial.clean for miss in _MISSES[_DECISIVE:])


def evaluate(before: Position, chance: float, end: GameRecord | None) -> Evaluation:
    """Of a move with that fault chance, which leads to `end` when it is clean."""
    if not end:
        return Evaluation(chance, 0.0, 0.0, -chance)
    after = Position.of(end)
    maps = next_stones_maps(after.situation)
    return _weighed(before, chance, _reply_chance(after, maps), maps)


def estimate(before: Position, move: Place, chance: float) -> Evaluation:
    """From the danger map alone, to choose the moves that are worth simulating."""
    maps = next_stones_maps(before.with_move(move).situation)
    return _weighed(before, chance, 1 - max(float(prospects(danger).max()) for danger in maps), maps)


def is_solo(position: Position) -> bool:
    """A sandbox is for trying tactics against another player, so it is not."""
    return position.alone and position.record.end.tally is not None


def _reply_chance(after: Position, maps: list[DangerSurvey]) -> float:
    """Of the weakest stone, laid flat at the least risky spot for either face."""
    has_safe_spot = any(danger.movement_margin.min() < _PLAINLY_SAFE for danger in maps)
    if has_safe_spot or not after.hand or (after.record.end.tally and after.record.end.tally.over):
        return 0.0
    stone = after.hand[0]
    least = 1.0
    spots = [(risk, face, at) for face in FLAT for at, risk in after.danger(stone, face).likeliest_spots(1)]
    for _, face, at in sorted(spots, key=lambda spot: spot[0]):
        if least > _WORTH_ANOTHER_TRY:
            reply = repeat_of(after.record, [placing(stone, face, at)])
            least = min(least, repeated(reply, most=_REPLY_REPEATS)[0])
    return least


def _weighed(before: Position, chance: float, reply_chance: float, maps: list[DangerSurvey]) -> Evaluation:
    """Alone, room and an easy next move are good. In company they are the next player's, and bad."""
    room_left = mean_safe_area(maps)
    taken = 1 - room_left / max(float(np.sum(maps[0].inside)) * maps[0].pitch ** 2, MM**2)
    pressure = _REPLY_WEIGHT * reply_chance + _ROOM_WEIGHT * taken
    wins = before.record.end.tally is not None and len(before.hand) == 1
    gain = 1.0 if wins else _REPLY_WEIGHT + _ROOM_WEIGHT - pressure if is_solo(before) else pressure
    return Evaluation(chance, reply_chance, room_left, (1 - chance) * gain - chance)
