import os

import pytest
from full_disk import files_limited_to
from hypothesis import example, given
from hypothesis import strategies as st

from kluster3d.files.disk import append_durably, decoded, remove_stale_partials, write_atomically
from kluster3d.model.errors import SaveError


def test_sweeping_spares_a_young_half_written_file_and_all_that_are_not_ours(tmp_path):
    old, young, other = (
        tmp_path / name for name in (".kluster3d-0000000a.part", ".kluster3d-0000000b.part", "a.part")
    )
    for path in (old, young, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    remove_stale_partials(tmp_path)
    assert [path.exists() for path in (old, young, other)] == [False, True, True]


def test_writing_through_a_link_changes_its_target_and_keeps_the_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (target.read_bytes(), link.is_symlink()) == (b"new", True)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
)
@given(st.text(st.characters(exclude_categories=("Cc", "Cs"))), st.sampled_from(["\n", "\r\n", "\r"]))
@example("ÉÈÊ", "\n")  # statistical detectors misread these
@example("“A” €5", "\n")
@example("coding: latin-1 ½", "\n")
def test_unicode_text_is_never_misread(encoding, words, line_end):
    assert decoded(f"# {words}{line_end}".encode(encoding)) == f"# {words}\n"


def test_an_addition_that_finds_no_room_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "journal"
    path.write_bytes(b"old")
    with files_limited_to(100), pytest.raises(SaveError, match="File too large"):
        append_durably(path, bytes(200))
    assert path.read_bytes() == b"old"
