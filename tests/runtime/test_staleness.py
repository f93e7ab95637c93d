import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

import kluster3d
from kluster3d.runtime.staleness import code_behind

PACKAGE = Path(kluster3d.__file__).parent
MAKERS = {
    "oak": "look/table/surfaces.py",
    "stones": "stones/generators/__init__.py",
    "magnets": "physics/magnets.py",
    "chains": "studio/simulated/chain_search.py",
}


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def test_the_code_behind_each_module_is_what_a_real_parser_finds():
    graph = grimp.build_graph("kluster3d", include_external_packages=True, cache_dir=None)
    for file in PACKAGE.rglob("*.py"):
        expected = graph.find_upstream_modules(module_name(file)) - sys.stdlib_module_names
        code = code_behind(file)
        assert expected <= {*map(module_name, code.files), *code.libraries}, file


def checksums(folder):
    """Return the checksum of each maker in a copy of the package, as a new process finds it."""
    script = (
        "import sys; from kluster3d.runtime.staleness import code_checksum;"
        "print(*map(code_checksum, sys.argv[1:]))"
    )
    files = [folder / "kluster3d" / file for file in MAKERS.values()]
    printed = subprocess.check_output([sys.executable, "-c", script, *files], cwd=folder, text=True)
    return dict(zip(MAKERS, printed.split(), strict=True))


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(PACKAGE, folder / "kluster3d", ignore=shutil.ignore_patterns("__pycache__"))
    return folder


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("kluster3d/look/table/oak.py", {"oak"}),
        ("kluster3d/physics/simd.py", {"magnets", "chains"}),
        ("kluster3d/stones/generators/sphere.npz", {"stones", "chains"}),
        ("kluster3d/formats/brand.py", set()),
        ("numba.py", {"stones", "magnets", "chains"}),  # This stands for another copy of the library.
    ],
)
def test_an_edit_makes_stale_what_depends_on_it_and_nothing_else(copy, edited, stale):
    before = checksums(copy)
    with (copy / edited).open("ab") as file:
        file.write(b"\n")
    after = checksums(copy)
    assert {maker for maker in MAKERS if before[maker] != after[maker]} == stale
