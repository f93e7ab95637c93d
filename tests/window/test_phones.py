"""Two phones in a real browser play against the installed program's window."""

import subprocess

import numpy as np
import pytest
import zxingcpp
from browser_phones import SIDEWAYS, UPRIGHT, BrowserPhone, chromium
from playwright.sync_api import expect
from xdriver import INSTALLED, Driver

from kluster3d.files.recordings import read_recording
from kluster3d.model.geometry import MM, tilt_deg

SCENE = """
set = { generator = 3 }
cord = { length_mm = 900 }
game = { players = ["Ada", "<b>Bo</b>"], hands = [[2, 3], [4, 5]], grip = "real" }
"""


@pytest.fixture
def program(start_x, tmp_path):
    (tmp_path / "short.toml").write_text(SCENE)
    flags = ["--phones", "--listen", "127.0.0.1", "--quality", "low", "--size", "1280x720"]
    command = [INSTALLED, "play", "short.toml", "--record", "short.kluster", *flags]
    environment = start_x()
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as started:
        yield started, environment
        started.kill()


def codes_on(driver):
    return [code.text for code in zxingcpp.read_barcodes(driver.screen().astype(np.uint8))]


def set_down(phone, right, down, words=("Hold to lower", "It touches")):
    phone.aim(right, down)
    phone.shows(words[0])
    phone.lower()
    phone.shows(words[1])
    phone.lift(1)


def test_two_phones_play_a_whole_game_upright_and_sideways(program, tmp_path):
    url = program[0].stdout.readline().strip()
    driver = Driver(*program)
    assert driver.until(lambda: codes_on(driver)) == [url]
    with chromium() as browser:
        ada = BrowserPhone(browser, url, UPRIGHT)
        ada.tap("Play as Ada")
        bo = BrowserPhone(browser, url, SIDEWAYS, "da-DK")
        bo.tap("Spil som <b>Bo</b>")

        # Ada pulls the cord out, stands her biggest stone, and steers it while her thumb lowers it.
        bo.tap("Sikker")
        ada.tap("Cord")
        ada.touch(0, ada.point_in("board", 0, -16 + 168))
        ada.touch(0, ada.point_in("board", 0, -16 + 185))
        ada.lift(0)
        ada.page.locator("#stones button").last.tap()
        ada.tap("Stand")
        ada.aim(-90, 0)
        ada.shows("Hold to lower")
        ada.lower()
        ada.shows("It touches")
        ada.touch(0, ada.point_in("board"))
        ada.touch(0, ada.point_in("board", -20, 0))
        ada.lift(0)
        ada.page.wait_for_timeout(700)
        ada.lift(1)
        bo.shows("Rigtigt! +1")

        # Bo's page is loaded again while his stone is down, which lifts it and costs him nothing.
        bo.shows("Din tur")
        bo.aim(-60, 0)
        bo.lower()
        bo.shows("Den rører")
        bo.page.reload()
        bo.lift(1)
        bo.shows("Hold for at sænke")
        ada.shows("<b>Bo</b> is playing.")
        ada.tap("Snap!")
        set_down(bo, -60, 0, ("Hold for at sænke", "Den rører"))
        ada.shows("Wrong −1")

        ada.shows("Your turn")
        set_down(ada, 0, -90)
        ada.shows("Ada wins!")
        bo.shows("Bedste gætter: <b>Bo</b>")
        assert (ada.errors, bo.errors) == ([], [])
    assert driver.kill() == ""

    record = read_recording(tmp_path / "short.kluster")
    assert [[(event.kind, event.player) for event in turn.events] for turn in record.turns] == [
        [("placed", 0)],
        [("placed", 1)],
        [("placed", 0), ("won", 0)],
    ]
    first, second, third = (record.end.layout.stones[turn.placed] for turn in record.turns)
    assert record.turns[0].placed == max((2, 3), key=lambda stone: record.setup.stones[stone].shape.volume)
    assert tilt_deg(first.orientation) > 70
    # Bo sits opposite, so his left is Ada's right.
    assert (first.position[0] < -75 * MM, second.position[0] > 40 * MM, third.position[1] > 60 * MM) == (
        True,
    ) * 3
    assert np.min(record.end.layout.cord, axis=0)[1] < -150 * MM


def test_a_tap_counts_straight_after_a_quick_drag(program):
    url = program[0].stdout.readline().strip()
    with chromium() as browser:
        ada = BrowserPhone(browser, url)
        ada.tap("Play as Ada")
        ada.shows("Your turn")
        cord = ada.page.locator("#cord")
        for _ in range(3):
            ada.flick("board")
            cord.tap()
            expect(cord).to_have_attribute("aria-pressed", "true", timeout=10_000)
            cord.tap()
            expect(cord).to_have_attribute("aria-pressed", "false")
