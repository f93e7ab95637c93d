"""Users' own players think in a process apart, which an exit or a hang of theirs cannot outlast."""

import faulthandler
import os
import sys
from typing import Any

from kluster3d.api.player_digest import player_digest
from kluster3d.api.players import (
    Answer,
    Player,
    PlayerLostError,
    TooSlowError,
    ask,
    load_kernels,
    name_of,
    named_player,
)
from kluster3d.model.errors import BadInputError
from kluster3d.record.changes import RecordChange
from kluster3d.record.game_record import GameRecord
from kluster3d.runtime.child_main import GRACE_S, Parent
from kluster3d.runtime.child_process import ChildProcess, ProcessLostError


class PlayerProcess:
    """This asks the players' process one question at a time, and starts it when it is not running.

    `limit_s` holds for seating a player and for each of its moves.
    """

    def __init__(self, limit_s: float | None) -> None:
        self.limit_s = limit_s
        self._child: ChildProcess | None = None
        self._sent: GameRecord | None = None
        self._is_abandoned = False

    def check(self, name: str) -> str:
        """Seat a player on trial, and return the name that it plays under."""
        try:
            self._start()
            return self._seat(name, 0)
        except PlayerLostError as error:
            raise BadInputError(f"{name} cannot be seated: {error}") from None

    def digest(self, name: str) -> str:
        """Return the checksum of a player that `check` has seated."""
        checksum: str = self._call("digest", name)
        return checksum

    def ask(self, name: str, record: GameRecord) -> Answer:
        """Send the game so far, and return the named player's move. This may raise PlayerLostError."""
        assert record.end.tally
        self._start()
        if not self._sent or self._sent.setup is not record.setup:
            self._sent = GameRecord(record.setup)
            self._call("begin", self._sent)
        self._call("extend", RecordChange.between(self._sent, record))
        self._sent = record
        self._seat(name, record.end.tally.to_play)
        answer: Answer = self._call("choose", name, record.end.tally.to_play, limit_s=self.limit_s)
        return answer

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.close()

    def abandon(self) -> None:
        """Close the process for good, even if another thread is about to ask."""
        self._is_abandoned = True
        self.close()

    def _start(self) -> None:
        if not self._child or self._child.ended:
            self.close()
            try:
                self._child = ChildProcess(f"{__name__}:serve")
                self._sent = None
            except ProcessLostError as error:
                raise PlayerLostError(str(error)) from None
            if self._is_abandoned:
                self.close()
            self._call("prepare")

    def _seat(self, name: str, seat: int) -> str:
        seated: str | BadInputError = self._call("seat", name, seat, limit_s=self.limit_s)
        if isinstance(seated, BadInputError):
            raise seated
        return seated

    def _call(self, method: str, *arguments: object, limit_s: float | None = None) -> Any:
        if not (child := self._child):
            raise PlayerLostError("its process was closed")
        try:
            child.send((method, arguments, limit_s))
            reply = child.receive(limit_s)
        except ProcessLostError as error:
            raise PlayerLostError(str(error)) from None
        if reply is None:
            self.close()
            raise TooSlowError.after(limit_s or 0)
        return reply[0]


class _Seats:
    """This holds the players and their game in the players' process. `PlayerProcess` calls its methods."""

    def __init__(self) -> None:
        self._players: dict[tuple[str, int], Player] = {}
        self._record: GameRecord

    def prepare(self) -> None:
        load_kernels()

    def begin(self, record: GameRecord) -> None:
        self._players = {}
        self._record = record

    def extend(self, change: RecordChange) -> None:
        self._record = change.applied_to(self._record)

    def seat(self, name: str, seat: int) -> str | BadInputError:
        try:
            if (name, seat) not in self._players:
                self._players[name, seat] = named_player(name)
        except BadInputError as error:
            return error
        return name_of(self._players[name, seat])

    def digest(self, name: str) -> str:
        return player_digest(self._players[name, 0])

    def choose(self, name: str, seat: int) -> Answer:
        return ask(self._players[name, seat], self._record)


def serve(parent: Parent) -> None:
    """Answer the parent's calls until it goes. This is the main function of the players' process."""
    os.dup2(2, 1)  # a player's own print() must not get into the command's output
    sys.stdout = sys.stderr
    seats = _Seats()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while True:
        method, arguments, limit_s = parent.receive()
        if limit_s:  # an orphan that hangs while it holds the GIL would never notice its closed pipe
            faulthandler.dump_traceback_later(limit_s + GRACE_S, exit=True, file=nowhere)
        result = getattr(seats, method)(*arguments)
        faulthandler.cancel_dump_traceback_later()
        parent.send([result])  # The list tells a result of None from no reply.
