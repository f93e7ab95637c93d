"""The command `scan` reads a table from a photograph, with no window."""

import sys
from pathlib import Path

from kluster3d.files.disk import copy_aside, errors_in_file, noting_reads
from kluster3d.files.opening import write_scene
from kluster3d.files.outputs import Outputs
from kluster3d.files.photos import read_photo
from kluster3d.files.settings import load_settings, traced_set
from kluster3d.model.errors import BadInputError
from kluster3d.model.paper import Paper
from kluster3d.record.setup import set_up
from kluster3d.scan.reading import read_table


def scan_photo(photo: Path, out: Path, paper: Paper | None, cord_mm: float | None) -> None:
    if out.suffix.lower() != ".toml":
        raise BadInputError(f"-o: a scene's name ends in .toml, and {out} does not")
    with noting_reads() as inputs:
        picture = read_photo(photo)
    Outputs(inputs).claim(out)
    reading = read_table(picture, paper or (None if cord_mm else "a4"), cord_mm)
    if reading.problem:
        advice = "You can trace it by hand, under Practice and Your own table."
        other = "" if cord_mm or reading.has_sheet else " For a view from above, give --cord-length instead."
        raise BadInputError(f"{photo}: {reading.problem}{other} {advice}")
    from kluster3d.tactics.traced_tables import traced_scene  # slow to import

    stones = reading.tracing.stones
    with errors_in_file(photo):
        scene, lies_still = traced_scene(reading.tracing, traced_set(load_settings()[0]), None)
        stand_ins = set_up(scene).stones
    copy_aside(out, "previous")  # It may be a scene that the user has corrected.
    write_scene(scene, stand_ins, out)
    standing = sum(stone.is_standing for stone in stones)
    print(f"Wrote {out}: {len(stones)} stones, of which {standing} stand. Their poles are unknown.")
    print(*reading.remarks, sep="\n")
    doubts = [
        f"the stone at ({stone.at_mm[0]:.0f}, {stone.at_mm[1]:.0f}) mm is unclear"
        for stone in stones
        if stone.is_doubtful
    ]
    if not lies_still:
        doubts.append("no poles were found with which this table lies still")
    for doubt in doubts:
        print(f"kluster3d: warning: {doubt}", file=sys.stderr)
