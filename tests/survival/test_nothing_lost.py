"""Every command that writes is run with outputs that collide with its inputs and with the user's files."""

import io
import os
import random
import shutil
import stat
import zipfile
from pathlib import Path
from typing import get_type_hints

import pytest
import typer
from painted_tables import painted
from PIL import Image

from kluster3d import BadInputError, Game, selfplay
from kluster3d.cli.commands import program
from kluster3d.files.folders import settings_file

PRIVATE = "ada-lovelace"  # a folder whose name must reach no output
MESH = Path(__file__).parents[1] / "files" / "meshes" / "block.stl"
TINY = "--size 64x48 --samples 1"
RENDER = f"render {{scene}} --brand {{brand}} {TINY}"
FILM = f"{RENDER} --seconds 0.2 --fps 10"
STUDY = "selfplay --players bot:novice --games 1 --cord-length 400"

# Each is a command line or a call, a file that it writes, and what becomes of a user's file of that name.
WRITERS = {
    "simulate --record": ("simulate {scene} --record a.kluster", "a.kluster", "copied"),
    "play --record": ("play {scene} --record a.kluster", "a.kluster", "copied"),
    "render --out": (f"{RENDER} -o a.png", "a.png", "replaced"),
    "render --out, a model": ("render {scene} --brand {brand} -o a.glb", "a.glb", "replaced"),
    "render --out, a film": (f"{FILM} -o a.mp4", "a.mp4", "replaced"),
    "render --out, a sequence": (f"{FILM} -o a.png", "a-0001.png", "refused"),
    "render --save-shot": (f"{RENDER} -o b.png --save-shot a.toml", "a.toml", "copied"),
    "campaign --out": ("campaign {campaign} -o . --samples 1", "en-320x50.png", "refused"),
    "practice --print": ("practice {scene} --print a.pdf", "a.pdf", "replaced"),
    "scan --out": ("scan {photo} -o a.toml", "a.toml", "copied"),
    "stones --out": ("stones -o . --format stl", "stone-23.stl", "refused"),
    "selfplay --record": (f"{STUDY} --record .", "game-0000.kluster", "refused"),
    "calibrate --save": ("calibrate 40 --save", None, "replaced"),
    "Game.save": (lambda scene: Game.load(scene).save("a.kluster"), "a.kluster", "replaced"),
    "selfplay(journal=)": (lambda _: selfplay(["bot:novice"], 1, journal="a.jsonl"), "a.jsonl", "refused"),
}
ONLY_READ = {"render --brand", "render --music", "render --press-profile", "bench --beside"}
# What stands for each input in a command line, and the files that are read for it.
INPUTS = {
    "scene": ["scene.toml", MESH.name],
    "brand": ["brand.toml", "logo.png"],
    "campaign": ["campaign.toml", "brand.toml", "logo.png"],
    "photo": ["table.jpg"],
}


def test_the_writers_above_are_all_the_options_that_take_a_path():
    options = {
        f"{name} {max(option.opts, key=len)}"
        for name, command in typer.main.get_command(program).commands.items()
        for option in command.params
        if "Path" in str(get_type_hints(command.callback)[option.name]) and option.opts[0].startswith("-")
    }
    assert "simulate --record" in options
    assert options - ONLY_READ <= WRITERS.keys()


@pytest.fixture
def inputs(tmp_path):
    folder = tmp_path / PRIVATE
    folder.mkdir()
    shutil.copy(MESH, folder)
    Image.new("RGB", (32, 32), "red").save(folder / "logo.png")
    (folder / "brand.toml").write_text(f"logo = '{folder / 'logo.png'}'")
    (folder / "scene.toml").write_text(f"set.meshes = ['{folder / MESH.name}']\n[[stones]]")
    (folder / "campaign.toml").write_text("brand = 'brand.toml'\nsizes = [[320, 50]]")
    painted().save(folder / "table.jpg")
    return folder


def files_in(*folders):
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) for path in paths}


def unpacked(data):
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return data + b"".join(map(archive.read, archive.namelist()))


@pytest.mark.skipif(os.name == "nt", reason="it needs modes and links")
@pytest.mark.parametrize("writer", WRITERS)
def test_no_output_destroys_an_input_or_a_file_of_the_users(run, monkeypatch, tmp_path, inputs, writer):
    command, name, fate = WRITERS[writer]
    chance = random.Random(writer)
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setattr("kluster3d.app.launch.launch", lambda *_: None)
    target = work / name if name else settings_file()
    target.parent.mkdir(exist_ok=True)

    def is_refused():
        if callable(command):
            try:
                command(inputs / "scene.toml")
            except BadInputError as error:
                assert target.name in str(error)
                return True
            return False
        status, _, error = run(command.format(**{key: inputs / names[0] for key, names in INPUTS.items()}))
        assert status == 0 or (status == 2 and target.name in error and error.count("\n") == 1), error
        return status == 2

    def is_refused_with_nothing_changed():
        before = files_in(work, inputs, target.parent)
        return is_refused() and files_in(work, inputs, target.parent) == before

    def make_users_file(modes):
        target.write_text(f"# {chance.random()}\n" + ("at_s = 0" if name else ""))
        target.chmod(chance.choice(modes))

    read = [name for key, names in INPUTS.items() if f"{{{key}}}" in str(command) for name in names]
    if writer == "Game.save":
        read = INPUTS["scene"]
    for source in read:
        chance.choice([target.symlink_to, target.hardlink_to])(inputs / source)
        assert is_refused_with_nothing_changed(), source
        target.unlink()

    make_users_file([0o444, 0o400, 0o440])
    assert is_refused_with_nothing_changed()
    target.unlink()

    make_users_file([0o600, 0o640, 0o664, 0o700])
    if fate == "refused":
        assert is_refused_with_nothing_changed()
        return
    for neighbour in ("a-previous.kluster", "a-previous.toml", "a-source.kluster", "a-logo.png"):
        (work / neighbour).write_bytes(chance.randbytes(20))
    before = files_in(work, inputs, target.parent)
    assert not is_refused()
    after = files_in(work, inputs, target.parent)
    old_content, old_mode = before.pop(target)
    assert before.items() <= after.items()
    assert after[target][1] == old_mode
    assert fate != "copied" or (old_content, old_mode) in after.values()
    assert writer == "play --record" or after[target][0] != old_content  # there the window writes it
    for path in after.keys() - before.keys():
        assert PRIVATE.encode() not in unpacked(after[path][0]), path
