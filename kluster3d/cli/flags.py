"""Several commands share the parsing of these flags."""

import re

from kluster3d.model.errors import BadInputError

_LARGEST_SIDE = 8192  # pixels


def parsed_size(text: str | None, least: int) -> tuple[int, int] | None:
    """Return the width and height that --size gives, each at least `least`, or None if it is not given."""
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text)
    if not found or not all(least <= int(side) <= _LARGEST_SIDE for side in found.groups()):
        raise BadInputError(
            f"--size takes WxH, each {least} to {_LARGEST_SIDE}, such as 1280x720; not {text!r}"
        )
    return int(found[1]), int(found[2])
