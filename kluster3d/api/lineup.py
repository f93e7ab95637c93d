"""A lineup is a study's players, and says where each thinks.

A player given as an object thinks where its game runs, and one given by name in a process apart.
"""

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
        """Seat some players on trial, and return their lineup. Raise BadInputError for one that fails."""
        with closing(TimeLimit(limit_s)) as limit, closing(PlayerProcess(limit_s)) as process:
            players = tuple(_player_or_name(one, limit) for one in given)
            names = tuple(process.check(one) if isinstance(one, str) else name_of(one) for one in players)
            digests = tuple(process.digest(one) if isinstance(one, str) else _digest(one) for one in players)
        return Lineup(players, names, digests, limit_s, uuid4().hex)

    @property
    def own_objects(self) -> list[Player]:
        """Return the user's own players that are objects, and so run where the game does."""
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
        """Seat the players for one game, and yield a function that asks a seat for its move.

        That function may raise PlayerLostError.
        """
        players = [_copied(player) for player in self.players]
        if self.own_objects and self.limit_s:
            load_kernels()

        def answer(seat: int, record: GameRecord) -> Answer:
            player = players[seat]
            if isinstance(player, str):
                return process.ask(player, record)
            if type(player) is Bot:
                return ask(player, record)
            try:
                return limit.run(partial(ask, player, record))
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


def _player_or_name(given: Player | str, limit: TimeLimit) -> Player | str:
    """Return a player as an object if it must think in this process, and otherwise its name."""
    if not isinstance(given, str):
        return checked_player(given)
    if level := level_of(given):
        return Bot(level)
    module, _ = module_and_class(given)
    # The program may have set an imported module up, or be it, which another process would know nothing of.
    is_imported = module in sys.modules
    may_start_processes = not current_process().daemon
    if may_start_processes and not is_imported:
        return given
    try:
        return limit.run(partial(named_player, given))
    except Overdue:
        raise BadInputError(f"{given} cannot be seated: {TooSlowError.after(limit.seconds or 0)}") from None


def _digest(player: Player) -> str | None:
    return None if type(player) is Bot else player_digest(player)


def _copied(player: Player | str) -> Player | str:
    """Return a copy of a player, so that what it remembers never depends on the games it played before."""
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
    """Lend a process for one game, and keep it for the study's next game unless this one fails."""
    process = _idle_process_of(study_id) or PlayerProcess(limit_s)  # which starts only when it is asked
    try:
        yield process
    except BaseException:
        process.close()
        raise
    _idle_processes.put((study_id, process))


def _idle_process_of(study_id: str) -> PlayerProcess | None:
    """Take an idle process of this study, and close any of other studies that come before it."""
    with suppress(Empty):
        while True:
            owner, process = _idle_processes.get_nowait()
            if owner == study_id:
                return process
            process.close()
    return None
