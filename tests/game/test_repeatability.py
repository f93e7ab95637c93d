import gc
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tables import drag, hover, laid, make, place, played, stone

import kluster3d
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.game.calibration import remanence_for, sample_pair, snaps
from kluster3d.game.feedback import held_load, rocking_poses
from kluster3d.game.moves import play_moves
from kluster3d.game.report import report
from kluster3d.game.simulation import Simulation
from kluster3d.model.commands import Pinch
from kluster3d.physics import bullet, materials

START = {"game": {}, "stones": [stone(0, 0, stance="edge"), stone(110, 0)]}
MOVES = [
    place(-80, 20),
    drag((143, 0), (110, 10)),
    hover((0, -110, 8), (0, -52, 8)),
    place(36, 20, pole="south"),
    place(-30, -70, stance="end"),
    place(-60, 70, tilt_deg=30),
]


def as_text(game):
    return json.dumps(report(game.record))


def test_the_same_scene_gives_the_same_report_bit_for_bit():
    assert as_text(played(**START, moves=MOVES)) == as_text(played(**START, moves=MOVES))


def test_a_game_is_the_same_in_a_physics_client_that_another_has_used(monkeypatch):
    """That one lets stones fall through the table's plane, and leaves with the cord pinched."""
    gc.collect()
    monkeypatch.setattr(bullet, "_IDLE_CLIENTS", [])
    first = played(**START, moves=MOVES)
    other = laid(stones=[stone(0, 0), stone(100, 0)])
    other.turn.do(Pinch((0.143, 0)))
    for body in other.world.bodies.all:
        other.world.bodies.let_fall(body)
    other.advance()
    client = other.world.bullet.client
    del other
    gc.collect()
    again = played(**START, moves=MOVES)
    assert again.world.bullet.client == client
    assert as_text(again) == as_text(first)


def test_looking_at_the_table_between_beats_changes_nothing():
    game = laid(**START, moves=MOVES)
    step = game.advance

    def frame_now_and_then():
        step()
        if game.world.beat % 7 == 0:
            game.turn.snapshot(), held_load(game.world), rocking_poses(game.world)

    game.advance = frame_now_and_then
    play_moves(game, game.setup.scene.moves)
    assert as_text(game) == as_text(played(**START, moves=MOVES))


def test_a_game_resumed_from_its_file_equals_an_unbroken_one(tmp_path):
    RecordingWriter().save(played(**START, moves=MOVES[:1]).record, tmp_path / "game.kluster")
    resumed = make(Simulation(read_recording(tmp_path / "game.kluster")), *MOVES[1:])
    assert as_text(resumed) == as_text(played(**START, moves=MOVES))


def test_a_turns_recorded_commands_play_it_again_exactly():
    original = played(**START, moves=MOVES)
    game = laid(**START)
    for turn in original.turns:
        for beat, command in turn.commands:
            while game.world.beat < beat:
                game.advance()
            game.turn.do(command)
        while game.world.beat < turn.end.beat:
            game.advance()
    assert game.record.end == original.record.end


def test_freshly_compiled_kernels_give_the_same_report_as_cached_ones(empty_cache):
    scene = Path(kluster3d.__file__).parent / "scenes" / "still-life.toml"
    command = [sys.executable, "-m", "kluster3d", "simulate", scene, "--json"]
    cold, warm = (subprocess.check_output(command) for _ in range(2))
    assert any((empty_cache / "kernels").iterdir())
    assert cold == warm


def test_an_update_of_a_constant_reaches_the_cached_kernels_that_use_it(tmp_path):
    shutil.copytree(
        Path(kluster3d.__file__).parent, tmp_path / "kluster3d", ignore=lambda *_: ["__pycache__"]
    )
    script = (
        "import numpy as np; from kluster3d.physics import cord_forces as c;"
        "joints, efforts = np.zeros(2, c.JOINT), np.zeros(4); joints['bend_rate'][1] = -1;"
        "c.joint_efforts(joints, 1.0, 0.0, efforts); print(efforts[3])"
    )

    def damping():
        return float(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path))

    assert damping() == materials.CORD_BEND_DAMPING * bullet.TORQUE
    with (tmp_path / "kluster3d" / "physics" / "materials.py").open("a") as file:
        file.write("CORD_BEND_DAMPING = 2.0")
    assert damping() == 2.0 * bullet.TORQUE


@pytest.mark.parametrize("snap_mm", [36, 48])
def test_the_calibrated_strength_snaps_stones_from_the_distance_given(snap_mm):
    remanence_t = remanence_for(snap_mm)
    nearer, further = (
        sum(snaps(*sample_pair(k, snap_mm + off), remanence_t) for k in range(12)) for off in (-3, 3)
    )
    assert nearer >= 9
    assert further <= 3
