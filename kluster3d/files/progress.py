"""These functions read and change each player's progress in practice."""

from collections.abc import Callable

from kluster3d.files.folders import data_folder
from kluster3d.files.kept_file import KeptFile
from kluster3d.formats.progress import PROGRESS, Learner, Progress

_LARGEST_MB = 20


def kept_progress() -> KeptFile[Progress]:
    return KeptFile(data_folder() / "progress.toml", PROGRESS, _LARGEST_MB)


def load_progress() -> Progress:
    return kept_progress().load()[0]


def current_index(progress: Progress) -> int:
    return min(progress.current, len(progress.players) - 1)


def current_learner() -> Learner:
    progress = load_progress()
    return progress.players[current_index(progress)]


def change_learner(change: Callable[[Learner], Learner], index: int | None = None) -> Learner:
    """Change one player, by default the one who is practising, and return the result."""

    def index_in(progress: Progress) -> int:
        return current_index(progress) if index is None else index

    def changed(progress: Progress) -> Progress:
        players = list(progress.players)
        players[index_in(progress)] = change(players[index_in(progress)])
        return progress.with_values(players=players)

    progress = kept_progress().change(changed)[0]
    return progress.players[index_in(progress)]


def choose_learner(index: int) -> None:
    kept_progress().change(lambda progress: progress.with_values(current=index))


def add_learner(name: str) -> None:
    """Add a player, who becomes the one who is practising."""

    def added(progress: Progress) -> Progress:
        return Progress(players=(*progress.players, Learner(name=name)), current=len(progress.players))

    kept_progress().change(added)
