"""A player's results in the course's drills are kept by name, and those in their own drills by file."""

import os
from collections import Counter
from pathlib import Path

from kluster3d.files.drills import is_shipped, is_shipped_name
from kluster3d.files.folders import data_folder
from kluster3d.formats.progress import Learner, OwnDrill, Result


def result_in(learner: Learner, path: Path) -> Result:
    name = _name_of(path)
    if is_shipped(path):
        return learner.drills.get(name, Result())
    if own := _own_results(learner).get(_file_of(path)):
        return own
    # A result that has a name but no file goes to the first own drill of that name to be played.
    return Result() if is_shipped_name(name) else learner.drills.get(name, Result())


def after_drill(learner: Learner, path: Path, solved_in_s: float | None, stars: int = 0) -> Learner:
    """Return the learner after one attempt at a drill. `solved_in_s` is None if the attempt failed."""
    old = result_in(learner, path)
    times_s = [time_s for time_s in (old.best_seconds, solved_in_s) if time_s is not None]
    new = Result(
        attempts=old.attempts + 1, best_seconds=min(times_s, default=None), stars=max(old.stars, stars)
    )
    name = _name_of(path)
    if is_shipped(path):
        return learner.with_values(drills=learner.drills | {name: new})
    own = _own_results(learner) | {_file_of(path): new}
    return learner.with_values(
        drills={key: result for key, result in learner.drills.items() if key != name or is_shipped_name(key)},
        own_drills=[OwnDrill(file=file, result=result) for file, result in own.items()],
    )


def stars_by_drill(learner: Learner) -> dict[str, int]:
    """Return the stars of each drill that was tried, by its name, or by its file where a name is shared."""
    stars = {name: result.stars for name, result in learner.drills.items()}
    names = {own.file: _name_of(Path(own.file)) for own in learner.own_drills}
    uses = Counter([*stars, *names.values()])
    for own in learner.own_drills:
        name = names[own.file]
        is_shared = uses[name] > 1 or is_shipped_name(name)
        stars[own.file if is_shared else name] = own.result.stars
    return stars


def _own_results(learner: Learner) -> dict[str, Result]:
    return {own.file: own.result for own in learner.own_drills}


def _name_of(path: Path) -> str:
    return path.stem.strip().lower()


def _file_of(path: Path) -> str:
    """Return the name under which a drill's file is stored.

    A drill in the data folder is named from there, so that the folder can move to another computer.
    """
    file = Path(os.path.realpath(path))
    folder = os.path.realpath(data_folder())
    if file.is_relative_to(folder):
        file = file.relative_to(folder)
    return file.as_posix().encode(errors="backslashreplace").decode()  # TOML holds only UTF-8
