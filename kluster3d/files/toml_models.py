"""TOML is read into a checked model, and written from one. Reading forgives spelling, but not meaning."""

import re
import tomllib
from typing import Any

import tomli_w
from pydantic import BaseModel, ValidationError

from kluster3d.files.toml_problems import LONGEST_QUOTE, explain, is_huge, line_at_fault, too_many_digits
from kluster3d.files.vocabulary import Vocabulary, vocabulary_of
from kluster3d.formats.scene import NEWEST_GENERATOR
from kluster3d.formats.toml_format import Model, TomlFormat
from kluster3d.formats.versions import refuse_newer
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

_DEEPEST = 12  # tables and lists within one another
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:\.{_KEY_PART}){{40}}[.=\]]")


def top_keys(text: str) -> set[str]:
    """Return the keys at a file's top level, which tell one kind of file from another."""
    return {key.strip().lower() for key in _tables(text)}


def parse(text: str, toml_format: TomlFormat[Model]) -> Model:
    """Return a file's text as its format's model, or raise BadInputError with what is wrong with it."""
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
                quoted_line=line_at_fault(text, str(error)),
            )
        ) from None
    except ValueError:  # Python refuses to convert some thousands of digits
        raise BadInputError(too_many_digits()) from None


def checked(values: dict[str, Any], model: type[Model]) -> Model:
    """Return some values as a model, or raise BadInputError with what is wrong with them."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        for detail in error.errors():  # before all else, since a newer generator may bring keys of its own
            if detail["loc"][-2:] == ("set", "generator") and detail["type"] == "literal_error":
                refuse_newer(detail["input"], NEWEST_GENERATOR, "generator")
        raise BadInputError(explain(error, model)) from None


def dump(value: BaseModel, leave_out: Any = None) -> str:
    """Return a model as TOML, without the keys that are None or that `leave_out` names."""
    return tomli_w.dumps(value.model_dump(mode="json", exclude_none=True, exclude=leave_out))


def _tidied(value: Any, vocabulary: Vocabulary, location: tuple[int | str, ...] = ()) -> Any:
    """Return a value with its keys and keywords in lower case, and without stray spaces.

    Names and paths stay as they were written.
    """
    if len(location) > _DEEPEST:
        raise BadInputError(tr("has TOML tables or lists nested too deeply"))
    if is_huge(value):
        keys = [part[:LONGEST_QUOTE] for part in location if isinstance(part, str)]
        raise BadInputError(f"{'.'.join(keys)}: {too_many_digits()}")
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
