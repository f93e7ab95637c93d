"""A player's own blunders are kept as drills that come back."""

import hashlib
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from kluster3d.files.disk import make_folder, write_atomically
from kluster3d.files.folders import data_folder
from kluster3d.files.progress import change_learner
from kluster3d.files.puzzles import every_puzzle
from kluster3d.files.scenes import unsaid_keys
from kluster3d.files.toml_models import dump
from kluster3d.formats.drill import Drill
from kluster3d.formats.progress import Learner
from kluster3d.formats.scene import Drag, GameSection, Place, Scene
from kluster3d.model.history import Turn
from kluster3d.practice.repetition import due, with_blunder
from kluster3d.practice.seats import learner_of
from kluster3d.record.setup import scene_of


def blunder_path(key: str) -> Path:
    return data_folder() / "blunders" / f"{key}.toml"


def due_now(learner: Learner, today: date) -> list[str]:
    """Return the keys of the missed puzzles and the blunders that are due, and can still be opened."""
    numbers = set(map(str, every_puzzle()))
    return [key for key in due(learner, today) if key in numbers or blunder_path(key).is_file()]


def keep_blunder(scene: Scene, turn: Turn, drags: Sequence[Drag], better: Place, today: date) -> None:
    """Keep the position before a turn as a drill, whose solution is the drags and the better placement."""
    game = scene.game
    seat = turn.player
    if not game or seat is None or scene.set.meshes:
        return
    index = learner_of(game, seat)
    if index is None:
        return
    solo = GameSection(
        players=(game.players[seat],),
        hands=((better.stone or 0,),),
        solo_faults=0,
        kluster=game.kluster,
        grip=game.grip_of(seat),
        show_poles=True,
    )
    position = scene_of(scene, turn.start.layout).with_values(game=solo)
    text = dump(
        Drill(title="Blunder", scene=position, solution=(*drags, better)), {"scene": unsaid_keys(position)}
    )
    key = "blunder-" + hashlib.sha256(repr(turn.start.layout).encode()).hexdigest()[:12]
    make_folder(blunder_path(key).parent)
    write_atomically(blunder_path(key), text.encode())
    change_learner(partial(with_blunder, key=key, today=today), index)
