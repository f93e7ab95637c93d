import json
import os
import subprocess
import sys

import numpy as np
import pytest
from full_disk import files_limited_to

from kluster3d.runtime import cache
from kluster3d.runtime.cache import Cache

DAMAGE = {
    "empty": lambda data: b"",
    "four zeros": lambda data: bytes(4),
    "all zeros": lambda data: bytes(len(data)),
    "garbage": lambda data: b"not an archive" * 50,
    "cut short": lambda data: data[: len(data) // 2],
    "one bit": lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
    "renamed array": lambda data: data.replace(b"numbers", b"numbery"),
}


class Maker:
    def __init__(self):
        self.calls = 0

    def __call__(self):
        self.calls += 1
        return {"numbers": np.arange(100.0)}


@pytest.fixture
def shelf(empty_cache):
    return empty_cache / "stones"


def numbers(name, make):
    return Cache("stones", __file__).arrays(name, make)["numbers"].tolist()


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_made_again_once(shelf, how):
    make = Maker()
    numbers("a", make)
    (path,) = shelf.iterdir()
    path.write_bytes(DAMAGE[how](path.read_bytes()))
    assert numbers("a", make) == numbers("a", make) == list(range(100))
    assert make.calls == 2


def test_a_file_under_anothers_name_is_not_believed(shelf):
    numbers("a", lambda: {"numbers": np.zeros(1)})
    (path,) = shelf.iterdir()
    path.rename(path.with_name("b" + path.name[1:]))
    assert numbers("b", Maker()) == list(range(100))


def test_what_other_code_made_is_not_used(shelf):
    make = Maker()
    numbers("a", make)
    Cache("stones", cache.__file__).arrays("a", make)
    assert make.calls == 2


def test_a_cache_that_cannot_be_written_only_costs_time(empty_cache):
    empty_cache.parent.write_text("a file where the folder should be")
    make = Maker()
    assert numbers("a", make) == numbers("a", make) == list(range(100))
    assert make.calls == 2


def test_a_file_that_can_be_neither_read_nor_replaced_only_costs_time(shelf):
    make = Maker()
    numbers("a", make)
    (path,) = shelf.iterdir()
    path.unlink()
    path.mkdir()  # Permissions would not stop root.
    assert numbers("a", make) == numbers("a", make) == list(range(100))
    assert make.calls == 3


def test_what_has_gone_unused_for_longest_makes_room_on_its_own_shelf_alone(empty_cache, shelf, monkeypatch):
    make = Maker()
    Cache("materials", __file__).arrays("oak", make)
    for name in "abcd":
        numbers(name, make)
    for age, path in enumerate(sorted(empty_cache.glob("*/*"))):
        os.utime(path, (age, age))
    numbers("a", make)
    monkeypatch.setitem(cache.ROOM_BYTES, "stones", 2 * path.stat().st_size)
    monkeypatch.setattr(cache, "_WRITES_BETWEEN_TRIMS", 1)
    numbers("e", make)
    assert sorted(path.name[0] for path in empty_cache.glob("*/*")) == list("adeo")


def doctors_finding():
    command = [sys.executable, "-m", "kluster3d.diagnostics.checks", "cache"]
    return json.loads(subprocess.check_output(command))[:2]


def test_doctor_tells_of_damage_and_of_a_full_disk(empty_cache, shelf):
    numbers("a", Maker())
    (path,) = shelf.iterdir()
    path.write_bytes(DAMAGE["one bit"](path.read_bytes()))
    with files_limited_to(0):
        state, detail = doctors_finding()
    assert state == "note"
    assert "cannot write" in detail
    assert doctors_finding() == ["note", "removed 1 damaged file(s)"]
    assert doctors_finding() == ["ok", os.fspath(empty_cache)]
