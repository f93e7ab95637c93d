"""Each refusal runs in a process with a cap on its memory and its processor time."""

import gc
import io
import os
import resource
import subprocess
import sys
import tracemalloc
import zipfile

import numpy as np
import pytest
from recordings import FIRST, rewritten
from tables import place, played

from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.game.report import report

MEMORY_CAP = 1 << 30
SECONDS_CAP = 30


def refusal(*words):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))

    command = [sys.executable, "-m", "kluster3d", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * 5_000_000, "4 MB"),
        ("set.count = 1000000000", "240"),
        ("cord.length_mm = 1e12", "3000"),
        ('[[moves]]\ndo = "wait"\n' * 10_001, "10000"),
        ('[[moves]]\ndo = "wait"\nseconds = 3600\n' * 9000, "36,000 s"),
        ('[[moves]]\ndo = "hover"\nspeed_mm_s = 1\npath_mm = [[-4000, 0, 9], [4000, 0, 9]]', "3,600 s"),
        ("stones = " + "[" * 100_000, "TOML"),
    ],
    ids=lambda value: value[:24],
)
def test_a_scene_past_a_limit_is_refused(tmp_path, text, limit):
    (tmp_path / "a.toml").write_text(text)
    assert limit in refusal("simulate", tmp_path / "a.toml")


def test_a_huge_mesh_is_refused_unread(tmp_path):
    (tmp_path / "a.toml").write_text('set.meshes = ["a.stl"]')
    (tmp_path / "a.stl").touch()
    os.truncate(tmp_path / "a.stl", 5 << 30)
    assert "100 MB" in refusal("simulate", tmp_path / "a.toml")


@pytest.mark.parametrize(("owns_up", "cause"), [(True, "1000 MB"), (False, "damaged")])
def test_a_recording_that_unpacks_to_too_much_is_refused(tmp_path, owns_up, cause):
    with zipfile.ZipFile(tmp_path / "a.kluster", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("manifest.json", "w") as member:
            for _ in range(110):
                member.write(bytes(10_000_000))
        if not owns_up:
            archive.filelist[0].file_size = 100
    assert cause in refusal("simulate", tmp_path / "a.kluster")


def test_an_array_that_claims_to_be_huge_is_refused(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive, archive.open("times.npy", "w") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "<f8", "fortran_order": False, "shape": (10**10,)}
        )
    (tmp_path / "a.kluster").write_bytes(
        rewritten(FIRST / "game.kluster", "turns/0001.npz", lambda _: packed.getvalue())
    )
    assert "damaged" in refusal("simulate", tmp_path / "a.kluster")


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("render -o a.mp4 --seconds 1e9", "600"),
        ("render -o a.mp4 --size 8000x8000", "4096"),
        ("selfplay --players bot:club --games 999999999", "100,000"),
        ("simulate a.toml --until inf", "36000"),
    ],
)
def test_a_flag_past_its_limit_is_refused(line, limit):
    assert limit in refusal(*line.split())


def test_memory_grows_only_in_proportion_to_the_turns(tmp_path):
    def peak(turns):
        tracemalloc.start()
        game = {"players": ["Solo"], "solo_faults": "unlimited"}
        record = played(game=game, moves=[place(0, 0), place(30, 0, pole="south")] * (turns // 2)).record
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        RecordingWriter().save(record, tmp_path / "a.kluster")
        assert len(report(read_recording(tmp_path / "a.kluster"))["events"]) >= turns
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return np.array((held, most))

    peak(2)  # loads the kernels and the stones
    held, most = peak(40) / peak(4)
    assert most <= 10
    assert held < 11  # the same two turns over and over make it 10, give or take the allocator's noise
