"""A study plays many computer games, and adds up their results."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial
from pathlib import Path

from kluster3d.api.journal import Journal
from kluster3d.api.lineup import Lineup, close_idle_processes
from kluster3d.api.players import Player, PlayerLostError, name_of
from kluster3d.api.results import GameResult, Study
from kluster3d.api.study_design import StudyDesign
from kluster3d.api.study_folder import StudyFolder
from kluster3d.api.time_limit import MOVE_SECONDS
from kluster3d.bots.playing import turn_gesture
from kluster3d.files.opening import new_record
from kluster3d.files.outputs import Outputs
from kluster3d.files.recordings import RecordingWriter
from kluster3d.game.simulation import Simulation
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.model.levels import Difficulty

MOST_GAMES = 100_000
_MOST_TURNS = 500  # a game that has not ended by then has no winner

Played = tuple[GameResult, bytes | None]  # a game's result, and its recording if one was asked for


def selfplay(
    players: Sequence[Player | str],
    games: int = 20,
    *,
    seed: int = 0,
    cord_length_mm: float | None = None,
    difficulty: Difficulty = "gentle",
    executor: Executor | None = None,
    recordings: str | os.PathLike[str] | None = None,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[GameResult], object] | None = None,
    move_seconds: float | None = MOVE_SECONDS,
) -> Study:
    """Play games with the starter rotating. Each depends only on the players, the seed and its number.

    `recordings` is a folder with no other study's games in it.
    Each finished game is noted in the file `journal`, and not played again.
    A player of your own that takes over `move_seconds` for a move stops the study, and alters no result.
    """
    check_game_count(games)
    design = StudyDesign.of(players, seed, cord_length_mm, difficulty, move_seconds)
    return play_study(
        design,
        games,
        executor,
        None if recordings is None else Path(recordings),
        None if journal is None else Path(journal),
        progress or (lambda _: None),
    )


def check_game_count(games: int) -> None:
    if not 1 <= games <= MOST_GAMES:
        raise BadInputError(f"a study has 1 to {MOST_GAMES:,} games, not {games}")


def play_study(
    design: StudyDesign,
    games: int,
    executor: Executor | None,
    recordings: Path | None,
    journal: Path | None,
    progress: Callable[[GameResult], object],
) -> Study:
    """Play the games that the journal lacks, and those whose recordings are missing."""
    notes = Journal(journal, design.facts, len(design.lineup.names))
    results = {result.number: result for result in notes.results}
    outputs = Outputs()
    folder = StudyFolder(recordings, design) if recordings else None
    if folder:
        results = {number: results[number] for number in sorted(folder.claim(games, results, outputs))}
    numbers = [number for number in range(games) if number not in results]
    if journal and numbers:
        outputs.claim(journal)
        notes.begin()
    for result in results.values():
        if 0 <= result.number < games:
            progress(result)
    play = partial(_play, design, bool(folder))
    with closing(_run(play, numbers, executor, design.lineup)) as played:
        for result, recording in played:
            if folder and recording:
                folder.write(result.number, recording)
            notes.add(result)
            results[result.number] = result
            progress(result)
    return Study(design.lineup.names, tuple(results[number] for number in range(games)))


def _run(
    play: Callable[[int], Played], numbers: list[int], executor: Executor | None, lineup: Lineup
) -> Generator[Played, None, None]:
    if isinstance(executor, ProcessPoolExecutor):
        lineup.refuse_unpicklable()
    try:
        if executor is None:
            yield from map(play, numbers)
        else:
            yield from _as_finished(play, numbers, executor)
    except BrokenExecutor as error:
        if suspects := " or ".join(dict.fromkeys(map(name_of, lineup.own_objects))):
            raise PlayerLostError(
                f"a worker process died, perhaps because {suspects} exited, crashed "
                "or cannot be unpickled there"
            ) from error
        raise
    except Exception as error:  # other executors pickle in ways of their own, so only a failure tells
        if executor and not isinstance(executor, ThreadPoolExecutor) and not isinstance(error, KlusterError):
            lineup.refuse_unpicklable()
        raise
    finally:
        close_idle_processes()


def _as_finished(play: Callable[[int], Played], numbers: list[int], executor: Executor) -> Iterator[Played]:
    """Yield the games as they finish. If one fails, those that have finished by then still come first."""
    pending = {executor.submit(play, number) for number in numbers}
    try:
        for future in as_completed(pending):
            pending.remove(future)  # or every recording would stay in memory
            if future.exception():
                others = [other for other in pending if not other.cancel()]
                yield from (other.result() for other in others if other.done() and not other.exception())
            yield future.result()
    finally:
        for future in pending:
            future.cancel()


def _play(design: StudyDesign, recorded: bool, number: int) -> Played:
    lineup = design.lineup
    scene = design.scene_of(number)
    assert scene.game
    seed = scene.set.seed
    first = scene.game.first
    game = Simulation(new_record(scene))
    failures: list[str] = []

    def note_failure(cause: str) -> None:
        failures.append(f"{lineup.names[game.turn.player or 0]}, turn {len(game.turns) + 1}: {cause}")

    with lineup.seated() as ask:
        while not game.over and (turns := len(game.turns)) < _MOST_TURNS:
            try:
                plan, failure = ask(game.turn.player or 0, game.record)
            except PlayerLostError as error:
                where = f"{lineup.names[game.turn.player or 0]}, game {number}, turn {turns + 1}"
                raise PlayerLostError(f"{where}: {error}") from None
            if failure:
                note_failure(failure)
            game.turn.gesture = turn_gesture(game, plan, note_failure)
            while len(game.turns) == turns:
                game.advance()
    tally = game.start.tally
    assert tally
    left = tuple(map(len, tally.hands))
    result = GameResult(
        number, seed, first, tally.first_winner, len(game.turns), tally.faults, left, tuple(failures)
    )
    return result, RecordingWriter().pack(game.record) if recorded else None
