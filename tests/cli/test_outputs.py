"""Outputs that cannot be written, outputs that are written twice, and the shots that are saved."""

import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from kluster3d.files.disk import unused_name

TINY = "--size 64x48 --samples 1"
FAULT = """[game]
players = ["Ada", "{}"]
[[moves]]
do = "place"
at_mm = [0, 0]
[[moves]]
do = "place"
at_mm = [30, 0]
pole = "south"
"""
posix_only = pytest.mark.skipif(os.name == "nt", reason="it needs a folder's mode")


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "a.toml").write_text("[[stones]]")


def pixels(path):
    with Image.open(path) as picture:
        return np.array(picture)


@posix_only
@pytest.mark.parametrize(
    ("stem", "cause"), [("locked/a", "folder is locked"), ("n" * 300, "too long")], ids=len
)
@pytest.mark.parametrize(
    "command",
    [
        "simulate a.toml --record {}.kluster",
        "play a.toml --record {}.kluster",
        "render a.toml -o {}.png",
        "render a.toml -o {}.mp4",
        "render a.toml -o a.png --save-shot {}.toml",
        "stones -o {}",
        "selfplay --players bot:novice --record {}",
    ],
)
def test_an_output_that_cannot_be_made_is_refused_in_one_line(run, scene, command, stem, cause):
    Path("locked").mkdir(0o555)
    status, out, error = run(command.format(stem))
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_shot_of_a_source_with_a_latin_1_name_is_refused_in_one_line(run):
    name = os.fsdecode(b"caf\xe9.toml")
    Path(name).write_text("[[stones]]")
    status, _, error = run(f"render {name} -o a.png --save-shot shot.toml")
    assert (status, error.count("\n")) == (2, 1)
    assert "caf\\xe9.toml, since that name is not UTF-8" in error
    assert not Path("shot.toml").exists()


def test_a_picture_is_not_written_over_its_brands_logo(run, scene):
    Image.new("RGB", (32, 32), "red").save("logo.png")
    logo = Path("logo.png").read_bytes()
    Path("brand.toml").write_text("logo = 'logo.png'")
    status, _, error = run("render a.toml --brand brand.toml -o logo.png")
    assert (status, Path("logo.png").read_bytes()) == (2, logo)
    assert "logo.png is read by this command" in error


def test_a_shot_saved_far_from_its_inputs_renders_the_same_without_them(run):
    Path("ada").mkdir()
    Image.new("RGB", (32, 32), "red").save("ada/logo.png")
    Path("ada/brand.toml").write_text("logo = 'logo.png'")
    Path("ada/a.toml").write_text("[[stones]]")
    assert run(f"render ada/a.toml --brand ada/brand.toml {TINY} -o a.png --save-shot shot.toml")[0] == 0
    shutil.rmtree("ada")
    assert run("render shot.toml -o b.png")[0] == 0
    assert np.array_equal(pixels("a.png"), pixels("b.png"))


@pytest.mark.parametrize("kind", ["glb", "obj", "stl"])
def test_stones_replace_those_of_an_earlier_run_until_the_user_edits_one(run, kind):
    stone = Path(f"set/stone-00.{kind}")
    assert run(f"stones -o set --format {kind}")[0] == 0
    assert trimesh.load_mesh(stone).volume > 0
    assert run(f"stones -o set --format {kind} --generator 2")[0] == 0
    edited = stone.read_bytes() + b"\n"
    stone.write_bytes(edited)
    assert (run(f"stones -o set --format {kind}")[0], stone.read_bytes()) == (2, edited)


def test_a_sequence_replaces_the_frames_of_an_earlier_run(run, scene):
    command = f"render a.toml {TINY} --seconds 0.2 --fps 10 -o a.png"
    assert run(command)[0] == 0
    first = pixels("a-0001.png")
    assert run(f"{command} --exposure 1")[0] == 0
    assert pixels("a-0001.png").mean() > first.mean()


def test_a_film_resumes_its_own_frames_and_never_those_of_another_scene(run):
    def frames_after(name):
        Path("a.toml").write_text(FAULT.format(name))
        assert run(f"render a.toml {TINY} --overlay --kluster --frames 0-1 -o a.mp4")[0] == 0
        return {path: path.stat().st_mtime_ns for path in Path("a.mp4.parts").iterdir()}

    first = frames_after("Wrong Name")
    assert frames_after("Wrong Name") == first
    assert (len(first), len(frames_after("Bo"))) == (2, 4)


def test_a_new_name_is_free_for_the_files_that_go_with_it(tmp_path):
    (tmp_path / "photo.kluster").touch()
    (tmp_path / "photo-2.toml").touch()
    assert unused_name(tmp_path / "photo.png", ".kluster", ".toml").name == "photo-3.png"
