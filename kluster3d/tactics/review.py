"""Grades a turn by what was really done in it."""

from dataclasses import replace
from itertools import islice

from kluster3d.game.look_ahead import try_move
from kluster3d.model.commands import Pinch
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.causes import cause_in
from kluster3d.tactics.findings import ERRORS, Advice, Evaluation, Grade, Remark
from kluster3d.tactics.flaws import flaw_of_a_risk, flaw_of_a_safe_move, has_kept_the_biggest
from kluster3d.tactics.hand_jitter import UNSTEADY, HandJitter
from kluster3d.tactics.judge import repeat_of, repeated, survives_the_rest
from kluster3d.tactics.last_action import LastAction, last_action
from kluster3d.tactics.outlook import Outlook
from kluster3d.tactics.position import Position
from kluster3d.tactics.search import ROOMY, Search
from kluster3d.tactics.win_chance import win_chances

_LOSS_BELOW: dict[Grade, float] = {"best": 0.05, "good": 0.3, "inaccuracy": 0.5, "mistake": 0.7}
_RISKY = 0.15
_FORCED_FROM = 0.3  # This is the best turn's fault chance, which its sketches overstate.
_LIKELY = 0.5
_TURNS_SHOWN = 3
_SURE = 1e-12  # keeps the odds of a certain win or loss finite


def remark_on(turn: GameRecord, hand_error_mm: float | None = None) -> Remark:
    """`turn` holds one whole turn. It is judged by the player's own hand, if that has been measured."""
    hand = replace(UNSTEADY, position_mm=hand_error_mm or UNSTEADY.position_mm)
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
    game = turn.setup.scene.game
    is_teaching = bool(game and game.teaching)  # Its lessons are in the very turns that were taken back.
    acted = [
        index for index, part in enumerate(parts) if part.has_acted and (is_teaching or part.ruling != "void")
    ]
    if not acted or not (action := last_action(turn, acted[-1])):
        return remark
    outlook = Outlook.of(Position.of(GameRecord(turn.setup)))
    chance, clean_end = repeated(action.repeat, hand, known=bool(faults))
    end = clean_end if faults or parts[acted[-1]].ruling == "void" else turn
    played = outlook.evaluate(chance, end)
    remark = replace(remark, evaluation=played, aimed=action.aimed)
    is_risky = _is_risky(remark)
    if not is_risky and outlook.places > ROOMY and len(outlook.position.hand) > 1:
        return replace(
            remark,
            grade="good",
            loss=_loss(played, outlook.evaluate(0.0, end)),
            flaw="kept-the-biggest" if has_kept_the_biggest(action, hand) else None,
        )
    if not is_risky:
        # Simulation is spared where even the map's hopes are little better than what was played.
        loss = max((_loss(played, hope.evaluation) for hope in Search().hopes(outlook)[:1]), default=0.0)
        if loss < _LOSS_BELOW["good"]:
            return replace(remark, grade=_grade(loss), loss=loss)
    return _against_the_best(remark, action, outlook, hand)


def _against_the_best(remark: Remark, action: LastAction, outlook: Outlook, hand: HandJitter) -> Remark:
    played = remark.evaluation
    assert played
    turns = Search(hand).sketched_turns(outlook, _TURNS_SHOWN + 1)
    if _is_risky(remark) and all(turn.evaluation.fault_chance >= _FORCED_FROM for turn in turns):
        return replace(remark, grade="forced")
    loss = _loss(played, turns[0].evaluation) if turns else 0.0
    remark = replace(remark, grade=_grade(loss), loss=loss)
    if not turns or not (remark.fault or remark.grade in ERRORS):
        return remark
    better = [turn for turn in turns if remark.fault or turn.evaluation.win_chance > played.win_chance]
    sure = tuple(islice((turn for turn in better if _is_sure(outlook, turn, hand)), _TURNS_SHOWN))
    # A fault that was not forced had a way out, and that is shown even if it was a narrow one.
    narrow = (turn for turn in better if _is_risky(remark) and _is_a_way_out(outlook, turn))
    remark = replace(remark, better_turns=sure or tuple(islice(narrow, 1)))
    best = remark.better
    if sure and played.fault_chance > _LIKELY and loss < _LOSS_BELOW["inaccuracy"]:
        remark = replace(remark, grade="mistake")  # Early in a game, even a sure kluster costs little.
    if _is_risky(remark):
        flaw = flaw_of_a_risk(action, remark.fault == "out", remark.cause, best, hand)
        return replace(remark, flaw=flaw)
    return replace(remark, flaw=flaw_of_a_safe_move(best) if best else None)


def _is_risky(remark: Remark) -> bool:
    return bool(remark.fault or (remark.evaluation and remark.evaluation.fault_chance >= _RISKY))


def _grade(loss: float) -> Grade:
    return next((grade for grade, most in _LOSS_BELOW.items() if loss < most), "blunder")


def _loss(played: Evaluation, best: Evaluation) -> float:
    """Return the share of the odds of winning that a move lost.

    Unlike the chance itself, this marks a blunder as much in a game that is all but won or lost.
    """
    return max(0.0, 1 - _odds(played.win_chance) / _odds(best.win_chance))


def _odds(chance: float) -> float:
    return max(chance, _SURE) / max(1 - chance, _SURE)


def _is_a_way_out(outlook: Outlook, advice: Advice) -> bool:
    if advice.evaluation.fault_chance >= _RISKY:
        return False
    trial = try_move(outlook.position.record, advice.moves)
    return bool(trial and trial.clean)


def _is_sure(outlook: Outlook, advice: Advice, hand: HandJitter) -> bool:
    if advice.evaluation.fault_chance:
        return False
    return survives_the_rest(repeat_of(outlook.position.record, advice.moves), hand)
