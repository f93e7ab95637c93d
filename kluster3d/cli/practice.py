"""The command `practice` can list the drills, and check them with no window."""

import json
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kluster3d.files.drills import all_drills, read_drill
from kluster3d.files.folders import data_folder
from kluster3d.files.opening import new_record
from kluster3d.formats.drill import Drill
from kluster3d.model.errors import BadInputError, KlusterError

_LEAST_ROBUSTNESS = 0.8  # the least share of slightly varied solutions that must still succeed


def named_path(name: str) -> Path:
    """Return the drill of that name, or else the file. A faulty drill is found too, to tell its fault."""
    own = _own_folder().glob("*.[tT][oO][mM][lL]")
    paths = {path.stem.lower(): path for path in (*own, *all_drills()[0])}
    if name.lower() in paths or Path(name).suffix:
        return paths.get(name.lower(), Path(name))
    nearest = get_close_matches(name.lower(), paths, n=1, cutoff=0)[0]
    raise BadInputError(
        f"there is no drill {name!r}; did you mean '{nearest}'? `practice --list` has them all"
    )


def print_drills(only: Path | None, verify: bool, as_json: bool) -> None:
    """Print the sound drills, and then fail if any could not be read or set up, or does not hold."""
    if only:
        rows = [_row(read_drill(only), only, verify)]
        problems = list[str]()
    else:
        rows, problems = _all_rows(verify)
    print(json.dumps(rows) if as_json else "\n".join(map(_line, rows)))
    failing = [row["name"] for row in rows if verify and not _passes(row)]
    verdicts = [f"these drills do not hold: {', '.join(failing)}"] if failing else []
    if problems:
        raise BadInputError("\n".join(problems + verdicts))
    if verdicts:
        raise KlusterError(verdicts[0])


def _all_rows(verify: bool) -> tuple[list[dict[str, Any]], list[str]]:
    drills, problems = all_drills()
    rows = []
    for path, drill in drills.items():
        try:
            # A mere list does not set up the shipped drills, whose stones would take seconds to make.
            rows.append(_row(drill, path, verify, set_up=path.parent == _own_folder()))
        except BadInputError as error:
            problems.append(str(error))
    return rows, problems


def _row(drill: Drill, path: Path, verify: bool, set_up: bool = True) -> dict[str, Any]:
    row = {
        "name": path.stem,
        "title": drill.title,
        "grade": drill.grade,
        "tags": list(drill.tags),
        "chapter": drill.chapter,
    }
    if verify:
        from kluster3d.course.checks import check  # slow to import

        return row | asdict(check(drill, lambda scene: new_record(scene, path)))
    for task in drill.tasks if set_up else ():
        new_record(task.scene, path)
    return row


def _own_folder() -> Path:
    return data_folder() / "drills"


def _passes(row: dict[str, Any]) -> bool:
    """Tell whether a checked drill holds. A check that does not apply to it is None, and does not count."""
    is_too_easy = row["naive_fails"] is False or row["gaps_fail"] is False
    is_solvable = row["solved"] and row["robustness"] >= _LEAST_ROBUSTNESS
    return bool(is_solvable and not is_too_easy and not row["false_claims"])


def _line(row: dict[str, Any]) -> str:
    verdict = ""
    if "solved" in row:
        word = "holds" if _passes(row) else "FAILS"
        verdict = f"{word}  {row['robustness']:.1f}  "
    return f"{row['name']:24} grade {row['grade']}  {verdict}{row['title']}  [{', '.join(row['tags'])}]"
