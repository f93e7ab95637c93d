"""Finds two positions for each drill in self-play, in about half an hour, and writes them beside its words.

A drill's file is the source of its words and its claims. Its recipe proposes positions, and only those are
kept of which every claim holds.
"""

import json
from collections.abc import Iterator, Sequence
from math import dist
from typing import Any

from kluster3d.course.laying.finding import found, with_poles_hidden
from kluster3d.course.laying.recipes import RECIPES
from kluster3d.files.drills import read_drill, shipped_path
from kluster3d.formats.drill import Drill, Task
from models.maker_options import maker_parser, output_folder
from models.puzzles.maker.positions import GAMES, self_played, shuffled

_DRAFTED = "first-gap"
_DRAFT_GAMES = 2  # In the second no stone stands, as that drill asks.
_POINTS_A_LINE = 6
_UNMOVED_MM = 5


def with_tasks(drill: Drill, first: Task, fresh: Task) -> Drill:
    """Return the drill with new positions. The first hides its poles if the old one did."""
    assert drill.scene.game
    first = first if drill.scene.game.show_poles else with_poles_hidden(first)
    return drill.with_values(**dict(first), fresh=with_poles_hidden(fresh))


def are_alike(one: Task, other: Task) -> bool:
    """Tell whether two tables share half their stones, as those of one game may."""
    lying = {stone.id: stone.at_mm for stone in other.scene.stones}
    shared = [
        stone
        for stone in one.scene.stones
        if stone.id in lying and dist(stone.at_mm, lying[stone.id]) < _UNMOVED_MM
    ]
    return 2 * len(shared) >= min(len(one.scene.stones), len(lying))


def two_unlike(offered: Iterator[Task]) -> tuple[Task, Task] | None:
    earlier: list[Task] = []
    for task in offered:
        if first := next((one for one in earlier if not are_alike(one, task)), None):
            return first, task
        earlier.append(task)
    return None


def drill_text(drill: Drill) -> str:
    """Return a drill as TOML that is easy to read, with a line for each stone and each move."""
    values = drill.model_dump(mode="json", exclude_defaults=True)
    head: dict[str, Any] = {"format": drill.format} | {
        key: value for key, value in values.items() if key not in Task.model_fields
    }
    tables = {f"translations.{language}": words for language, words in head.pop("translations").items()}
    head.pop("fresh")
    assert drill.fresh
    for prefix, task in (("", drill), ("fresh.", drill.fresh)):
        parts = _task_values(task)
        scene = parts.pop("scene")
        goal = parts.pop("goal", None)
        if prefix:
            tables["fresh"] = parts
        else:
            head |= parts
        tables |= {f"{prefix}goal": goal} if goal else {}
        tables[f"{prefix}scene"] = {"format": task.scene.format} | scene
    return _keys(head) + "".join(f"\n[{name}]\n{_keys(keys)}" for name, keys in tables.items())


def _task_values(task: Task) -> dict[str, Any]:
    values = {key: value for key, value in task.plain_values().items() if key in Task.model_fields}
    points = values["scene"].get("cord", {}).pop("points_mm", None)
    if points:
        del values["scene"]["cord"]
        values["scene"]["cord.points_mm"] = points
    return values


def _keys(values: dict[str, Any]) -> str:
    return "".join(f"{key} = {_block(value)}\n" for key, value in values.items())


def _block(value: Any) -> str:
    """Return a value, on several lines if it is a list of tables or of points."""
    if not isinstance(value, list) or not isinstance(value[0], dict | list):
        return _inline(value)
    step = 1 if isinstance(value[0], dict) else _POINTS_A_LINE
    lines = (", ".join(map(_inline, value[start : start + step])) for start in range(0, len(value), step))
    return "[\n" + "".join(f"    {line},\n" for line in lines) + "]"


def _inline(value: Any) -> str:
    """JSON spells everything as TOML does, but for tables, which tomli-w would not write on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = maker_parser("course", __doc__, shipped_path(_DRAFTED).parent)
    parser.add_argument("drills", nargs="*", metavar="DRILL", help="by default, all of them")
    options = parser.parse_args(arguments)
    folder = output_folder(options)
    tables = self_played(_DRAFT_GAMES if options.draft else GAMES)
    for name in [_DRAFTED] if options.draft else options.drills or RECIPES:
        drill = read_drill(shipped_path(name))
        others = (read_drill(shipped_path(other)) for other in RECIPES if other != name)
        taken = {task.scene.stones for other in others for task in other.tasks}
        # A table that another drill has is the last resort.
        offer = sorted(shuffled(tables, name), key=lambda table: table.scene.stones in taken)
        tasks = two_unlike(found(RECIPES[name], offer, drill.claims, (drill.chapter or 0) > 1))
        print(f"{name}: " + ("laid anew" if tasks else "too few positions, so it is left"), flush=True)
        if tasks:
            (folder / shipped_path(name).name).write_text(drill_text(with_tasks(drill, *tasks)), "utf-8")


if __name__ == "__main__":
    main()
