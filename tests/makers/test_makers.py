"""Each maker of assets still runs, as a draft, and writes what the game reads."""

from typing import get_args

import numpy as np
import pytest

from kluster3d.course.checks import check
from kluster3d.course.goals import solves
from kluster3d.course.laying.recipes import RECIPES
from kluster3d.files.drills import all_drills, read_drill
from kluster3d.files.opening import new_record
from kluster3d.files.puzzles import BANK_FILE, bank
from kluster3d.formats.drill import Task
from kluster3d.formats.puzzle import Puzzle
from kluster3d.look.hands import store
from kluster3d.look.panorama import panorama, read_panorama
from kluster3d.model.display import RoomName
from kluster3d.model.geometry import MM
from kluster3d.render.path_tracer import variant
from kluster3d.runtime.assets import asset_folder
from kluster3d.scan.network import answers_to
from kluster3d.tactics.odds import PLACES, Odds
from models.course.maker.__main__ import drill_text
from models.course.maker.__main__ import main as make_course
from models.dailies.maker.__main__ import main as make_dailies
from models.finder.maker.lessons import lesson
from models.finder.maker.paintings import painting
from models.hand.maker.__main__ import main as make_hand
from models.odds.maker.__main__ import main as make_odds
from models.odds.maker.learning import chances_of
from models.pouch.maker.__main__ import main as make_pouch
from models.puzzles.maker.__main__ import bank_line
from models.puzzles.maker.__main__ import main as make_puzzles
from models.rooms.maker.__main__ import main as make_rooms
from models.rooms.maker.catalogue import ROOMS
from models.rooms.maker.exposure import exposed, table_light, write_room
from models.rooms.maker.stage import WALL

MODELS = asset_folder("models")


def draft(maker, tmp_path, *arguments):
    folder = tmp_path / "draft"
    maker(["--draft", str(folder), *arguments])
    return folder


def file_names(folder):
    return sorted(path.name for path in folder.iterdir() if path.is_file())


def test_a_draft_of_the_hand_has_every_file_and_the_size_of_the_shipped_hand(tmp_path):
    folder = draft(make_hand, tmp_path)
    assert file_names(folder) == file_names(MODELS / "hand")
    for name in ("hand-2", "sleeve-2"):
        with np.load(folder / f"{name}.npz") as drafted:
            size = np.ptp(drafted["vertices"], axis=1)
        assert size == pytest.approx(np.ptp(store.read_solid(name).vertices, axis=0), abs=4 * MM)


def test_a_draft_of_the_pouch_has_the_shipped_grid_and_lies_on_the_table(tmp_path):
    folder = draft(make_pouch, tmp_path)
    assert file_names(folder) == file_names(MODELS / "pouch")
    for name in file_names(folder):
        cloth = np.load(folder / name)
        assert cloth.shape == np.load(MODELS / "pouch" / name).shape
        assert 0 < cloth[..., 2].min() < 3


def test_a_draft_of_the_bank_has_a_puzzle_that_its_solution_solves(tmp_path):
    folder = draft(make_puzzles, tmp_path)
    puzzle = Puzzle.model_validate_json((folder / BANK_FILE.name).read_text("utf-8"))
    assert solves(puzzle.solution, puzzle.goal, new_record(puzzle.scene))


def test_a_draft_of_the_course_lays_one_drill_anew_and_it_holds(tmp_path):
    (path,) = draft(make_course, tmp_path).iterdir()
    found = check(read_drill(path), new_record)
    assert (found.solved, found.naive_fails, found.false_claims) == (True, True, [])


def test_the_course_maker_has_a_recipe_for_each_drill_and_writes_it_as_it_is():
    drills = all_drills()[0]
    assert {path.stem for path in drills} == set(RECIPES)
    assert [path.stem for path, drill in drills.items() if drill_text(drill) != path.read_text("utf-8")] == []


def test_the_puzzle_maker_writes_the_shipped_bank_as_it_is():
    assert "".join(map(bank_line, bank().values())) == BANK_FILE.read_text("utf-8")


@pytest.mark.parametrize("name", get_args(RoomName))
def test_each_room_is_built_out_to_its_walls_and_has_lamps(name):
    stage = ROOMS[name].build()
    vertices = np.vstack([surface.vertices for surface in stage.surfaces])
    assert np.isfinite(vertices).all()
    assert np.ptp(vertices[:, :2], axis=0).min() >= 2 * WALL
    assert stage.lamps


def test_a_room_is_exposed_for_a_table_light_of_1_and_reads_back(tmp_path):
    light = panorama("cafe", sharp=False)
    write_room(tmp_path, "cafe", exposed(5 * light, cast=1))
    sharp = read_panorama(tmp_path / "cafe-sharp")
    soft = read_panorama(tmp_path / "cafe")
    assert np.median(abs(sharp / (light + 1e-6) - 1)) < 0.03
    assert len(soft) == len(sharp) // 2
    assert table_light(soft).mean() == pytest.approx(1, abs=0.03)


def test_a_draft_of_a_room_is_traced_and_is_bright_where_the_shipped_room_is(tmp_path):
    if variant() != "llvm_ad_rgb":
        pytest.skip("Mitsuba aborts with this machine's LLVM; DRJIT_LIBLLVM_PATH can name a newer one")
    folder = draft(make_rooms, tmp_path, "--room", "studio")
    drafted = read_panorama(folder / "studio").mean(axis=2)
    rows, columns = drafted.shape
    shipped = panorama("studio", sharp=False)
    reduced = shipped.reshape(rows, len(shipped) // rows, columns, -1).mean(axis=(1, 3))
    assert np.corrcoef(drafted.ravel(), reduced.ravel())[0, 1] > 0.9


def test_a_draft_of_the_odds_learns_from_one_game_and_gives_whole_chances(tmp_path):
    odds = Odds.load(draft(make_odds, tmp_path, "--workers", "1"))
    assert odds.steps.sum(axis=(0, 2)) == pytest.approx(np.ones(len(PLACES)))
    assert not np.allclose(odds.steps, chances_of([])), "the game was not counted"


def test_a_draft_of_the_daily_tables_has_one_whose_target_is_met(tmp_path):
    make_dailies(["--draft", str(tmp_path)])
    table = Task.model_validate_json((tmp_path / "dailies.jsonl").read_text("utf-8"))
    assert solves(table.solution, table.goal, new_record(table.scene))


def test_the_finders_lessons_put_a_stones_peak_where_the_painting_has_it():
    """Its training needs PyTorch, so no test runs that."""
    rng = np.random.default_rng(0)
    planes, right = lesson(*painting(rng), rng)
    is_stone = right[..., 1] > 0.8
    assert is_stone.any()
    assert (answers_to(planes).stone[is_stone] > 0.3).mean() > 0.9
