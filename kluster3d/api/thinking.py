"""Computer players think in a process of their own, which ends when its input does."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from kluster3d.api.players import Player, ask, named_player
from kluster3d.bots.seat import Plan
from kluster3d.game.record import Record
from kluster3d.game.setup import Setup
from kluster3d.model.history import Turn
from kluster3d.model.track import Track

Answer = tuple[Plan, str | None]
Question = tuple[Setup | None, str, int, list[Turn], list[Track]]  # with the number of turns that it has


class Thinker:
    """One question at a time. The process starts with the first, and again if it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._sent: list[Turn] = []

    def ask(self, name: str, record: Record) -> Future[Answer]:
        answer: Future[Answer] = Future()
        fresh = self._process is None or self._process.poll() is not None
        try:
            process = self._start() if fresh or not self._process else self._process
        except OSError as error:
            answer.set_result(((), f"its process cannot start ({error.strerror})"))
            return answer
        same = (sent is turn for sent, turn in zip(self._sent, record.turns, strict=False))
        kept, self._sent = sum(same), list(record.turns)  # a ruling only ever changes the last
        question = record.setup if fresh else None, name, kept, self._sent[kept:], list(record.tracks[kept:])
        Thread(target=lambda: answer.set_result(_exchange(process, question)), daemon=True).start()
        return answer

    def close(self) -> None:
        if process := self._process:
            self._process = None
            _end(process)

    def _start(self) -> "subprocess.Popen[bytes]":
        self._sent = []
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is the window's to answer
        )
        return self._process


def _exchange(process: "subprocess.Popen[bytes]", question: Question) -> Answer:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(question))
        process.stdin.flush()
        answer: Answer = pickle.load(process.stdout)
    except (OSError, EOFError, ValueError, pickle.PickleError):
        _end(process)
        return (), "its process has ended"
    return answer


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a player's own prints must not land among the answers
    if sys.platform != "win32":
        os.nice(10)
    questions: SimpleQueue[Question] = SimpleQueue()
    Thread(target=_listen, args=(questions,), daemon=True).start()
    players: dict[tuple[str, int], Player] = {}
    record: Any = None
    while True:
        setup, name, kept, turns, tracks = questions.get()
        record = Record(setup) if setup else record
        record = Record(record.setup, (*record.turns[:kept], *turns), (*record.tracks[:kept], *tracks))
        seat = name, record.end.tally.to_play
        if seat not in players:
            players[seat] = named_player(name)
        answers.write(pickle.dumps(ask(players[seat], record)))
        answers.flush()


def _listen(questions: SimpleQueue[Question]) -> None:
    """However the window ends, even by a kill, the pipe closes."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
