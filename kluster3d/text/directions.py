"""Cuts a line into stretches of one script and one direction, as a shaper needs them."""

import re
import unicodedata
from itertools import groupby

from bidi import algorithm as bidi
from fontTools.unicodedata import script

_SHARED_SCRIPTS = "Zyyy", "Zinh", "Zzzz"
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
    """Stretches of one script and direction, from left to right: start, end, and whether it is backwards."""
    if not line:
        return []
    plain = "".join("\u0300" if unicodedata.bidirectional(c) in _UNRESOLVED else c for c in line)
    state = bidi.get_empty_storage() | {"base_level": int(right_to_left), "base_dir": "LR"[right_to_left]}
    bidi.get_embedding_levels(_with_brackets_paired(plain, right_to_left), state)
    current = next((script(c) for c in line if script(c) not in _SHARED_SCRIPTS), None)
    for index, character in enumerate(state["chars"]):
        current = current if script(line[index]) in _SHARED_SCRIPTS else script(line[index])
        character.update(index=index, script=current)
    for step in _STEPS:
        step(state, False)
    runs = []
    for (level, _), characters in groupby(state["chars"], lambda c: (c["level"], c["script"])):
        places = [character["index"] for character in characters]
        runs.append((min(places), max(places) + 1, level % 2 == 1))
    return runs


def _with_brackets_paired(line: str, right_to_left: bool) -> str:
    """Brackets within a stretch of the other direction take that direction. The library predates the rule."""
    own, other, letter = (("R", "AL"), ("L",), "a") if right_to_left else (("L",), ("R", "AL"), "\u05d0")

    def paired(pair: re.Match[str]) -> str:
        before = [
            kind for kind in map(unicodedata.bidirectional, line[: pair.start()]) if kind in own + other
        ]
        is_other = (
            before and before[-1] in other and not set(map(unicodedata.bidirectional, pair[0])) & set(own)
        )
        return letter + pair[0][1:-1] + letter if is_other else pair[0]

    return re.sub(r"\([^()]*\)|\[[^][]*\]", paired, line)
