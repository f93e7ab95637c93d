"""From a photograph or an empty loop, through the editor, to advice, a game, a drill or paper."""

import numpy as np
import pytest
from desk import Desk
from painted_tables import CORD_LENGTH_MM, CORD_MM, LYING_MM, SHEET_MM, painted, pixels_of

from kluster3d.app import routes
from kluster3d.app.input.state import LEFT_BUTTON, RIGHT_BUTTON, Change, Moved
from kluster3d.app.screens.own_table.editor import EditorScreen
from kluster3d.engine.queries import ReadScene
from kluster3d.files.drills import shipped_path
from kluster3d.files.folders import data_folder, photos_folder
from kluster3d.files.settings import load_settings, store_settings


@pytest.fixture
def desk():
    desk = Desk()
    desk.click("Practice")
    desk.click("Your own table")
    return desk


def pixel(desk, at_mm):
    return tuple(desk.screen.view.points(at_mm) * desk.shell.ui.scale)


def click(desk, at_mm, button=LEFT_BUTTON):
    desk.send(Change(button, 1, pixel(desk, at_mm)), Change(button, 0, pixel(desk, at_mm)))


def drag(desk, *path_mm):
    pixels = [pixel(desk, at_mm) for at_mm in path_mm]
    desk.send(Change(LEFT_BUTTON, 1, pixels[0]))
    for one in pixels:
        desk.shell.input.waiting.append(Moved(one))
        desk.frame()
    desk.send(Change(LEFT_BUTTON, 0, pixels[-1]))


def open_picture(desk, folder, picture):
    picture.save(folder / "table.jpg")
    desk.shell.browsed_folder = folder
    desk.click("Open a photograph")
    desk.click("table.jpg")


def spots(desk):
    return np.array([stone.at_mm for stone in desk.screen.edits.tracing.stones])


def set_up_by_hand(desk):
    desk.click("Set up by hand")
    for at_mm in LYING_MM:
        click(desk, at_mm)
    desk.click("It is right")


def test_a_photograph_is_corrected_analysed_and_played_on(desk, tmp_path):
    open_picture(desk, tmp_path, painted(25))
    assert "scale is from a sheet of A4" in desk.words
    click(desk, LYING_MM[0], RIGHT_BUTTON)
    drag(desk, LYING_MM[1], (-30, 75))
    desk.click("Standing")
    desk.click("Analyse")
    desk.until(lambda: "chance of winning" in desk.words)
    assert "ways that the unknown poles could lie" in desk.words
    assert np.linalg.norm(spots(desk) - desk.screen.counsel.stone.at_mm, axis=1).min() > 45
    desk.click("Play on")
    desk.wait(0.5)
    record = desk.screen.table.record
    stances = {tuple(np.round(stone.at_mm, -1)): stone.stance for stone in record.setup.scene.stones}
    assert (len(stances), stances[-30, 70 if (-30, 70) in stances else 80]) == (5, "edge")
    assert list(map(len, record.end.tally.hands)) == [10, 9]


def test_advice_goes_when_the_position_changes_and_undo_brings_both_back(desk):
    set_up_by_hand(desk)
    desk.click("Analyse")
    desk.until(lambda: desk.screen.counsel)
    click(desk, (70, -70))
    assert (len(spots(desk)), desk.screen.counsel) == (6, None)
    desk.click("Undo")
    assert (len(spots(desk)), "chance of winning" in desk.words) == (5, True)


def test_the_ruler_measures_from_middle_to_middle(desk):
    set_up_by_hand(desk)
    desk.click("Ruler")
    drag(desk, (-66, 44), (61, 27))
    assert "135 mm" in desk.words


def test_a_stone_outside_the_loop_is_told_of_until_the_cord_is_pulled_round_it(desk):
    desk.click("Set up by hand")
    click(desk, (150, 0))
    assert ("outside the loop" in desk.words, "Analyse" in desk.words) == (True, False)
    desk.click("Cord")
    drag(desk, (143, 0), (175, 0))
    assert "Analyse" in desk.words


def test_a_picture_with_no_sheet_gets_the_reason_and_is_traced_by_hand_to_the_cords_scale(tmp_path):
    store_settings(cord_length_mm=CORD_LENGTH_MM)
    desk = Desk()
    desk.open(routes.MenuRoute.OWN_TABLE)
    open_picture(desk, tmp_path, painted(has_sheet=False))
    assert "No sheet of A4 paper was found." in desk.words
    on_table = desk.screen.photo.reading.perspective.on_table
    desk.click("Stones")
    for at_mm in on_table(pixels_of(LYING_MM[:2])):
        click(desk, at_mm)
    desk.click("Cord")
    drag(desk, *on_table(pixels_of(CORD_MM)))
    assert np.diff(spots(desk), axis=0)[0] == pytest.approx((70, 35), abs=1)


def test_clicking_the_sheets_corners_has_the_picture_read_again(desk, tmp_path):
    open_picture(desk, tmp_path, painted(30, has_sheet=False))
    for at_mm in desk.screen.photo.reading.perspective.on_table(pixels_of(SHEET_MM, 30)):
        click(desk, at_mm)
    assert len(spots(desk)) == 6


def test_a_position_is_kept_with_its_hands_as_a_scene_a_drill_and_a_pdf(desk, run):
    set_up_by_hand(desk)
    desk.click("In hand: 10 + 9  ·  To move: You")
    desk.click("3")
    desk.click("Player 2", -1)
    desk.press("escape")
    for way in ("As a position", "As a drill", "As a PDF to print at true size"):
        desk.click("Keep")
        desk.type("Friday: 2/3")
        desk.click(way)
    assert (photos_folder() / "Friday- 2-3.pdf").read_bytes().startswith(b"%PDF")
    status, said, _ = run(f"practice '{data_folder() / 'drills' / 'Friday- 2-3.toml'}' --verify")
    assert (status, "holds" in said, "Friday: 2/3" in said) == (0, True, True)
    desk.shell.router.go_home()
    desk.open(routes.SandboxRoute(ReadScene(data_folder() / "scenes" / "Friday- 2-3.toml")))
    assert isinstance(desk.screen, EditorScreen)  # The sandbox would show the poles.
    assert "In hand: 7 + 6 + 6  ·  To move: Player 2" in desk.words
    assert spots(desk) == pytest.approx(np.array(LYING_MM), abs=1)


def test_leaving_the_editor_loses_nothing(desk):
    set_up_by_hand(desk)
    desk.press("escape")
    desk.click("Go on with the last one")
    assert len(spots(desk)) == 5


def test_the_guide_measures_a_set_which_games_and_drills_then_use_and_name():
    desk = Desk()
    desk.open(routes.MenuRoute.MY_SET)
    desk.type("85")
    desk.click("Next")
    assert "1/3" in desk.words
    desk.shell.router.go_home()
    desk.open(routes.MenuRoute.MY_SET)
    for texts in (["850 mm"], ["34", "35,0", "37"], ["70"]):
        for text in texts:
            desk.type(text)
            desk.press("tab")
        desk.click("Next")
    desk.until(lambda: "Use my set" in desk.words)
    assert "trust the advice on standing stones less" in desk.words
    desk.click("Use my set")
    assert "42 mm, or 2½ fingers" in desk.words
    assert "From a standing one: 80 mm" in desk.words  # beyond the 70 mm from which it was seen to fall
    settings = load_settings()[0]
    assert (settings.remanence_t, settings.cord_length_mm) == (pytest.approx(0.195, abs=0.005), 850)

    desk.shell.router.go_home()
    desk.wait()
    desk.click("New game")
    desk.click("Start")
    scene = desk.screen.table.record.setup.scene
    assert (scene.set.remanence_t, scene.cord.length_mm, "With your set" in desk.words) == (
        settings.remanence_t,
        850,
        True,
    )

    desk.shell.notice = None
    desk.open(routes.DrillRoute(shipped_path("pole-by-feel")))
    assert (desk.screen.table.record.setup.scene.set.remanence_t, "With your set" in desk.words) == (
        settings.remanence_t,
        True,
    )
    desk.shell.change_settings(own_set=False)
    desk.open(routes.DrillRoute(shipped_path("pole-by-feel")))
    assert desk.screen.table.record.setup.scene.set.remanence_t is None
