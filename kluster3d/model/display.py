"""How the window, or a picture, is asked to look."""

from dataclasses import dataclass
from typing import Literal

Quality = Literal["low", "medium", "high"]
RoomName = Literal["living-room", "cafe", "studio", "white-studio"]
ShotName = Literal["hero", "top", "macro", "low", "lineup", "pack", "contents", "lifestyle"]
Story = Literal["chain-reaction", "highlights", "how-to-play", "rule-sheet"]
Prop = Literal["box", "booklet", "pouch"]
Aid = Literal["poles", "field-lines", "filings", "danger"]
PictureShape = Literal["wide", "square", "upright"]
PageLayout = Literal["auto", "top", "bottom", "left", "right", "strip", "tower", "phone", "none"]  # of words
CameraMove = Literal["still", "turntable", "dolly"]
Language = Literal["en", "da", "fr", "nl"]
SkinTone = Literal["pale", "fair", "tan", "olive", "brown", "dark"]
Sleeve = Literal["navy", "forest", "wine", "mustard", "charcoal", "cream", "violet"]

CORD_COLOUR = "#F37712"


def shape_of(size: tuple[float, float]) -> PictureShape:
    width, height = size
    if width > 1.2 * height:
        return "wide"
    return "upright" if height > 1.2 * width else "square"


@dataclass(frozen=True)
class Display:
    """What the command line asks for. None leaves it to the settings."""

    size: tuple[int, int] | None = None
    quality: Quality | None = None
    language: Language | None = None
