"""Settings, progress and scores all outlast damage in the same way."""

import shutil
from pathlib import Path

import pytest

from kluster3d.files.folders import data_folder, settings_file
from kluster3d.files.progress import kept_progress
from kluster3d.files.scores import kept_scores
from kluster3d.files.settings import kept_settings
from kluster3d.model.errors import NewerFormatError

SECOND = Path(__file__).with_name("format-2")
KEPT = {"settings": kept_settings, "progress": kept_progress, "scores": kept_scores}
CHANGES = {
    "settings": {"volume": 0.125},
    "progress": {"current": 0},
    "scores": {"games": [{"id": key, "players": ["Ада = [1]", "Bo"], "winners": [0]} for key in "ab"]},
}
DAMAGES = {
    "a stray character": lambda data: data.replace(b"format", b"form?at"),
    "emptied": lambda _: b"",
    "zeros": lambda data: bytes(len(data)),
    "cut off": lambda data: data[: len(data) // 2],
}


@pytest.fixture(params=KEPT)
def name(request):
    return request.param


@pytest.fixture
def path(name):
    """The file as release 2 wrote it."""
    path = settings_file() if name == "settings" else data_folder() / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(SECOND / path.name, path)


def change(name):
    content, trouble = KEPT[name]().change(lambda old: old.with_values(**CHANGES[name]))
    return content.model_dump(), trouble and trouble.remedy


def load(name):
    content, trouble = KEPT[name]().load()
    return content.model_dump(), trouble and trouble.remedy


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_gives_way_to_its_last_good_copy_and_is_kept_aside(name, path, damage):
    good, _ = change(name)
    damaged = DAMAGES[damage](path.read_bytes())
    path.write_bytes(damaged)
    assert load(name) == (good, "last good copy")
    assert str(path) in KEPT[name]().load()[1].notice
    assert change(name) == (good, "last good copy")
    assert path.with_stem(f"{name}-unreadable").read_bytes() == damaged
    assert load(name) == (good, None)


def test_a_cut_after_any_line_is_noticed(name, path):
    good, _ = change(name)
    lines = path.read_bytes().splitlines(keepends=True)
    for count in range(len(lines)):
        path.write_bytes(b"".join(lines[:count]))
        assert load(name) == (good, "last good copy")


def test_release_2s_file_has_a_good_copy_once_it_has_been_read(name, path):
    good, trouble = load(name)
    assert (trouble, path.read_bytes()) == (None, (SECOND / path.name).read_bytes())
    path.write_text("?")
    assert load(name) == (good, "last good copy")


def test_damage_with_no_good_copy_is_told_too(name, path):
    path.write_text("")
    assert load(name)[1] == "fresh start"


@pytest.mark.parametrize(("text", "copy"), [("format = 99", "format = 99"), ("?", "format = 99")])
def test_what_a_newer_release_wrote_is_left_alone(name, path, text, copy):
    path.write_text(text)
    path.with_suffix(".last-good").write_text(copy)
    assert load(name)[1]
    with pytest.raises(NewerFormatError, match="has format 99"):
        change(name)
    assert (path.read_text(), path.with_suffix(".last-good").read_text()) == (text, copy)


def test_a_file_may_be_edited_by_hand_and_deleting_it_starts_afresh():
    change("settings")
    text = settings_file().read_text("utf-8").replace("0.125", "0.5")
    settings_file().write_text(text + "\n\n", "utf-16", newline="\r\n")
    assert (load("settings")[0]["volume"], load("settings")[1]) == (0.5, None)
    settings_file().unlink()
    assert (load("settings")[0]["volume"], load("settings")[1]) == (0.8, None)
