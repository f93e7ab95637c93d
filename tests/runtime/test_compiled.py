"""One small kernel is compiled for real, in a cache of its own."""

import pytest
from full_disk import files_limited_to

from kluster3d.runtime.compiled import compiled


@pytest.fixture
def shelf(empty_cache):
    return empty_cache / "kernels"


def start(value=3):
    """Call a kernel as a new process would. Return its result, and whether its code came off the disk."""

    @compiled
    def triple(x):
        return 3 * x

    return triple(value), bool(triple.stats.cache_hits)


def test_damaged_machine_code_is_compiled_again_and_never_loaded(shelf):
    assert [start(), start()] == [(9, False), (9, True)]
    (path,) = shelf.iterdir()
    data = path.read_bytes()
    path.write_bytes(data[:200] + bytes([data[200] ^ 1]) + data[201:])
    assert [start(), start()] == [(9, False), (9, True)]


def test_on_a_full_disk_the_kernel_still_runs_and_is_kept_once_there_is_room(shelf):
    with files_limited_to(1000):
        cramped = [start(), start()]
    assert [*cramped, start(), start()] == [(9, False), (9, False), (9, False), (9, True)]


def test_each_type_of_argument_has_its_own_code(shelf):
    assert [start(3), start(0.5), start(3), start(0.5)] == [(9, False), (1.5, False), (9, True), (1.5, True)]
