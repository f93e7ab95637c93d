"""These functions say what is wrong with a TOML file and where, in the user's language."""

import re
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kluster3d.files.vocabulary import vocabulary_of
from kluster3d.text import tr

_MOST_PROBLEMS = 3
_MOST_DIGITS = 40  # far beyond any key's range, and far short of what Python refuses to print or convert
LONGEST_QUOTE = 60  # characters
_MOVE_LISTS = {"moves": "", "solution": "solution ", "naive": "naive "}  # what comes before "move 2"
_LISTS = ("camera", "ramp", "arrows", "captions", "stones")  # of tables, whose entries are numbered


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """Return the first few problems in one line, each with its place."""
    problems: dict[str, str] = {}
    for detail in error.errors():
        where = _place(detail["loc"])
        if not any(known.startswith(where) for known in problems):  # a bad item also makes its list short
            problems[where] = _problem(detail, model)
        if len(problems) == _MOST_PROBLEMS:
            break
    return "; ".join(f"{where}: {what}" if where else what for where, what in problems.items())


def is_huge(value: object) -> bool:
    return isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS


def too_many_digits() -> str:
    return tr("has a number of more than {most} digits", most=_MOST_DIGITS)


def _place(location: tuple[int | str, ...]) -> str:
    """Name a place in a file, such as "cord.length_mm" or "move 2, at_mm"."""
    keys = [part for part in location if isinstance(part, str) and re.fullmatch(r"\w+", part)]
    if len(location) > 1 and isinstance(number := location[1], int):
        if location[0] in _MOVE_LISTS:  # a move's kind comes before its keys
            return ", ".join([_MOVE_LISTS[keys[0]] + tr("move {number}", number=number + 1), *keys[2:]])
        if location[0] in _LISTS:
            return ", ".join([tr("[[{name}]] entry {number}", name=keys[0], number=number + 1), *keys[1:]])
    return ".".join(keys)


def _problem(detail: ErrorDetails, model: type[BaseModel]) -> str:
    kind = detail["type"]
    given = detail["input"]
    if kind == "extra_forbidden":
        return _unknown_key(detail["loc"], model)
    if kind.startswith("union_tag"):
        return tr('do must be "place", "hover", "drag" or "wait"')
    if kind == "missing":
        return tr("has too few numbers") if isinstance(detail["loc"][-1], int) else tr("is missing")
    if kind == "model_type":
        return tr("should be a table of keys, under a heading in [brackets]")
    if kind == "tuple_type" and isinstance(given, dict):
        return tr("should be a list of tables, each under a heading in [[double brackets]]")
    if is_huge(given):
        return too_many_digits()
    demand = _demand(kind, detail.get("ctx", {}))
    if isinstance(given, dict | list | tuple):
        return demand
    return tr("{demand}, not {given}", demand=demand, given=repr(given)[:LONGEST_QUOTE])


def _demand(kind: str, limits: dict[str, Any]) -> str:
    """Say what a value should be. The words are our own, since pydantic's are only in English."""
    limit = next((value for key, value in limits.items() if key not in ("field_type", "actual_length")), "")
    if isinstance(limit, float):
        limit = f"{limit:g}"
    demands = {
        "value_error": str(limit),
        "greater_than": tr("should be greater than {limit}", limit=limit),
        "greater_than_equal": tr("should be greater than or equal to {limit}", limit=limit),
        "less_than": tr("should be less than {limit}", limit=limit),
        "less_than_equal": tr("should be less than or equal to {limit}", limit=limit),
        "too_short": tr("should have at least {limit} items", limit=limit),
        "too_long": tr("should have at most {limit} items", limit=limit),
        "string_too_short": tr("should have at least {limit} characters", limit=limit),
        "string_too_long": tr("should have at most {limit} characters", limit=limit),
        "literal_error": tr("should be {choices}", choices=_listed(str(limit))),
        "finite_number": tr("should be a finite number"),
        "float": tr("should be a valid number"),
        "int": tr("should be a valid integer"),
        "bool": tr("should be true or false"),
        "string": tr("should be text in quotes"),
        "tuple": tr("should be a list in [brackets]"),
    }
    return demands.get(kind) or demands.get(kind.partition("_")[0]) or tr("is not valid")


def _listed(choices: str) -> str:
    return choices.replace(" or ", tr(" or "))


def _unknown_key(location: tuple[int | str, ...], model: type[BaseModel]) -> str:
    vocabulary = vocabulary_of(model)
    for part in location[:-1]:
        vocabulary = vocabulary.narrowed_to(part)
    key = str(location[-1])[:LONGEST_QUOTE]
    if len(location) > 1 and key in model.model_fields:  # It was added at the end of the file.
        return tr("the key {key} belongs above the first heading in [brackets]", key=repr(key))
    known = list(vocabulary.keys)
    nearest = [name for name in known if name.startswith(key)] or get_close_matches(key, known, n=1, cutoff=0)
    return tr("unknown key {key}; did you mean '{nearest}'?", key=repr(key), nearest=nearest[0])


def line_at_fault(text: str, message: str) -> str:
    """Quote the line that tomllib complains of.

    The place is taken from the end of its message, since what comes before may quote the user's own words.
    """
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    return ": " + repr(text.split("\n")[int(found[1]) - 1].strip()[:80]) if found else ""
