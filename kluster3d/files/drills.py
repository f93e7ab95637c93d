"""Drill files come from the course that ships with the game, and from the user's data folder."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import tomli_w

from kluster3d.files.disk import errors_in_file, read_text, unused_path, write_atomically
from kluster3d.files.folders import data_folder
from kluster3d.files.scenes import LARGEST_SCENE_MB
from kluster3d.files.toml_models import parse, top_keys
from kluster3d.formats.drill import CHAPTERS, DRILL, Drill
from kluster3d.model.errors import BadInputError

_SHIPPED = Path(__file__).parents[1] / "drills"
_LARGEST_MB = 1
# The course once had these drills, and their stars stay in a player's progress.
RETIRED = frozenset(
    {
        "finish-a-solo",
        "keep-room",
        "last-slant",
        "slant-beside",
        "slant-in-a-crowd",
        "slanted-facet",
        "stand-on-end",
    }
)


def read_drill(path: Path) -> Drill:
    with errors_in_file(path):
        return parse(read_text(path, _LARGEST_MB), DRILL)


def is_drill(path: Path) -> bool:
    """Tell a drill from a scene, which has neither a title nor a solution."""
    with errors_in_file(path):
        return bool({"title", "solution"} & top_keys(read_text(path, LARGEST_SCENE_MB)))


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).parent == _SHIPPED.resolve()


def is_shipped_name(name: str) -> bool:
    return name in RETIRED or name in _shipped_names()


def shipped_path(name: str) -> Path:
    return _SHIPPED / f"{name}.toml"


@cache
def _shipped_names() -> frozenset[str]:
    return frozenset(path.stem for path in _SHIPPED.glob("*.toml"))


def all_drills() -> tuple[dict[Path, Drill], list[str]]:
    """Return our drills and the user's in the course's order, and what is wrong with any left out."""
    drills = {}
    problems = []
    for folder in (_SHIPPED, data_folder() / "drills"):
        with suppress(OSError):
            for path in sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml"):
                try:
                    drills[path] = read_drill(path)
                except BadInputError as error:
                    problems.append(str(error))
    return dict(sorted(drills.items(), key=lambda item: _order(item[1]))), problems


def _order(drill: Drill) -> tuple[int, int, int]:
    return drill.chapter or CHAPTERS + 1, drill.number, drill.grade


def keep_drill(drill: Drill) -> Path:
    """Add a drill to the user's own, under a name that no other has."""
    path = unused_path(data_folder() / "drills", drill.title, ".toml")
    values = drill.plain_values()
    values["scene"] = {"format": drill.scene.format} | values["scene"]
    write_atomically(path, tomli_w.dumps({"format": drill.format} | values).encode())
    return path
