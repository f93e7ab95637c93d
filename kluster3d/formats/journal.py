"""A study's journal is a heading, which is a line of JSON with `format` and `study`, and then `Result` lines.

A journal only ever grows. A release that adds to an older one first adds a heading of its own, and each
result has the format of the last heading above it.

A migration is given one line at a time, as {"study": ...} or {"result": ...}.
"""

from dataclasses import dataclass

from kluster3d.formats.versions import Data, Format


def _from_1(line: Data) -> Data:
    """Version 1 left a gentle game's stones and grip unsaid, and did not know its players' code."""
    if "study" not in line:
        return line
    study = line["study"]
    stones = {"generator": 1} | study["set"]
    game = {"grip": "steady"} | study["game"]
    return {"study": study | {"set": stones, "game": game, "code": None}}


JOURNAL = Format(version=2, migrations={1: _from_1})


def is_same_study(stored: object, study: Data) -> bool:
    """Tell whether an upgraded heading names this study. One from version 1 fits any code of its players."""
    return stored in (study, study | {"code": None})


@dataclass
class Result:
    number: int
    seed: int
    first: int
    winner: int | None
    turns: int
    faults: tuple[int, ...]
    stones_left: tuple[int, ...]
    failures: tuple[str, ...]
