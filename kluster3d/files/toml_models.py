"""TOML to and from a checked model: lenient about spelling, strict about meaning."""

import re
import tomllib
from difflib import get_close_matches
from typing import Any

import tomli_w
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kluster3d.files.vocabulary import Vocabulary, vocabulary_of
from kluster3d.formats.scene import NEWEST_GENERATOR
from kluster3d.formats.toml_format import Model, TomlFormat
from kluster3d.formats.versions import refuse_newer
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

_MOST_PROBLEMS = 3
_DEEPEST = 12  # tables and lists within one another
_MOST_DIGITS = 40  # far beyond any key's range, and far short of what Python refuses to print or convert
_LONGEST_QUOTE = 60  # characters
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:\.{_KEY_PART}){{40}}[.=\]]")
_MOVE_LISTS = {"moves": "", "solution": "solution ", "naive": "naive "}
_LISTS = "camera", "ramp", "arrows", "captions", "stones"


def top_keys(text: str) -> set[str]:
    """They tell one kind of file from another."""
    return {key.strip().lower() for key in _tables(text)}


def parse(text: str, toml_format: TomlFormat[Model]) -> Model:
    schema = toml_format.schema
    written = _tidied(_tables(text), vocabulary_of(schema))
    values = toml_format.upgraded(written)
    if values != written:  # only now does the schema know the keywords under a key that was renamed
        values = _tidied(values, vocabulary_of(schema))
    return checked(values, schema)


def _tables(text: str) -> dict[str, Any]:
    # Text pasted from a web page has no-break spaces. Those after a line's first quote may be meant.
    text = re.sub(r"^[^\"'\n]*", lambda start: start[0].replace("\xa0", " "), text, flags=re.MULTILINE)
    if _ENDLESS_KEY.search(text):  # tomllib's time and memory grow as the square of a dotted key's parts
        raise BadInputError(tr("has TOML tables or lists nested too deeply"))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInputError(tr("has TOML tables or lists nested too deeply")) from None
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            tr(
                "is not valid TOML: {error}{quoted_line}",
                error=error,
                quoted_line=_quoted_line(text, str(error)),
            )
        ) from None
    except ValueError:  # Python refuses to convert some thousands of digits
        raise BadInputError(_too_many_digits()) from None


def checked(values: dict[str, Any], model: type[Model]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        for detail in error.errors():  # before all else, since a newer generator may bring keys of its own
            if detail["loc"][-2:] == ("set", "generator") and detail["type"] == "literal_error":
                refuse_newer(detail["input"], NEWEST_GENERATOR, "generator")
        raise BadInputError(explain(error, model)) from None


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """Gives the first few problems in one line, each with its place."""
    problems: dict[str, str] = {}
    for detail in error.errors():
        where = _place(detail["loc"])
        if not any(known.startswith(where) for known in problems):  # a bad item also makes its list short
            problems[where] = _problem(detail, model)
        if len(problems) == _MOST_PROBLEMS:
            break
    return "; ".join(f"{where}: {what}" if where else what for where, what in problems.items())


def dump(value: BaseModel, leave_out: Any = None) -> str:
    return tomli_w.dumps(value.model_dump(mode="json", exclude_none=True, exclude=leave_out))


def _tidied(value: Any, vocabulary: Vocabulary, location: tuple[int | str, ...] = ()) -> Any:
    """Gives keys and keywords in lower case, without stray spaces. Names and paths stay as written."""
    if len(location) > _DEEPEST:
        raise BadInputError(tr("has TOML tables or lists nested too deeply"))
    if _is_huge(value):
        keys = [part[:_LONGEST_QUOTE] for part in location if isinstance(part, str)]
        raise BadInputError(f"{'.'.join(keys)}: {_too_many_digits()}")
    if isinstance(value, list):
        return [_tidied(item, vocabulary, (*location, index)) for index, item in enumerate(value)]
    if isinstance(value, str):
        return vocabulary.spelt(value)
    if not isinstance(value, dict):
        return value
    tidy = {}
    for key, item in value.items():
        name = key.strip().lower()
        if name in tidy:
            raise BadInputError(tr("the key '{name}' is given twice, in different spellings", name=name))
        tidy[name] = _tidied(item, vocabulary.under(name), (*location, name))
    return tidy


def _is_huge(value: object) -> bool:
    return isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS


def _too_many_digits() -> str:
    return tr("has a number of more than {most} digits", most=_MOST_DIGITS)


def _place(location: tuple[int | str, ...]) -> str:
    """Such as 'cord.length_mm' or 'move 2, at_mm'."""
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
    if _is_huge(given):
        return _too_many_digits()
    demand = _demand(kind, detail.get("ctx", {}))
    if isinstance(given, dict | list | tuple):
        return demand
    return tr("{demand}, not {given}", demand=demand, given=repr(given)[:_LONGEST_QUOTE])


def _demand(kind: str, limits: dict[str, Any]) -> str:
    """In our own words, since pydantic's are English."""
    limit = next((value for key, value in limits.items() if key not in ("field_type", "actual_length")), "")
    limit = f"{limit:g}" if isinstance(limit, float) else limit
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
    key = str(location[-1])[:_LONGEST_QUOTE]
    known = list(vocabulary.keys)
    nearest = [name for name in known if name.startswith(key)] or get_close_matches(key, known, 1, 0)
    return tr("unknown key {key}; did you mean '{nearest}'?", key=repr(key), nearest=nearest[0])


def _quoted_line(text: str, message: str) -> str:
    """The place ends tomllib's message. What comes before it may quote the user's own words."""
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    return ": " + repr(text.split("\n")[int(found[1]) - 1].strip()[:80]) if found else ""
