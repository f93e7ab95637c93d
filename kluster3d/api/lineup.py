"""A study's players, and where each thinks: an object where its game runs, and a name in a process apart."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from multiprocessing import current_process
from multiprocessing.reduction import ForkingPickler
from queue import Empty, SimpleQueue
from uuid import uuid4

from kluster3d.api.player_digest import player_digest
from kluster3d.api.player_process import PlayerProcess
from kluster3d.api.players import (
    Answer,
    Bot,
    Player,
    TooSlowError,
    ask,
    checked_player,
    describe_error,
    load_kernels,
    module_and_class,
    name_of,
    named_player,
)
from kluster3d.api.time_limit import Overdue, TimeLimit
from kluster3d.model.errors import BadInputError
from kluster3d.model.levels import level_of
from kluster3d.record.game_record import GameRecord

# A process takes seconds to start, so it serves game after game, but only of one study, since a player's
# module may be edited between two. An executor's worker keeps its own until it ends or meets another study.
_idle_processes: SimpleQueue[tuple[str, PlayerProcess]] = SimpleQueue()


@dataclass(frozen=True)
class Lineup:
    players: tuple[Player | str, ...]
    names: tuple[str, ...]
    digests: tuple[str | None, ...]  # of the users' own players; a bot's name says all
    limit_s: float | None
    study_id: str

    @staticmethod
    def of(given: Sequence[Player | str], limit_s: float | None) -> "Lineup":
        with closing(TimeLimit(limit_s)) as limit, closing(PlayerProcess(limit_s)) as process:
            players = tuple(_player(one, limit) for one in given)
            names = tuple(process.check(one) if isinstance(one, str) else name_of(one) for one in players)
            digests = tuple(process.digest(one) if isinstance(one, str) else _digest(one) for one in players)
        return Lineup(players, names, digests, limit_s, uuid4().hex)

    @property
    def own_objects(self) -> list[Player]:
        return [player for player in self.players if not isinstance(player, str) and type(player) is not Bot]

    def refuse_unpicklable(self) -> None:
        for player in self.own_objects:
            try:
                ForkingPickler.dumps(player)
            except (Exception, SystemExit) as error:
                raise BadInputError(
                    f"{name_of(player)} cannot be pickled for the executor ({describe_error(error)}); "
                    "leave the executor out, or give the player as 'py:MODULE:CLASS'"
                ) from None

    @contextmanager
    def seated(self) -> Iterator[Callable[[int, GameRecord], Answer]]:
        """For one game: a function that asks a seat for its move, and may raise PlayerLostError."""
        players = [_copied(player) for player in self.players]
        if self.own_objects and self.limit_s:
            load_kernels()

        def answer(seat: int, record: GameRecord) -> Answer:
            player = players[seat]
            if isinstance(player, str):
                return process.ask(player, record)
            try:
                return ask(player, record) if type(player) is Bot else limit.run(partial(ask, player, record))
            except Overdue:
                raise TooSlowError.after(self.limit_s or 0) from None

        with (
            closing(TimeLimit(self.limit_s)) as limit,
            _player_process(self.study_id, self.limit_s) as process,
        ):
            yield answer


def close_idle_processes() -> None:
    with suppress(Empty):
        while True:
            _idle_processes.get_nowait()[1].close()


def _player(given: Player | str, limit: TimeLimit) -> Player | str:
    if not isinstance(given, str):
        return checked_player(given)
    if level := level_of(given):
        return Bot(level)
    if module_and_class(given)[0] not in sys.modules and not current_process().daemon:  # which may start none
        return given
    try:  # the program may have set that module up, or be it, which another process would know nothing of
        return limit.run(partial(named_player, given))
    except Overdue:
        raise BadInputError(f"{given} cannot be seated: {TooSlowError.after(limit.seconds or 0)}") from None


def _digest(player: Player) -> str | None:
    return None if type(player) is Bot else player_digest(player)


def _copied(player: Player | str) -> Player | str:
    """What one remembers must not depend on which games it has played before."""
    try:
        return deepcopy(player)
    except (Exception, SystemExit) as error:
        assert not isinstance(player, str)
        raise BadInputError(
            f"{name_of(player)} cannot be copied for each game ({describe_error(error)}); "
            "make that part in choose(), or give the class a __deepcopy__"
        ) from None


@contextmanager
def _player_process(study_id: str, limit_s: float | None) -> Iterator[PlayerProcess]:
    process = PlayerProcess(limit_s)  # which starts no process until it is asked
    with suppress(Empty):
        while (idle := _idle_processes.get_nowait())[0] != study_id:
            idle[1].close()
        process = idle[1]
    try:
        yield process
    except BaseException:
        process.close()
        raise
    _idle_processes.put((study_id, process))
