import pytest
from desk import Desk

from kluster3d.app.gui import clipboard, theme
from kluster3d.app.gui.painter import RoundedRect
from kluster3d.app.input.state import LEFT_BUTTON, Change, Moved, Repeated, Typed
from kluster3d.app.screens.menus.learners import NewLearner
from kluster3d.formats.scene import LONGEST_NAME


@pytest.fixture
def copied(monkeypatch):
    """Stands in for the system's clipboard, which the tests of the real window use."""
    held = [""]
    monkeypatch.setattr(clipboard.copykitten, "copy", held.append)
    monkeypatch.setattr(clipboard.copykitten, "paste", lambda: held[-1])
    return held


@pytest.fixture
def desk(copied):
    desk = Desk((880, 700))
    desk.shell.router.push(NewLearner(desk.shell))
    desk.wait()
    return desk


def strike(desk, *chords):
    for chord in chords:
        keys = chord.split("+")
        desk.send(*(Change(key, 1) for key in keys), *(Change(key, 0) for key in reversed(keys)))


def name(desk):
    return desk.screen._name


def caret(desk):
    boxes = [item for item in desk.shell.ui.items if isinstance(item, RoundedRect)]
    (left,) = [box.pixels[0] for box in boxes if box.fill == theme.ORANGE and box.pixels[2] == 2]
    return left + 1


@pytest.mark.parametrize(
    ("chords", "result"),
    [
        ("arrow_left arrow_left", "Marxie"),
        ("home", "xMarie"),
        ("home arrow_right delete", "Mxrie"),
        ("home end", "Mariex"),
        ("shift+arrow_left shift+arrow_left", "Marx"),
        ("shift+arrow_left shift+arrow_left arrow_left", "Marxie"),
        ("arrow_left shift+home", "xe"),
        ("home arrow_right shift+end", "Mx"),
        ("control+a", "x"),
        ("control+a arrow_right", "Mariex"),
        ("shift+arrow_left control+x home control+v", "exMari"),
        ("control+a control+c end control+v", "MarieMariex"),
        ("control+x control+v", "Mariex"),
    ],
)
def test_the_keys_move_the_caret_select_cut_copy_and_paste(desk, chords, result):
    desk.type("Marie")
    strike(desk, *chords.split())
    desk.type("x")
    assert name(desk) == result


def test_a_held_key_repeats_and_a_letter_keeps_its_marks(desk):
    desk.type("Zoe\u0308e\u0301")
    desk.send(Change("arrow_left", 1), Repeated("arrow_left"), Change("arrow_left", 0))
    strike(desk, "delete")
    desk.type("\b")
    assert name(desk) == "Ze\u0301"


def test_a_shortcut_types_nothing_but_altgr_does(desk):
    desk.send(Change("control", 1), Typed("k"), Change("alt", 1), Typed("ł"))
    assert name(desk) == "ł"


@pytest.mark.parametrize(
    ("pasted", "result"),
    [
        ("{0} %s <b>\\n", "{0} %s <b>\\n"),
        (" Ann\r\n\tLee\x1b\x00\n", "Ann Lee"),
        ("a" * 1_000_000, "a" * LONGEST_NAME),
        ("a" * (LONGEST_NAME - 1) + "e\u0301", "a" * (LONGEST_NAME - 1)),
    ],
    ids=["markup", "control characters", "too long", "half a letter"],
)
def test_pasted_text_becomes_one_plain_line_that_fits(desk, copied, pasted, result):
    copied.append(pasted)
    strike(desk, "control+v")
    assert name(desk) == result


def test_a_cut_that_the_clipboard_refuses_loses_nothing(desk, monkeypatch):
    def refuse(_):
        raise clipboard.copykitten.CopykittenError("it is held by another program")

    monkeypatch.setattr(clipboard.copykitten, "copy", refuse)
    desk.type("Marie")
    strike(desk, "control+a", "control+x")
    assert name(desk) == "Marie"


def test_the_mouse_sets_the_caret_drags_a_selection_and_selects_all_by_a_double_click(desk):
    spots = []
    for letter in "Marie":
        desk.type(letter)
        (line,) = [line for line in desk.lines if line.text == name(desk)]
        spots.append((caret(desk), line.pixels[1] + 5))
    desk.click_at(spots[1])
    assert caret(desk) == spots[1][0]
    desk.wait(1)
    desk.send(Change(LEFT_BUTTON, 1, spots[3]), Moved(spots[0]))
    desk.send(Change(LEFT_BUTTON, 0, spots[0]), Typed("o"))
    assert name(desk) == "Moe"
    desk.wait(1)
    desk.click_at(spots[0])
    desk.click_at(spots[0])
    desk.type("Bo")
    assert name(desk) == "Bo"


def test_a_long_name_scrolls_to_keep_the_caret_in_its_field(desk):
    desk.screen.close()
    desk.wait()
    desk.click("New game")
    desk.click("Name")
    desk.type("W" * LONGEST_NAME)
    (line,) = [line for line in desk.lines if line.text == "W" * LONGEST_NAME and not line.bold]
    assert line.skipped > 0
    assert caret(desk) == pytest.approx(line.pixels[0] + line.pixels[2], abs=2)
    strike(desk, "home")
    assert caret(desk) == pytest.approx(line.pixels[0], abs=2)


def test_what_is_typed_just_before_tab_stays_in_its_field(desk):
    desk.send(Typed("A"), Change("tab", 1), Change("tab", 0))
    assert name(desk) == "A"
