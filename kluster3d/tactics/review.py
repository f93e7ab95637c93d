"""Grades a turn by what was really done in it."""

from dataclasses import replace

from kluster3d.model.commands import Pinch
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.causes import cause_in
from kluster3d.tactics.findings import Advice, Evaluation, Grade, Remark
from kluster3d.tactics.judge import repeat_of, repeated, survives_the_rest
from kluster3d.tactics.last_action import last_action
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position
from kluster3d.tactics.search import ROOMY, Search
from kluster3d.tactics.win_chance import win_chances

_LOSS_BELOW: dict[Grade, float] = {"best": 0.05, "good": 0.3, "inaccuracy": 0.5, "mistake": 0.7}
_RISKY = 0.15
_FORCED_FROM = 0.3  # This is the best turn's fault chance, which a hasty search overstates.
_SURE = 1e-12  # keeps the odds of a certain win or loss finite


def remark_on(turn: GameRecord) -> Remark:
    """`turn` holds one whole turn."""
    parts = turn.turns
    faults = [fault for part in parts for fault in part.faults]
    remark = Remark(
        parts[0].player,
        any(part.placed is not None for part in parts),
        faults[0].kind if faults else None,
        any(isinstance(command, Pinch) for part in parts for _, command in part.commands),
        tuple(win_chances(turn)),
        cause=next(filter(None, (cause_in(turn, index) for index in range(len(parts)))), None),
    )
    acted = [index for index, part in enumerate(parts) if part.has_acted and part.ruling != "void"]
    if not acted or not (action := last_action(turn, acted[-1])):
        return remark
    outlook = Outlook.of(Position.of(GameRecord(turn.setup)))
    chance, end = repeated(action.repeat, known=bool(faults))
    played = outlook.evaluate(chance, end if faults else turn)
    remark = replace(remark, evaluation=played, aimed=action.aimed)
    is_risky = chance >= _RISKY or bool(faults)
    if not is_risky and outlook.places > ROOMY and len(outlook.position.hand) > 1:
        return replace(remark, grade="good", loss=_loss(played, outlook.evaluate(0.0, turn)))
    if not is_risky:
        # Simulation is spared where even the map's hopes are little better than what was played.
        loss = max((_loss(played, hope.evaluation) for hope in Search().hopes(outlook)[:1]), default=0.0)
        if loss < _LOSS_BELOW["good"]:
            return replace(remark, grade=_grade(loss), loss=loss)
    return _against_the_best(remark, played, outlook, is_risky)


def _against_the_best(remark: Remark, played: Evaluation, outlook: Outlook, is_risky: bool) -> Remark:
    best = next(iter(Search(is_hasty=True).best_turns(outlook)), None)
    if is_risky and (not best or best.evaluation.fault_chance >= _FORCED_FROM):
        return replace(remark, grade="forced")
    loss = _loss(played, best.evaluation) if best else 0.0
    is_shown = best and (remark.fault or loss >= _LOSS_BELOW["good"]) and _is_sure(outlook, best)
    return replace(remark, grade=_grade(loss), loss=loss, better=best if is_shown else None)


def _grade(loss: float) -> Grade:
    return next((grade for grade, most in _LOSS_BELOW.items() if loss < most), "blunder")


def _loss(played: Evaluation, best: Evaluation) -> float:
    """Return the share of the odds of winning that a move lost.

    Unlike the chance itself, this marks a blunder as much in a game that is all but won or lost.
    """
    return max(0.0, 1 - _odds(played.win_chance) / _odds(best.win_chance))


def _odds(chance: float) -> float:
    return max(chance, _SURE) / max(1 - chance, _SURE)


def _is_sure(outlook: Outlook, advice: Advice) -> bool:
    repeat = repeat_of(outlook.position.record, advice.moves)
    return advice.evaluation.fault_chance == 0 and survives_the_rest(repeat)
