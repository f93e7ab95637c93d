"""This benchmark checks that saving a turn costs no more in a long game than in a short one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from kluster3d.diagnostics.rows import Row, seconds_each
from kluster3d.files.game_file import GameFile
from kluster3d.files.opening import new_record
from kluster3d.files.recordings import RecordingWriter
from kluster3d.formats.scene import GameSection, Place, Scene
from kluster3d.game.moves import with_moves
from kluster3d.model.history import Turn
from kluster3d.model.track import Track
from kluster3d.record.game_record import GameRecord


def measure() -> Iterator[Row]:
    played = with_moves(new_record(Scene(game=GameSection())), [Place()])[0]
    with TemporaryDirectory() as folder:
        saves = [_next_save(played, turn, Path(folder, f"{turn}.kluster")) for turn in (3, 300)]
        early, late = seconds_each(*saves, calls=1, rounds=15)
    detail = f"{late * 1000:.1f} ms, against {early * 1000:.1f} ms"
    yield Row("Saving turn 300", late / early, "× turn 3", "at most", 1.25, detail)


def _next_save(played: GameRecord, first: int, path: Path) -> Callable[[], None]:
    """Return a function that saves one turn more at each call, from turn `first` on.

    The turns are all copies of one, so only their number differs.
    """
    file = GameFile(path, RecordingWriter())
    turns = list[Turn]()
    tracks = list[Track]()

    def save(more: int = 1) -> None:
        turns.extend(replace(played.turns[0]) for _ in range(more))
        tracks.extend(replace(played.tracks[0]) for _ in range(more))
        file.save(GameRecord(played.setup, tuple(turns), tuple(tracks)))

    save(first - 1)
    return save
