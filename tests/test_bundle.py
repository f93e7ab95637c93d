"""A bundle carries the licence of every library that its wheels embed."""

import sys
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path, PurePath

import pytest
from packaging.requirements import Requirement

BUNDLE = Path(__file__).parents[1] / ".ci" / "bundle"


@pytest.fixture
def build(monkeypatch):
    monkeypatch.syspath_prepend(BUNDLE)
    return import_module("build")


def wheels_needed_by(name):
    requirements = map(Requirement, distribution(name).requires or ())
    for requirement in requirements:
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield distribution(requirement.name)
            yield from wheels_needed_by(requirement.name)


@pytest.mark.skipif(sys.platform == "darwin", reason="there is no bundle for it")
def test_every_shared_library_that_a_bundle_keeps_is_listed(build):
    files = [
        file
        for wheel in wheels_needed_by("kluster3d")
        for file in wheel.files
        if ".so" in file.name or file.suffix.lower() == ".dll"
    ]
    kept = [
        file
        for file in files
        if not any(
            part.match(unused) for part in (file, *file.parents) for unused in build.UNUSED_IN_PACKAGES
        )
    ]
    found = {row.name for row in build.embedded.LIBRARIES for file in kept if row.has_file(file.name)}
    assert found >= {"x264", "x265", "FFmpeg", "OpenAL Soft", "Cg"}
    assert build.embedded.unlisted([*kept, PurePath("libnew-1a2b.so.3")]) == ["libnew-1a2b.so.3"]


def test_the_index_names_each_licence_and_a_missing_one_stops_the_build(build, tmp_path):
    (tmp_path / "libCg.so").touch()
    for library in build.embedded.LIBRARIES:
        (tmp_path / library.folder).mkdir(exist_ok=True)
        (tmp_path / library.folder / "COPYING").touch()
    assert "GnuTLS\n    LGPL-2.1-or-later, in the folder gnutls\n" in build.embedded.index(tmp_path, tmp_path)
    (tmp_path / "cg" / "COPYING").unlink()
    with pytest.raises(FileNotFoundError, match="The licence of Cg"):
        build.embedded.index(tmp_path, tmp_path)
