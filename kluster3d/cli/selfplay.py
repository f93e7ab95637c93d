"""The command `selfplay` runs a study, and prints it."""

import hashlib
import json
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from statistics import mean, median
from threading import Thread
from typing import Any

from kluster3d.api.journal import Journal
from kluster3d.api.players import PlayerLostError
from kluster3d.api.results import Study
from kluster3d.api.studies import check_game_count, play_study
from kluster3d.api.study_design import StudyDesign
from kluster3d.cli.progress import progress_bar
from kluster3d.files.disk import make_folder, unused_name
from kluster3d.files.folders import data_folder
from kluster3d.formats.reports import SELFPLAY_FORMAT
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.model.levels import Difficulty


@contextmanager
def run_study(
    names: list[str],
    games: int,
    seed: int,
    cord_length_mm: float | None,
    difficulty: Difficulty,
    jobs: int,
    recordings: Path | None,
    fresh: bool,
    move_seconds: float,
) -> Iterator[Study]:
    """Play a study. Its journal stays until the block has printed it, which a full disk may prevent."""
    check_game_count(games)
    design = StudyDesign.of(names, seed, cord_length_mm, difficulty, move_seconds)
    journal = _journal_of(design)
    if fresh:
        journal.unlink(missing_ok=True)
    if journal.exists():
        print("kluster3d: resuming an interrupted run; --fresh starts over", file=sys.stderr)
    with _pool(min(jobs, games)) as executor, progress_bar("Playing") as show:
        finished = iter(range(1, games + 1))
        study = play_study(
            design, games, executor, recordings, journal, lambda _: show(next(finished) / games)
        )
    yield study
    print(end="", flush=True)
    journal.unlink(missing_ok=True)


def _journal_of(design: StudyDesign) -> Path:
    """Find the journal of an interrupted run by what it holds, or else name a new one."""
    folder = data_folder() / "selfplay"
    make_folder(folder)
    for path in sorted(folder.glob("*.jsonl")):
        with suppress(BadInputError):
            Journal(path, design.facts, len(design.lineup.names))
            return path
    key = hashlib.sha256(json.dumps(design.facts).encode()).hexdigest()[:16]
    return unused_name(folder / f"{key}.jsonl")


def print_study(study: Study, as_json: bool) -> None:
    report = _report(study)
    if as_json:
        print(json.dumps(report))
        return
    turns = report["turns"]
    width = max(map(len, (*study.players, "the starter")))
    print(
        f"{report['games']} games of {turns['median']:g} turns (median; {turns['least']} to {turns['most']})"
    )
    print(f"{'':{width}}   wins  rate  95 % interval  faults a game")
    for name, wins, faults in zip(study.players, study.wins, report["faults_a_game"], strict=True):
        print(f"{name:{width}}  {_rate(study, wins)}  {faults:13.1f}")
    if len(study.players) > 1:
        print(f"{'the starter':{width}}  {_rate(study, study.starter_wins)}")


def fail_if_novice_stepped_in(study: Study) -> None:
    """Raise if any figure is partly the novice's, so that a script does not take it for the player's."""
    if failures := [failure for result in study.results for failure in result.failures]:
        raise KlusterError(
            f"these figures are not the players' own: the novice stepped in for {len(failures)} turn(s); "
            f"first for {failures[0]}"
        )


def _rate(study: Study, wins: int) -> str:
    low, high = study.interval(wins)
    interval = f"{low:.0%} to {high:.0%}"
    return f"{wins:5}  {wins / len(study.results):4.0%}  {interval:>13}"


def _report(study: Study) -> dict[str, Any]:
    turns = [result.turns for result in study.results]
    return {
        "format": SELFPLAY_FORMAT,
        "players": study.players,
        "games": len(turns),
        "wins": study.wins,
        "win_rates": [wins / len(turns) for wins in study.wins],
        "win_intervals": list(map(study.interval, study.wins)),
        "starter_wins": study.starter_wins,
        "starter_interval": study.interval(study.starter_wins),
        "turns": {"least": min(turns), "median": median(turns), "most": max(turns)},
        "faults_a_game": list(map(mean, zip(*(result.faults for result in study.results), strict=True))),
        "results": list(map(asdict, study.results)),
    }


@contextmanager
def _pool(jobs: int) -> Iterator[Executor]:
    """Yield a pool of processes. Even one job gets one, so that Ctrl-C and a crash end the same way."""
    pool = ProcessPoolExecutor(max(1, jobs), multiprocessing.get_context("spawn"), _join_pool)
    try:
        yield pool
    except PlayerLostError as error:
        raise KlusterError(f"{error}. The finished games are kept for the next run") from None
    except BrokenProcessPool:
        raise KlusterError("a worker process died; run the same command to go on") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()
        pool.shutdown()


def _join_pool() -> None:
    """Make a worker leave Ctrl-C to its parent, print only to stderr, and end when its parent does."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    Thread(target=end_with_parent, daemon=True).start()
