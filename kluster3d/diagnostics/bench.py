"""This module runs the benchmarks, group by group."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from kluster3d.diagnostics.rows import Row
from kluster3d.model.errors import KlusterError
from kluster3d.runtime.system import extra_advice


def measure(only: str | None, beside: Path | None = None) -> Iterator[Row]:
    """Yield the rows of one group, or of all.

    `beside` is a checkout of another release. With it, the rows compare the two, and a group runs only if it
    is named.
    """
    if beside:
        from kluster3d.diagnostics import play_rows, release_rows

        yield from release_rows.measure(beside)
        yield from play_rows.beside(beside)
        if not only:
            return
    if not all(map(find_spec, ("magpylib", "psutil", "simplepbr"))):
        raise KlusterError(f"bench needs the extra 'bench': {extra_advice('bench')}")
    if only in (None, "physics"):
        from kluster3d.diagnostics import file_rows, kernel_rows, physics_rows

        yield from kernel_rows.measure()
        yield from physics_rows.measure()
        yield from file_rows.measure()
    if only in (None, "picture"):
        from kluster3d.diagnostics import picture_rows

        yield from picture_rows.measure()
    if only in (None, "tactics"):
        from kluster3d.diagnostics import photo_rows, practice_rows, tactics_rows

        yield from tactics_rows.measure()
        yield from practice_rows.measure()
        yield from photo_rows.measure()
    if only in (None, "studio"):
        from kluster3d.diagnostics import studio_rows

        yield from studio_rows.measure()
        if beside:
            yield from studio_rows.beside(beside)
