"""A vocabulary is the keys and keywords that a schema knows at each place in a file."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel


class Vocabulary:
    """This is what may be written at one place. It is worked out once, however many items are there."""

    def __init__(self, annotations: Iterable[Any]) -> None:
        parts = [part for annotation in annotations for part in _parts(annotation)]
        self._models = [part for part in parts if isinstance(part, type) and issubclass(part, BaseModel)]
        self._keywords = [word for part in parts if get_origin(part) is Literal for word in get_args(part)]

    @cached_property
    def keys(self) -> dict[str, "Vocabulary"]:
        """Return each key of a table at this place, with what may be written under it."""
        annotations: dict[str, list[Any]] = {}
        for model in self._models:
            for name, field in model.model_fields.items():
                annotations.setdefault(name, []).append(field.annotation)
        return {name: Vocabulary(found) for name, found in annotations.items()}

    def under(self, key: str) -> "Vocabulary":
        return self.keys.get(key, _NOTHING)

    def spelt(self, text: str) -> str | int:
        """Return a keyword as the schema spells it, and any other text as it is."""
        if int in map(type, self._keywords) and re.fullmatch(r"\s*\d{1,9}\s*", text):  # a version, in quotes
            return int(text.strip())
        keyword = text.strip().lower()
        return keyword if keyword in self._keywords else text

    def narrowed_to(self, step: int | str) -> "Vocabulary":
        """Follow one step of a location as pydantic gives it: a move's kind, a key or a list's index."""
        for model in self._models:
            if "do" in model.model_fields and model.model_fields["do"].default == step:
                return Vocabulary([model])
        inner = self.under(str(step))
        return inner if inner.keys else self


@cache
def vocabulary_of(schema: type[BaseModel]) -> Vocabulary:
    return Vocabulary([schema])


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


_NOTHING = Vocabulary([])
