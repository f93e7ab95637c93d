"""The command `analyse` prints the coach's review of a game, with no window."""

import json
from typing import Any

from kluster3d.cli.progress import progress_bar
from kluster3d.formats.reports import ANALYSIS_FORMAT
from kluster3d.model.geometry import Vec2
from kluster3d.record.game_record import GameRecord
from kluster3d.record.whole_turns import only, whole_turns
from kluster3d.tactics.findings import Advice, Remark, accuracy
from kluster3d.tactics.review import remark_on
from kluster3d.tactics.words import why


def print_analysis(record: GameRecord, as_json: bool) -> None:
    spans = list(whole_turns(record))
    remarks = []
    with progress_bar("Analysing") as show:
        for span in spans:
            remarks.append(remark_on(only(record, span)))
            show(len(remarks) / len(spans))
    names = record.setup.scene.game.players if record.setup.scene.game else ()
    shares = [accuracy(remarks, seat) for seat in range(len(names))]
    if as_json:
        turns = [_entry(number, remark) for number, remark in enumerate(remarks, 1)]
        rounded = [None if share is None else round(share, 3) for share in shares]
        print(json.dumps({"format": ANALYSIS_FORMAT, "turns": turns, "accuracy": rounded}))
        return
    for number, remark in enumerate(remarks, 1):
        who = "" if remark.player is None else f"{names[remark.player]}: "
        better = f" Better: {_described(remark.better)}." if remark.better else ""
        print(f"{number:3}  {remark.grade:10}  {who}{why(remark)}{better}")
    for name, share in zip(names, shares, strict=True):
        print(f"{name}: " + ("no move to judge" if share is None else f"accuracy {share:.0%}"))
    if not remarks:
        print("No turn was played.")


def _entry(number: int, remark: Remark) -> dict[str, Any]:
    evaluation = remark.evaluation
    better = remark.better
    moves = better.moves if better else []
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
        "better": [move.model_dump(mode="json") for move in moves] or None,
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
