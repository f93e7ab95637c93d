import io
import shutil
import tracemalloc
import zipfile
from dataclasses import replace

import pytest
from full_disk import files_limited_to
from hypothesis import given
from hypothesis import strategies as st
from recordings import FIRST

from kluster3d.files.folders import games_folder
from kluster3d.files.game_saver import GameSaver, SavedElsewhere
from kluster3d.files.past_games import past_games
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.files.segments import MARK, segment, whole_segments
from kluster3d.model.errors import BadInputError, SaveError
from kluster3d.record.game_record import GameRecord

GAME = read_recording(FIRST / "game.kluster")


def after(turns):
    return GameRecord(GAME.setup, GAME.turns[:turns], GAME.tracks[:turns])


def ruled(record):
    return replace(record, turns=[*record.turns[:-1], replace(record.turns[-1], ruling="waived")])


def holds(path, record):
    return RecordingWriter().pack(read_recording(path)) == RecordingWriter().pack(record)


def saved(path, *records):
    saver = GameSaver(records[0], path)
    assert [saver.save(record) for record in records] == [[]] * len(records)
    return saver


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.kluster"


def contents(data):
    return [each.read() for each in whole_segments(io.BytesIO(data)) if each.seek(0) == 0]


CONTENTS = st.binary(min_size=1, max_size=30).filter(lambda content: MARK not in content)


@given(st.lists(CONTENTS, min_size=1, max_size=4), CONTENTS)
def test_a_segment_cut_at_any_byte_or_left_as_zeros_is_left_out(earlier, last):
    whole, added = b"".join(map(segment, earlier)), segment(last + b"!")
    for cut in range(len(added)):
        for torn in (added[:cut], added[:cut].ljust(len(added), b"\0")):
            assert contents(whole + torn) == earlier
    assert contents(whole + added) == [*earlier, last + b"!"]


def test_damage_at_any_byte_before_the_last_segment_is_not_taken_for_a_kill():
    earlier = segment(b"first") + segment(b"second")
    for at in range(len(earlier)):
        damaged = bytearray(earlier + segment(b"last"))
        damaged[at] ^= 1
        with pytest.raises(ValueError, match="fails its checksum"):
            contents(damaged)


@pytest.mark.parametrize("new", [after(3), ruled(after(2))], ids=["a turn", "a ruling"])
@pytest.mark.parametrize("stride", [499, pytest.param(1, marks=pytest.mark.slow)])
def test_a_kill_within_a_save_leaves_the_last_turn_and_the_game_goes_on(path, new, stride):
    saver = saved(path, after(1), after(2))
    before = path.read_bytes()
    saver.save(new)
    data = path.read_bytes()
    assert data.startswith(before) and holds(path, new)
    for cut in [*range(len(before), len(data), stride), len(data) - 1]:
        path.write_bytes(data[:cut])
        assert read_recording(path).turns == after(2).turns
    saved(path, read_recording(path), after(4))
    assert holds(path, GAME)


def test_a_changed_byte_in_an_earlier_turn_is_refused(path):
    saved(path, after(1), after(2), after(3))
    path.write_bytes(path.read_bytes().replace(b"kluster", b"klustre"))
    with pytest.raises(BadInputError, match=r"mine.kluster: .*damaged"):
        read_recording(path)


@pytest.mark.parametrize("room", [0, 7, 3000])
def test_after_a_full_disk_the_last_turn_opens_and_the_next_save_makes_up_for_it(path, room):
    saver = saved(path, after(1), after(2))
    with files_limited_to(path.stat().st_size + room):
        assert [type(news) for news in saver.save(after(3))] == [SaveError, SaveError]
    assert holds(path, after(2))
    assert saver.save(after(4)) == []
    assert (holds(path, GAME), [game.turns for game in past_games()]) == (True, [4])


def test_a_game_that_finds_no_room_to_close_still_opens(path):
    saver = saved(path, after(1), after(2))
    with files_limited_to(1000):
        saver.close()
    assert holds(path, after(2))
    assert not list(path.parent.glob("*.part"))


def test_a_save_neither_writes_nor_packs_an_old_turn(path):
    def added_at(turn):
        turns = [replace(GAME.turns[0]) for _ in range(turn)]
        record = GameRecord(GAME.setup, turns, GAME.tracks[:1] * turn)
        saver = saved(path, replace(record, turns=turns[:-1], tracks=record.tracks[:-1]))
        before = path.read_bytes()
        saver.save(replace(record, turns=[None] * (turn - 2) + turns[-2:]))  # to pack one would fail
        assert path.read_bytes().startswith(before)
        return path.stat().st_size - len(before)

    assert added_at(300) - added_at(3) == len("300") - len("3")


def test_listing_a_game_that_was_never_closed_does_not_load_it():
    saved(None, GameRecord(GAME.setup, GAME.turns[1:2] * 100, GAME.tracks[1:2] * 100), after(1))
    (game,) = past_games()
    tracemalloc.start()
    assert list(past_games()) == [game]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < game.path.stat().st_size / 4


def test_saving_nothing_new_writes_nothing(path):
    saver = saved(path, after(2))
    before = path.read_bytes()
    saver.save(after(2))
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "last",
    [ruled(after(3)), after(1), replace(ruled(after(2)), setup=replace(GAME.setup, cord_length=0.9001))],
    ids=["a ruling", "fewer turns", "another set-up"],
)
def test_the_file_holds_the_last_record_saved(path, last):
    saved(path, after(1), after(3), last)
    assert holds(path, last)


def test_a_closed_game_is_one_plain_zip_and_keeps_the_time_of_its_last_turn(path):
    saver = saved(path, after(0), after(1), after(2), ruled(after(2)))
    paths = [path, *games_folder().glob("*.kluster")]
    times = [each.stat().st_mtime_ns for each in paths]
    saver.close()
    assert [each.read_bytes() for each in paths] == [RecordingWriter().pack(ruled(after(2)))] * 2
    assert [each.stat().st_mtime_ns for each in paths] == times
    with zipfile.ZipFile(path) as archive:
        assert archive.testzip() is None


def test_a_file_that_is_deleted_during_the_game_is_written_whole_again(path):
    saver = saved(path, after(1))
    path.unlink()
    assert (saver.save(after(2)), holds(path, after(2))) == ([], True)


def test_of_two_copies_the_one_that_finds_its_file_changed_moves(path):
    first, second = saved(path, after(1)), saved(path, after(1), ruled(after(2)))
    assert SavedElsewhere(moved := path.with_stem("mine-2")) in first.save(after(3))
    assert second.save(ruled(after(2))) == []
    assert (holds(moved, after(3)), holds(path, ruled(after(2)))) == (True, True)


def test_closing_leaves_alone_a_file_that_another_copy_has_taken_over(path):
    first = saved(path, after(1))
    saved(path, after(1), after(2))
    first.close()
    assert holds(path, after(2))


@pytest.mark.parametrize("closed", [True, False])
def test_a_resumed_game_goes_on_in_its_earlier_entry(path, closed):
    saved(None, ruled(after(2)))  # as long, and another game
    saver = saved(path, after(1), after(2))
    if closed:
        saver.close()
    saved(path, read_recording(path), after(3))
    assert sorted(game.turns for game in past_games()) == [2, 3]
    assert any(holds(game.path, ruled(after(2))) for game in past_games())


def test_a_game_that_goes_on_from_the_past_games_goes_on_in_the_players_own_file_too(path):
    saved(path, after(1), after(2)).close()
    (entry,) = past_games()
    saved(entry.path, read_recording(entry.path), after(3)).close()
    assert holds(path, after(3))
    assert [game.turns for game in past_games()] == [3]


@pytest.mark.parametrize("fate", ["deleted", "read-only", "another game"])
def test_an_own_file_that_is_no_longer_that_games_is_left_alone(path, fate):
    saved(path, after(1), after(2)).close()
    (entry,) = past_games()
    if fate == "deleted":
        path.unlink()
    elif fate == "read-only":
        path.chmod(0o444)
    else:
        RecordingWriter().save(ruled(after(2)), path)
    before = {file: file.read_bytes() for file in path.parent.glob("*.kluster")}
    saved(entry.path, read_recording(entry.path), after(3)).close()
    assert {file: file.read_bytes() for file in path.parent.glob("*.kluster")} == before


def test_an_entry_that_release_1_wrote_is_found_too(path):
    games_folder().mkdir(parents=True)
    for copy in (path, games_folder() / "old.kluster"):
        shutil.copyfile(FIRST / "game.kluster", copy)
    saved(path, read_recording(path))
    assert [game.path.name for game in past_games()] == ["old.kluster"]
