"""The command `analyse` prints the coach's review of a game, with no window."""

import json
from typing import Any

from kluster3d.cli.progress import progress_bar
from kluster3d.formats.reports import ANALYSIS_FORMAT
from kluster3d.model.geometry import Vec2
from kluster3d.phrases.flaws import flaw_words
from kluster3d.practice.seats import hand_errors_mm
from kluster3d.record.game_record import GameRecord
from kluster3d.record.whole_turns import only, whole_turns
from kluster3d.tactics.findings import Advice, Remark, accuracy, lessons_of
from kluster3d.tactics.review import remark_on
from kluster3d.tactics.words import why


def print_analysis(record: GameRecord, as_json: bool) -> None:
    spans = list(whole_turns(record))
    errors_mm = hand_errors_mm(record.setup.scene.game)
    remarks = []
    with progress_bar("Analysing") as show:
        for span in spans:
            remarks.append(remark_on(only(record, span), errors_mm.get(record.turns[span.start].player)))
            show(len(remarks) / len(spans))
    names = record.setup.scene.game.players if record.setup.scene.game else ()
    shares = [accuracy(remarks, seat) for seat in range(len(names))]
    if as_json:
        turns = [_entry(number, remark) for number, remark in enumerate(remarks, 1)]
        rounded = [None if share is None else round(share, 3) for share in shares]
        lessons = [_lessons(remarks, seat) for seat in range(len(names))]
        print(
            json.dumps({"format": ANALYSIS_FORMAT, "turns": turns, "accuracy": rounded, "lessons": lessons})
        )
        return
    for number, remark in enumerate(remarks, 1):
        who = "" if remark.player is None else f"{names[remark.player]}: "
        better = f" Better: {_described(remark.better)}." if remark.better else ""
        print(f"{number:3}  {remark.grade:10}  {who}{why(remark)}{better}")
    for seat, (name, share) in enumerate(zip(names, shares, strict=True)):
        print(f"{name}: " + ("no move to judge" if share is None else f"accuracy {share:.0%}"))
        for lesson in _lessons(remarks, seat):
            turns_seen = ", ".join(map(str, lesson["turns"]))
            print(f"  {lesson['lesson']} (Turn {turns_seen}; kluster3d practice {lesson['drill']})")
    if not remarks:
        print("No turn was played.")


def _lessons(remarks: list[Remark], seat: int) -> list[dict[str, Any]]:
    words = flaw_words()
    return [
        {
            "idea": flaw,
            "lesson": words[flaw].lesson,
            "drill": words[flaw].drill,
            "turns": [turn + 1 for turn in turns],
        }
        for flaw, turns in lessons_of(remarks, seat)
    ]


def _entry(number: int, remark: Remark) -> dict[str, Any]:
    evaluation = remark.evaluation
    turns = [[move.model_dump(mode="json") for move in turn.moves] for turn in remark.better_turns]
    return {
        "number": number,
        "player": remark.player,
        "placed": remark.placed,
        "fault": remark.fault is not None,
        "fault_chance": round(evaluation.fault_chance, 3) if evaluation else None,
        "reply_fault_chance": round(evaluation.reply_chance, 3) if evaluation else None,
        "win_chance": [round(chance, 3) for chance in remark.win_chances],
        "grade": remark.grade,
        "why": why(remark),
        "better": turns[0] if turns else None,
        "best_moves": turns,
        "idea": remark.flaw,
    }


def _described(advice: Advice) -> str:
    move = advice.place
    drags = [
        f"drag the cord from {_spot(drag.path_mm[0])} to {_spot(drag.path_mm[-1])}" for drag in advice.drags
    ]
    if move.stance == "flat":
        how = f"flat, {move.pole} up"
    elif move.side is not None:
        how = f"on side {move.side}, turned {move.yaw_deg:.0f}°"
    else:
        how = f"on {move.stance}, turned {move.yaw_deg:.0f}°"
    return ", then ".join([*drags, f"stone {move.stone} at {_spot(move.at_mm)}, {how}"])


def _spot(at_mm: Vec2) -> str:
    return f"({at_mm[0]:.0f}, {at_mm[1]:.0f}) mm"
