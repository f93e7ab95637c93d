import re
import zipfile
from pathlib import Path

import pytest

from kluster3d import BadInputError, Game
from kluster3d.files.scenes import scene_from_text
from kluster3d.formats.scene import NEWEST_GENERATOR
from kluster3d.model.errors import NewerFormatError

NEWER = NEWEST_GENERATOR + 1
SETTING = f"generator = {NEWER}"
SCENE = f"[set]\n{SETTING}\nroundness = 0.5\n"
DRILL = f"title = 'New'\n[scene.set]\n{SETTING}\n[scene.game]\nplayers = ['Me']\n[[solution]]\ndo = 'place'"


@pytest.fixture
def files(tmp_path):
    for name, text in {"scene": SCENE, "drill": DRILL, "shot": "source = 'scene.toml'"}.items():
        (tmp_path / f"{name}.toml").write_text(text)
    Game().save(tmp_path / "old.kluster")
    with (
        zipfile.ZipFile(tmp_path / "old.kluster") as old,
        zipfile.ZipFile(tmp_path / "a.kluster", "w") as new,
    ):
        for name in old.namelist():
            data = old.read(name)
            if name.endswith(".toml"):
                data = re.sub(rb"generator = \d+", SETTING.encode(), data)
            new.writestr(name, data)
    return {path: path.read_bytes() for path in tmp_path.glob("*.*")}


@pytest.mark.parametrize(
    ("line", "blamed"),
    [
        ("simulate scene.toml", "scene.toml"),
        ("practice drill.toml --verify", "drill.toml"),
        ("render shot.toml -o a.png --save-shot shot.toml", "scene.toml"),
        ("play a.kluster", "a.kluster"),
    ],
)
def test_a_newer_generator_asks_for_an_upgrade_and_changes_no_file(run, files, line, blamed):
    cause = f"has generator {NEWER}, and this kluster3d reads up to {NEWEST_GENERATOR}; upgrade it"
    assert run(line) == (2, "", f"kluster3d: {blamed}: {cause}\n")
    assert {path: path.read_bytes() for path in Path.cwd().glob("*.*")} == files


@pytest.mark.parametrize(
    ("value", "newer"), [("17", True), (f"'{NEWER}'", True), ("0", False), ("'new'", False)]
)
def test_only_a_higher_number_is_newer(value, newer):
    with pytest.raises(BadInputError, match="generator") as refusal:
        scene_from_text(f"[set]\nGenerator = {value}")
    assert (refusal.type is NewerFormatError) == newer
