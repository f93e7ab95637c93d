"""The command `practice` can list the drills, check them, and print them, with no window."""

import json
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kluster3d.files.disk import noting_reads, write_atomically
from kluster3d.files.drills import all_drills, is_drill, is_shipped, read_drill
from kluster3d.files.folders import data_folder
from kluster3d.files.opening import is_recording, new_record
from kluster3d.files.outputs import Outputs
from kluster3d.files.settings import load_settings
from kluster3d.formats.drill import Drill, Words
from kluster3d.model.display import Language
from kluster3d.model.errors import BadInputError, KlusterError, LeftOutError
from kluster3d.model.paper import Paper
from kluster3d.phrases.practice import drill_words
from kluster3d.text import tr, use_language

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
    failing = [row["name"] for row in rows if "solved" in row and not _passes(row)]
    verdicts = [f"these drills do not hold: {', '.join(failing)}"] if failing else []
    if problems:
        raise BadInputError("\n".join(problems + verdicts))
    if verdicts:
        raise KlusterError(verdicts[0])


def print_true_size(path: Path, out: Path, paper: Paper, language: Language) -> None:
    """Write a drill, or the end of a scene or a recording, as a PDF on which real stones can be laid."""
    from kluster3d.cli.inputs import played_record
    from kluster3d.practice.true_size import true_size_pdf

    if out.suffix.lower() != ".pdf":
        raise BadInputError(f"--print: the name must end in .pdf, and {out} does not")
    use_language(language)
    with noting_reads() as inputs:
        drill = read_drill(path) if not is_recording(path) and is_drill(path) else None
        if drill and (strength_t := _strength_for(path)) is not None:
            from kluster3d.course.laying.relaying import relaid_drill  # slow to import

            drill = relaid_drill(path.stem, strength_t, is_fresh=False)
        record = new_record(drill.scene, path) if drill else played_record(path)
    Outputs(inputs).claim(out)
    words = drill_words(drill) if drill else Words(title=tr("Your own table"))
    write_atomically(out, true_size_pdf(record, words, drill.goal.zone if drill else None, paper))
    print(f"Wrote {out}. Print it at 100 %, and check its scale with a ruler.")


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
        from kluster3d.course.checks import check  # slow to import, like the next
        from kluster3d.course.laying.relaying import relaid_drill

        if (strength_t := _strength_for(path)) is not None:
            row["remanence_t"] = strength_t
            try:
                first, fresh = (relaid_drill(path.stem, strength_t, is_fresh) for is_fresh in (False, True))
            except LeftOutError as error:
                return row | {"left_out": str(error)}
            drill = first.with_values(fresh=fresh)
        return row | asdict(check(drill, lambda scene: new_record(scene, path)))
    for task in drill.tasks if set_up else ():
        new_record(task.scene, path)
    return row


def _strength_for(path: Path) -> float | None:
    """Return the strength of the player's own set, if the drill is to be laid out for it."""
    return load_settings()[0].strength_t if is_shipped(path) else None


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
    line = f"{row['name']:24} grade {row['grade']}  {verdict}{row['title']}  [{', '.join(row['tags'])}]"
    if "left_out" in row:
        return f"{line}  is left out. {row['left_out']}"
    return f"{line}  with your set" if "remanence_t" in row else line
