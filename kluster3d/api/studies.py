"""Many computer games, and what they add up to."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from copy import deepcopy
from functools import partial
from pathlib import Path

from kluster3d.api.journal import Journal
from kluster3d.api.players import Player, ask, checked_player, name_of, named_player
from kluster3d.api.results import GameResult, Study
from kluster3d.bots.playing import turn_gesture
from kluster3d.files.disk import make_folder, write_atomically
from kluster3d.files.opening import new_record
from kluster3d.files.recordings import RecordingWriter
from kluster3d.files.toml_models import checked
from kluster3d.game.game import Game, Phase
from kluster3d.model.chance import Chance
from kluster3d.model.errors import BadInputError
from kluster3d.model.scene import Scene

MOST_GAMES = 100_000
_MOST_TURNS = 500  # a game that has not ended by then has no winner

Played = tuple[GameResult, bytes | None]


def selfplay(
    players: Sequence[Player | str],
    games: int = 20,
    *,
    seed: int = 0,
    cord_length_mm: float = 900.0,
    executor: Executor | None = None,
    recordings: str | os.PathLike[str] | None = None,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[GameResult], object] | None = None,
) -> Study:
    """Play games with the starter rotating. Each depends only on the players, the seed and its number.

    `recordings` is a folder. Each finished game is noted in the file `journal`, and not played again.
    """
    if isinstance(players, str):
        raise BadInputError(f"players is a list, such as [{players!r}]")
    if not 1 <= games <= MOST_GAMES:
        raise BadInputError(f"a study has 1 to {MOST_GAMES:,} games, not {games}")
    seated = [named_player(p) if isinstance(p, str) else checked_player(p) for p in players]
    names = tuple(map(name_of, seated))
    values = {"set": {"seed": seed}, "cord": {"length_mm": cord_length_mm}, "game": {"players": names}}
    scene, folder = checked(values, Scene), None if recordings is None else Path(recordings)
    if folder:
        make_folder(folder)
    notes = Journal(None if journal is None else Path(journal), values)
    results = {
        result.number: result
        for result in notes.results
        if result.number < games and (not folder or _recording(folder, result.number).exists())
    }
    for result in results.values() if progress else ():
        assert progress
        progress(result)
    numbers = [number for number in range(games) if number not in results]
    for result, recording in _run(partial(_play, scene, seated, bool(folder)), numbers, executor):
        if folder and recording:
            write_atomically(_recording(folder, result.number), recording)
        notes.add(result)
        results[result.number] = result
        if progress:
            progress(result)
    return Study(names, tuple(results[number] for number in range(games)))


def _recording(folder: Path, number: int) -> Path:
    return folder / f"game-{number:04}.kluster"


def _run(play: Callable[[int], Played], numbers: list[int], executor: Executor | None) -> Iterator[Played]:
    if executor is None:
        yield from map(play, numbers)
        return
    pending = {executor.submit(play, number) for number in numbers}
    try:
        for future in as_completed(pending):
            pending.remove(future)  # or every recording would stay in memory
            yield future.result()
    finally:
        for future in pending:
            future.cancel()


def _play(study: Scene, players: Sequence[Player], recorded: bool, number: int) -> Played:
    assert study.game
    players = [deepcopy(player) for player in players]  # what one remembers must not depend on who ran it
    seed, first = Chance("selfplay", study.set.seed, number).index(10**9), number % len(players)
    scene = study.with_values(set=study.set.with_values(seed=seed), game=study.game.with_values(first=first))
    game = Game(new_record(scene))
    failures: list[str] = []

    def note_failure(cause: str) -> None:
        failures.append(f"{name_of(players[game.player or 0])}, turn {len(game.turns) + 1}: {cause}")

    while game.phase is not Phase.OVER and (turns := len(game.turns)) < _MOST_TURNS:
        plan, failure = ask(players[game.player or 0], game.record)
        if failure:
            note_failure(failure)
        game.gesture = turn_gesture(game, plan, note_failure)
        while len(game.turns) == turns:
            game.advance()
    tally = game.start.tally
    assert tally
    left = tuple(map(len, tally.hands))
    result = GameResult(
        number, seed, first, tally.winner, len(game.turns), tally.faults, left, tuple(failures)
    )
    return result, RecordingWriter().pack(game.record) if recorded else None
