"""The daily tables ship with the game in one file, which has one to a line."""

from collections.abc import Iterable
from datetime import date
from functools import cache

from kluster3d.formats.drill import Task
from kluster3d.formats.scene import EventSection, Scene
from kluster3d.formats.scores import Score
from kluster3d.runtime.assets import asset_folder

DAILIES_FILE = asset_folder("models") / "dailies" / "dailies.jsonl"


@cache
def daily_tables() -> list[Task]:
    return list(map(Task.model_validate_json, DAILIES_FILE.read_text("utf-8").splitlines()))


def daily_scene(day: date, player: str, is_counted: bool) -> Scene:
    """Return a day's table, which is the same for everybody."""
    scene = daily_tables()[day.toordinal() % len(daily_tables())].scene
    assert scene.game
    event = EventSection(daily=day) if is_counted else None
    return scene.with_values(game=scene.game.with_values(players=[player]), event=event)


def counted_tries(scores: Iterable[Score]) -> dict[date, Score]:
    """Return the first try that was finished on each day's table."""
    tries: dict[date, Score] = {}
    for score in scores:
        if score.daily:
            tries.setdefault(score.daily, score)
    return tries
