"""These benchmarks set the simulation beside bare pybullet, and beside the clock."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from kluster3d.diagnostics.rows import Row, peak_megabytes, seconds_each
from kluster3d.diagnostics.scenes import SOLO_WIN, crowded_stones, solo_win, spread_stones, spread_world
from kluster3d.files.opening import new_record
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.formats.scene import CordSection, Drag, GameSection, Place, Scene, SetSection, Wait
from kluster3d.game.moves import play_moves, with_moves
from kluster3d.game.simulation import Simulation
from kluster3d.game.warm_up import load_kernels, prepare_stones
from kluster3d.model.table import BEAT_S
from kluster3d.physics.magnets import update_loads

_TRIALS = 9
_TIMED_COMMAND = """
import atexit, runpy, time
atexit.register(lambda: print(time.process_time()))
runpy.run_module("kluster3d", run_name="__main__")
"""


def measure() -> Iterator[Row]:
    load_kernels()
    yield _step()
    yield Row("A whole game of clean placements", _pace(solo_win()), "× real time", "at least", 10)
    yield _simulate()
    yield _median_pace("Dragging the cord against stones", _cord_drag, target=2)
    for count, target in ((12, 2), (24, 1)):
        work = f"The first second of a collapse of {count}"
        yield _median_pace(work, partial(_collapse, count), target, until_s=1)
    yield Row("A table at rest, for a minute", _steps_at_rest(), "steps", "at most", 0)
    yield _long_game()
    few, many = seconds_each(spread_world(24).advance, spread_world(240).advance, calls=20)
    yield Row("A step of 240 stones", many / few, "× that of 24", "at most", 20, f"{many * 1e3:.1f} ms")
    yield Row("Memory with 240 stones", peak_megabytes(), "MB", "at most", 1000, "the whole process's peak")


def _simulate() -> Row:
    """Time the command `simulate` itself, in processor time. The first round only fills the caches."""
    with TemporaryDirectory() as folder:
        empty = Path(folder, "empty.toml")
        empty.write_text("format = 1", "utf-8")
        rounds = [(*_run_simulate(SOLO_WIN), _run_simulate(empty)[1]) for _ in range(6)][1:]
    moving_s, whole, bare = map(median, zip(*rounds, strict=True))
    work = "simulate of 24 clean placements"
    detail = f"{whole:.2f} s, less {bare:.2f} s for an empty scene"
    return Row(work, moving_s / (whole - bare), "× real time", "at least", 10, detail)


def _run_simulate(scene: Path) -> tuple[float, float]:
    """Simulate a scene in a new process, and return the seconds of motion and the processor's seconds."""
    command = [sys.executable, "-c", _TIMED_COMMAND, "simulate", str(scene), "--json"]
    *report, seconds = subprocess.check_output(command).splitlines()
    return json.loads(b"".join(report))["moving_s"], float(seconds)


def _long_game() -> Row:
    def play_save_and_read(turns: int) -> None:
        moves = [Place(), Place(at_mm=(30, 0), pole="south")] * (turns // 2)
        game = GameSection(players=("Solo",), solo_faults="unlimited")
        with TemporaryDirectory() as folder:
            RecordingWriter().save(with_moves(new_record(Scene(game=game)), moves)[0], Path(folder, "game"))
            read_recording(Path(folder, "game"))

    play_save_and_read(2)
    games = [partial(play_save_and_read, turns) for turns in (30, 300)]
    usual, long = seconds_each(*games, calls=1, rounds=1)
    return Row("300 turns played, saved and read", long / usual, "× 30 turns", "at most", 10, f"{long:.0f} s")


def _step() -> Row:
    world = spread_world(24)
    bodies = world.bodies
    records = world.states.records

    def transfer() -> None:
        bodies.read()
        bodies.push()

    def bare() -> None:
        transfer()
        world.bullet.step(BEAT_S)

    ours, baseline, kernel = seconds_each(
        world.advance, bare, lambda: update_loads(records, False), calls=100, rounds=15
    )
    moving = seconds_each(transfer, calls=100)[0]  # last, since the forces pile up with no step between
    parts = {
        "kernel": kernel,
        "transfer": moving,
        "Bullet": baseline - moving,
        "rest": ours - baseline - kernel,
    }
    detail = ", ".join(f"{name} {seconds * 1e6:.0f} µs" for name, seconds in parts.items())
    return Row("One step, 24 stones awake", ours / baseline, "× bare pybullet", "at most", 1.25, detail)


def _median_pace(
    work: str, scene: Callable[[int], Scene], target: float, until_s: float | None = None
) -> Row:
    """Return the median pace over several seeds.

    One trial says little, since how many stones snap is chaotic, and the cost follows it.
    """
    paces = [_pace(scene(seed), until_s) for seed in range(_TRIALS)]
    detail = f"median of {_TRIALS}; slowest {min(paces):.2g}"
    return Row(work, median(paces), "× real time", "at least", target, detail)


def _pace(scene: Scene, until_s: float | None = None) -> float:
    """Return the simulated seconds of motion for each second of work, with the referee's and the track's."""
    record = new_record(scene)
    prepare_stones(record)
    start = perf_counter()
    game = Simulation(record)
    play_moves(game, scene.moves, until_s)
    game.stop()
    return sum(turn.moving_s for turn in game.turns) / (perf_counter() - start)


def _cord_drag(seed: int) -> Scene:
    """Return a scene that drags the cord into a full table from one side, along it, and out again."""
    return Scene(
        set=SetSection(seed=seed),
        stones=tuple(spread_stones(20)),
        moves=(Drag(path_mm=((143, 0), (100, 0), (100, 40), (170, 40))),),
    )


def _collapse(count: int, seed: int) -> Scene:
    return Scene(set=SetSection(), cord=CordSection(shape="none"), stones=tuple(crowded_stones(count, seed)))


def _steps_at_rest() -> int:
    game = Simulation(new_record(Scene(stones=tuple(spread_stones(24)))))
    play_moves(game, [])
    before = game.world.steps_taken
    play_moves(game, [Wait(seconds=60)])
    return game.world.steps_taken - before
