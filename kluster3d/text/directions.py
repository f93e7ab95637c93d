"""A line is cut into stretches of one script and one direction, as a text shaper needs them."""

import re
import unicodedata
from itertools import groupby
from operator import itemgetter

from bidi import algorithm as bidi
from fontTools.unicodedata import script

_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")  # Unicode's codes for common, inherited and unknown
_LEFT_TO_RIGHT = {"L"}  # bidirectional classes
_RIGHT_TO_LEFT = {"R", "AL"}
_COMBINING_MARK = "\u0300"
_HEBREW_LETTER = "\u05d0"
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]")
# The bidi library drops or refuses these kinds. A combining mark stands in, and goes with its neighbour.
_UNRESOLVED = {"", "BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_STEPS = (
    bidi.explicit_embed_and_overrides,
    bidi.resolve_weak_types,
    bidi.resolve_neutral_types,
    bidi.resolve_implicit_levels,
    bidi.reorder_resolved_levels,
)


def runs_right_to_left(paragraph: str) -> bool:
    return bool(bidi.get_base_level(paragraph))


def directed_runs(line: str, right_to_left: bool) -> list[tuple[int, int, bool]]:
    """Return a line's stretches from left to right: each one's start, end, and whether it is backwards."""
    if not line:
        return []
    base = {"base_level": 1, "base_dir": "R"} if right_to_left else {"base_level": 0, "base_dir": "L"}
    state = bidi.get_empty_storage() | base
    resolvable = "".join(map(_resolvable, line))
    bidi.get_embedding_levels(_with_brackets_paired(resolvable, right_to_left), state)
    scripts = _scripts_of(line)
    for index, entry in enumerate(state["chars"]):
        entry.update(index=index, script=scripts[index])
    for step in _STEPS:
        step(state, debug=False)
    runs = []
    for (level, _), entries in groupby(state["chars"], itemgetter("level", "script")):
        places = [entry["index"] for entry in entries]
        runs.append((min(places), max(places) + 1, level % 2 == 1))
    return runs


def _resolvable(character: str) -> str:
    return _COMBINING_MARK if unicodedata.bidirectional(character) in _UNRESOLVED else character


def _scripts_of(line: str) -> list[str | None]:
    """Return each character's script. A shared character takes the script before it, or else the first."""
    names = [script(character) for character in line]
    current = next((name for name in names if name not in _SHARED_SCRIPTS), None)
    scripts = []
    for name in names:
        if name not in _SHARED_SCRIPTS:
            current = name
        scripts.append(current)
    return scripts


def _with_brackets_paired(line: str, right_to_left: bool) -> str:
    """Replace the brackets within a stretch of the other direction by letters of that direction.

    Unicode gives such brackets that direction, but the library predates the rule.
    """
    own = _RIGHT_TO_LEFT if right_to_left else _LEFT_TO_RIGHT
    other = _LEFT_TO_RIGHT if right_to_left else _RIGHT_TO_LEFT
    letter = "a" if right_to_left else _HEBREW_LETTER

    def paired(bracketed: re.Match[str]) -> str:
        text = bracketed[0]
        kinds_before = map(unicodedata.bidirectional, line[: bracketed.start()])
        directions_before = [kind for kind in kinds_before if kind in own | other]
        follows_other = bool(directions_before) and directions_before[-1] in other
        if follows_other and own.isdisjoint(map(unicodedata.bidirectional, text)):
            return letter + text[1:-1] + letter
        return text

    return _BRACKETED.sub(paired, line)
