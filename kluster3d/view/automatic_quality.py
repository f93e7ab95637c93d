"""Chooses the picture quality for a player who leaves it to the game."""

import re
from collections import deque

from kluster3d.model.display import Quality

_SOFTWARE = re.compile(r"llvmpipe|softpipe|swiftshader|software|basic render|gdi generic")
# Graphics cards, and Apple's chips. "RX Vega 11" is built into a processor, so an RX needs its number.
_POWERFUL = re.compile(
    r"\b[gr]tx\b|titan|quadro"
    r"|radeon(\s*\(tm\))? (rx \d{3}|rx vega (56|64)|pro\b|r9\b|vii\b)"
    r"|arc(\s*\(tm\))? [ab]\d{3}"
    r"|apple m\d"
)
_NEXT_LOWER: dict[Quality, Quality] = {"high": "medium", "medium": "low"}

_JUDGED_FRAMES = 60
_SLOW_FRAME_S = 1 / 25  # a screen of 30 Hz must not count as slow
_MOST_SLOW_FRAMES = 40  # of those that are judged
_CRAWLING_FRAME_S = 1 / 5
_MOST_CRAWLING_FRAMES = 12  # a few pauses, as for a new shader, decide nothing


def fitting_quality(renderer: str) -> Quality:
    """Return the quality to start with, from the name that OpenGL gives the graphics chip."""
    name = renderer.lower()
    if _SOFTWARE.search(name):
        return "low"
    if _POWERFUL.search(name):
        return "high"
    return "medium"


class AutomaticQuality:
    """A quality that steps down when most of the last frames were slow to draw.

    It never steps up, so it cannot swing between two tiers.
    """

    def __init__(self, first: Quality) -> None:
        self.quality = first
        self._frames_s: deque[float] = deque(maxlen=_JUDGED_FRAMES)

    def follow(self, drawing_s: float) -> None:
        """Take note of a frame that took so long to draw."""
        self._frames_s.append(drawing_s)
        slow = [frame_s for frame_s in self._frames_s if frame_s > _SLOW_FRAME_S]
        crawling = [frame_s for frame_s in slow if frame_s > _CRAWLING_FRAME_S]
        if len(slow) > _MOST_SLOW_FRAMES or len(crawling) > _MOST_CRAWLING_FRAMES:
            self.quality = _NEXT_LOWER.get(self.quality, "low")
            self._frames_s.clear()
