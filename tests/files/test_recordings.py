import errno
import json
import os
import random
import tomllib
import zipfile

import numpy as np
import pytest
import trimesh
from recordings import rewritten
from tables import drag, place, played, stone

from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.formats.recording_migrations import RECORDING
from kluster3d.game.report import report
from kluster3d.model.errors import BadInputError, SaveError
from kluster3d.model.table import BEAT_S


@pytest.fixture(scope="module")
def record():
    moves = [place(-70, 0), drag((143, 0), (170, 0)), place(30, 0, pole="south")]
    return played(game={"players": ["Åse", "李"]}, stones=[stone(0, 0)], moves=moves).record


@pytest.fixture
def path(record, tmp_path):
    RecordingWriter().save(record, tmp_path / "game.kluster")
    return tmp_path / "game.kluster"


def rewrite(path, member, change):
    path.write_bytes(rewritten(path, member, change))


def test_a_recording_opens_whole(record, path):
    again = read_recording(path)
    assert again.turns == list(record.turns)
    for time_s in np.linspace(0, record.end.time_s, 9):
        assert report(again, time_s) == report(record, time_s)


def test_around_a_kluster_every_step_is_kept(record):
    contact_s, times = record.turns[1].evidence.touches[0].time_s, record.tracks[1].times
    assert np.diff(times[np.abs(times - contact_s) < 0.02]).max() <= BEAT_S + 1e-9
    assert np.diff(times[np.abs(times - contact_s) < 0.003]).max() < BEAT_S / 2


def test_a_newer_recording_is_refused_by_name(path):
    newer = RECORDING.version + 1
    rewrite(path, "manifest.json", lambda data: json.dumps(json.loads(data) | {"format": newer}))
    with pytest.raises(BadInputError, match=f"game.kluster: has format {newer}"):
        read_recording(path)


@pytest.mark.parametrize(
    "member", ["manifest.json", "scene.toml", "stones/003.npz", "turns/0001.json", "turns/0002.npz"]
)
def test_a_damaged_member_is_refused(member, path):
    rewrite(path, member, lambda data: data[: len(data) // 2] + b"\xff")
    with pytest.raises(BadInputError, match=r"game.kluster: .*damaged"):
        read_recording(path)


def test_a_recording_cut_short_or_with_a_changed_byte_is_refused_or_reads_the_same(record, path):
    data, rng = path.read_bytes(), random.Random(0)
    for trial in range(12):
        at = rng.randrange(len(data))
        path.write_bytes(data[:at] + (bytes([data[at] ^ 16]) + data[at + 1 :]) * (trial % 2))
        try:
            assert read_recording(path).turns == list(record.turns)
        except BadInputError as error:
            assert "damaged" in str(error)


def test_a_full_disk_leaves_the_last_good_file_and_no_litter(record, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        RecordingWriter().save(type(record)(record.setup), path)
    assert path.read_bytes() == before
    assert not list(path.parent.glob(".*"))


def test_the_folders_that_release_2_stored_with_its_meshes_are_not_passed_on(tmp_path):
    mesh, path = tmp_path / "box.stl", tmp_path / "game.kluster"
    trimesh.creation.box((20, 12, 6)).export(mesh)
    RecordingWriter().save(played(set={"meshes": [str(mesh)]}).record, path)
    rewrite(path, "scene.toml", lambda text: text.replace(b"box.stl", b"/home/ada/box.stl"))
    RecordingWriter().save(read_recording(path), path)
    with zipfile.ZipFile(path) as archive:
        assert tomllib.loads(archive.read("scene.toml").decode())["set"]["meshes"] == ["box.stl"]
