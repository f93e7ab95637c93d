"""Flags that several commands share."""

import re

from kluster3d.model.errors import BadInputError

_LARGEST_SIDE = 8192


def parsed_size(text: str | None, least: int) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text)
    if not found or not all(least <= int(side) <= _LARGEST_SIDE for side in found.groups()):
        raise BadInputError(
            f"--size takes WxH, each {least} to {_LARGEST_SIDE}, such as 1280x720; not {text!r}"
        )
    return int(found[1]), int(found[2])
