"""Phones, as Chromium emulates them, with real touch events."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

UPRIGHT = {"width": 390, "height": 740}
SIDEWAYS = {"width": 780, "height": 350}
PATIENCE_MS = 120_000
FINGER_BELOW_PX = 64


@contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "the phones' tests need Chromium; on Debian: apt install chromium"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class BrowserPhone:
    def __init__(self, browser, url, size=UPRIGHT, language="en-GB"):
        context = browser.new_context(viewport=size, has_touch=True, is_mobile=True, locale=language)
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self._screen = context.new_cdp_session(self.page)
        self._fingers = {}
        self.page.goto(url)

    def tap(self, label):
        self.page.get_by_role("button", name=label, exact=True).tap()

    def shows(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()

    def point_in(self, part, right=0, down=0):
        """Gives a point by its pixels from a part's middle."""
        box = self.page.locator(f"#{part}").bounding_box()
        return box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down

    def touch(self, finger, point):
        """Puts a finger down, or moves it."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = point
        self._send(kind, self._fingers)

    def lift(self, finger):
        self._send("touchEnd", {finger: self._fingers.pop(finger)})

    def aim(self, right, down):
        """Brings the stone so many pixels from the middle of the loop."""
        self.touch(0, self.point_in("board", right, down + FINGER_BELOW_PX * 3 / 4))
        self.lift(0)

    def flick(self, part):
        """Drags a finger down a part, and lifts it while it still moves."""
        x, y = self.point_in(part)
        for down in range(0, 100, 20):
            self.touch(0, (x, y + down))
        self.lift(0)

    def lower(self):
        self.touch(1, self.point_in("pad"))

    def _send(self, kind, fingers):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
