"""This module lists the past games. It reads only what a list needs, and imports nothing slow."""

import heapq
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from kluster3d.files.archive import open_archive
from kluster3d.files.folders import data_folder, games_folder
from kluster3d.files.kept_file import KeptFile
from kluster3d.formats.game_order import GAME_ORDER, GameOrder
from kluster3d.model.errors import BadInputError, NewerFormatError, SaveError
from kluster3d.rules.match import goes_on, next_seed

_LARGEST_ORDER_MB = 20


@dataclass(frozen=True)
class PastGame:
    path: Path
    saved: datetime
    players: tuple[str, ...]
    turns: int
    over: bool
    winners: tuple[str, ...]
    goes_on: bool  # the game, or its match or cup, is unfinished
    identity: str | None
    daily: date | None  # whose counted try it is


def new_game_path() -> Path:
    """Return a new game's path. Its random part keeps apart two games that start in the same second."""
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.kluster"


def past_game_paths() -> dict[Path, float]:
    """Return each game's file with its time of saving, beginning with the game that was played last."""
    return _in_order(_kept_order().load()[0])


def note_as_latest(path: Path, own_file: Path | None = None) -> None:
    """Put a game first in the list, whatever the clock says. Its file may be yet to come.

    `own_file` is where the player records it as well.
    """

    def with_it_first(order: GameOrder) -> GameOrder:
        others = [other for other in _in_order(order) if other.name != path.name]
        names = tuple(map(_listed_name, (path, *others)))
        own_files = {name: order.own_files[name] for name in names if name in order.own_files}
        if own_file:
            own_files[names[0]] = _storable(str(own_file.absolute()))
        return GameOrder(games=names, own_files=own_files)

    with suppress(NewerFormatError, SaveError):  # the game is then listed by its time of saving
        _kept_order().change(with_it_first)


def own_file_of(path: Path) -> Path | None:
    """Return the file of the player's own in which a past game was last recorded, if there was one."""
    own_file = _kept_order().load()[0].own_files.get(_listed_name(path))
    return Path(own_file) if own_file else None


def _in_order(order: GameOrder) -> dict[Path, float]:
    """Return the games' files in a stored order, each with its time of saving.

    Files that the order lacks, such as those copied in, go in by that time.
    """
    saved: dict[Path, float] = {}
    with suppress(OSError):
        for path in games_folder().glob("*.kluster"):
            with suppress(OSError):
                saved[path] = path.stat().st_mtime
    by_name = {_listed_name(path): path for path in saved}
    listed = [by_name.pop(name) for name in order.games if name in by_name]
    unlisted = sorted(by_name.values(), key=saved.__getitem__, reverse=True)
    return {path: saved[path] for path in heapq.merge(listed, unlisted, key=saved.__getitem__, reverse=True)}


def _listed_name(path: Path) -> str:
    return _storable(path.name)


def _storable(name: str) -> str:
    """Return a name as the order stores it. One that is not UTF-8 is escaped for TOML."""
    return name.encode(errors="backslashreplace").decode()


def _kept_order() -> KeptFile[GameOrder]:
    return KeptFile(data_folder() / "game-order.toml", GAME_ORDER, _LARGEST_ORDER_MB)


def past_games() -> Iterator[PastGame]:
    """Read the games one by one, the latest first. Files that cannot be read are passed over."""
    later: set[tuple[tuple[str, ...], int]] = set()  # the players and the seed of each game so far listed
    for path, saved in past_game_paths().items():
        try:
            with open_archive(path, check_all=False) as archive:
                scene = archive.scene()
                turns = archive.manifest.turns
                identity = archive.manifest.identity
                tally = (archive.turn(turns - 1).end if turns else archive.manifest.start).tally
                if not tally or not scene.game:
                    continue
                players = scene.game.players
                when = datetime.fromtimestamp(saved)
                winners = tuple(players[seat] for seat in tally.winners)
        except BadInputError:
            continue
        event = scene.part_of
        company = event.cup.entrants if event.cup else players
        awaits_next = goes_on(scene, tally.winners) and (company, next_seed(scene)) not in later
        later.add((company, scene.set.seed))
        is_unfinished = not tally.over or awaits_next
        yield PastGame(path, when, players, turns, tally.over, winners, is_unfinished, identity, event.daily)
