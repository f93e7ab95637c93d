"""Later versions are made up here, to show that a format can change and its old files still open."""

import json
from typing import Literal

import pytest
from recordings import FIRST, rewritten

from kluster3d.api import journal
from kluster3d.files import archive, recording_conversions
from kluster3d.files.folders import games_folder
from kluster3d.files.past_games import past_games
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.files.toml_models import parse
from kluster3d.formats.scene import Section
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import Format
from kluster3d.model.errors import BadInputError, NewerFormatError


class Table(Section):
    format: Literal[3] = 3
    top: Literal["oak", "felt"] = "oak"
    width_mm: float


class Room(Section):
    format: Literal[1] = 1
    table: Table


def renaming(old, new):
    return lambda data: {new if key == old else key: value for key, value in data.items()}


def in_millimetres(data):
    return renaming("width_cm", "width_mm")(data) | {"width_mm": data["width_cm"] * 10}


TABLE = TomlFormat(Table, {1: renaming("surface", "top"), 2: in_millimetres})
ROOM = TomlFormat(Room, {}, inner={"table": TABLE})


@pytest.mark.parametrize(
    "text",
    [
        "surface = 'felt'\nwidth_cm = 9",
        "Format = '1'\nSURFACE = ' Felt'\nwidth_cm = 9",
        "format = 2\ntop = 'felt'\nwidth_cm = 9",
        "format = 3\ntop = 'felt'\nwidth_mm = 90",
    ],
)
def test_a_file_of_any_version_reads_the_same_alone_and_within_another(text):
    expected = {"format": 3, "top": "felt", "width_mm": 90}
    assert parse(text, TABLE).model_dump() == expected
    assert parse(f"[table]\n{text}", ROOM).table.model_dump() == expected


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("format = 4\nlegs = 3", NewerFormatError, "has format 4, and this kluster3d reads up to 3; upgrade"),
        ("format = 0\nwidth_mm = 90", BadInputError, "format: should be 3, not 0"),
        ("format = [1]\nwidth_mm = 90", BadInputError, "format: should be 3"),
        ("format = 2", BadInputError, "does not follow format 2 .*width_cm"),
    ],
)
def test_a_file_that_cannot_be_migrated_is_refused_with_the_cause(text, error, message):
    with pytest.raises(error, match=message):
        parse(text, TABLE)


def test_a_version_cannot_be_raised_without_its_migration():
    with pytest.raises(ValueError, match="version 3 needs"):
        TomlFormat(Table, {2: in_millimetres})


def test_each_member_of_a_recording_is_migrated_before_it_is_checked(monkeypatch):
    def from_2(member):
        seen.update(member.keys() - {"last_turn"})
        return {kind: data and renaming("finish", "end")(data) for kind, data in member.items()}

    seen, path, record = set(), games_folder() / "old.kluster", read_recording(FIRST / "game.kluster")
    path.parent.mkdir(parents=True)
    RecordingWriter().save(record, path)
    path.write_bytes(rewritten(path, "turns/0004.json", lambda data: data.replace(b'"end"', b'"finish"')))
    assert list(past_games()) == []
    later = Format(3, {**archive.RECORDING.migrations, 2: from_2})
    monkeypatch.setattr(archive, "RECORDING", later)
    monkeypatch.setattr(recording_conversions, "RECORDING", later)
    assert (read_recording(path).turns, seen) == (record.turns, {"manifest", "stone", "turn", "track"})
    assert [game.turns for game in past_games()] == [4]
    RecordingWriter().save(record, path)
    seen.clear()
    assert (read_recording(path).turns, seen) == (record.turns, set())


def test_an_older_journal_is_only_added_to_and_each_line_is_migrated_once(monkeypatch, tmp_path):
    def from_2(line):
        if "result" not in line:
            return line
        return {"result": line["result"] | {"turns": line["result"]["turns"] + 1}}

    path, text = tmp_path / "journal.jsonl", (FIRST / "journal.jsonl").read_text()
    path.write_text(text)
    study = journal.JOURNAL.upgraded({"study": json.loads(text.split("\n")[0])["study"]}, 1)["study"]
    monkeypatch.setattr(journal, "JOURNAL", Format(3, {**journal.JOURNAL.migrations, 2: from_2}))
    notes = journal.Journal(path, study, 1)
    assert path.read_text() == text
    notes.add(notes.results[0])
    assert path.read_text().startswith(text)
    assert [result.turns for result in journal.Journal(path, study, 1).results] == [23, 23]
