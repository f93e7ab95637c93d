"""The flags of `render`, grouped by the job that they serve. Each sets one key of a shot."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args

from kluster3d.cli.flags import parsed_size
from kluster3d.model.display import Aid, CameraMove, Language, PageLayout, Prop, RoomName, ShotName, Story
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import Surface

_PAPERS_MM = {
    "a0": (841, 1189),
    "a1": (594, 841),
    "a2": (420, 594),
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
}


@dataclass(frozen=True)
class Flag:
    name: str
    key: str  # in a shot, such as "staging.room"
    kind: object  # the type of its value. A `bool` is a switch, and one that may be None has a --no- form too
    help: str
    metavar: str | None = None
    read: Callable[[Any], object] | None = None  # from its value to the key's
    limits: tuple[float, float] | None = None
    overrules: tuple[str, ...] = ()  # keys of a shot file, which would contradict it


def _keyword(flag: str, keywords: object, text: str) -> str:
    if text.strip().lower() not in get_args(keywords):
        raise BadInputError(f"{flag} takes {', '.join(get_args(keywords))}; not {text!r}")
    return text.strip().lower()


def _keywords(flag: str, keywords: object, text: str) -> list[str]:
    words = [word for word in text.split(",") if word.strip().lower() not in ("", "none")]
    return [_keyword(flag, keywords, word) for word in words]


def _rate(text: str) -> float:
    try:
        return float(Fraction(text) if "/" in text else text)
    except (ValueError, ArithmeticError):
        raise BadInputError(f"--fps takes a number such as 25 or 29.97; not {text!r}") from None


def _frames(text: str) -> range:
    found = re.fullmatch(r"\s*(\d{1,6})\s*(?:-\s*(\d{1,6})\s*)?", text)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise BadInputError(f"--frames takes the first and the last, such as 0-99; not {text!r}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def paper_mm(text: str) -> tuple[float, float] | None:
    """Return the size that --size gives for print, or None if it gives pixels."""
    found = re.fullmatch(r"\s*(\d+\.?\d*)\s*(?:mm)?\s*[x×]\s*(\d+\.?\d*)\s*mm\s*", text, re.IGNORECASE)
    return (float(found[1]), float(found[2])) if found else _PAPERS_MM.get(text.strip().lower())


_GROUND = "staging.surface", "staging.backdrop", "output.transparent", "output.crop"
SHOT = Flag(
    "--shot",
    "framing",
    str,
    f"{', '.join(get_args(ShotName))}, or a shot file.",
    "NAME",
    partial(_keyword, "--shot", ShotName),
    overrules=("camera", "staging.arranged_for", "staging.props"),
)
SIZE = Flag(
    "--size",
    "output.size",
    str,
    "In pixels, or for print as 210x297mm or A0 to A6. Default: the job's own.",
    "WxH",
    partial(parsed_size, least=16),
    overrules=("output.size_mm", "output.dpi", "output.bleed_mm", "output.draft"),
)
PAPER_SIZE = Flag(
    "--size", "output.size_mm", str, "", read=paper_mm, overrules=("output.size", "output.draft")
)
STORY = Flag(
    "--story",
    "story",
    str,
    "A directed film or series; 'list' names them.",
    "NAME",
    partial(_keyword, "--story", Story),
)

GROUPS: dict[str, list[Flag]] = {
    "Every job": [
        SHOT,
        STORY,
        Flag("--brand", "brand", Path, "Logo, font, colours, words and the box.", "FILE"),
        SIZE,
        Flag(
            "--room", "staging.room", RoomName, "Gives the light too.", overrules=("staging.room_in_model",)
        ),
        Flag("--surface", "staging.surface", Surface, "The table. Default: the game's.", overrules=_GROUND),
        Flag(
            "--backdrop",
            "staging.backdrop",
            str,
            "Seamless, such as white or '#20304A'.",
            "COLOUR",
            overrules=_GROUND,
        ),
        Flag("--cord-colour", "staging.cord_colour", str, "Default: the brand's, or orange.", "COLOUR"),
        Flag(
            "--exposure", "staging.exposure_ev", float, "Brighter or darker, in stops.", "EV", limits=(-4, 4)
        ),
        Flag(
            "--samples", "output.samples", int, "Passes. Default: 40, or 5 for a film.", "N", limits=(1, 4096)
        ),
        Flag("--draft", "output.draft", bool | None, "Half the size, and few passes."),
        Flag("--path-trace", "output.path_trace", bool, "A still by Mitsuba; needs the extra 'photo'."),
        Flag("--depth", "output.depth", Literal["8", "16"], "A PNG's bits. Default: 8.", read=int),
        Flag("--save-shot", "saved_shot", Path, "Also write the shot file, to edit.", "OUT.toml"),
    ],
    "A game's table (--shot hero, top, macro or low)": [
        Flag("--at", "at_s", float, "The moment; a film starts there.", "S", overrules=("kluster",)),
        Flag(
            "--kluster", "kluster", bool, "The best kluster; in a film, in slow motion.", overrules=("at_s",)
        ),
        Flag(
            "--show",
            "show",
            str,
            f"Any of {','.join(get_args(Aid))}.",
            "AIDS",
            partial(_keywords, "--show", Aid),
        ),
        Flag("--overlay", "overlay", bool, "Ring and name each fault."),
        Flag("--hands", "staging.hands", bool | None, "Default: unless the product stands alone."),
    ],
    "The product (--shot pack, contents, lineup or lifestyle)": [
        Flag(
            "--props",
            "staging.props",
            str,
            "Any of box,booklet,pouch, or none.",
            "PROPS",
            partial(_keywords, "--props", Prop),
        ),
        Flag(
            "--seed",
            "seed",
            int,
            "Another pack, lifestyle shot or chain reaction.",
            "N",
            limits=(0, 2**63 - 1),
        ),
    ],
    "A poster or a banner (--brand, and for print -o OUT.pdf)": [
        Flag("--layout", "layout", PageLayout, "Where the words go; a marketplace asks for none."),
        Flag("--dpi", "output.dpi", int, "Default: 300, or 150 for A1 and A0.", "N", limits=(10, 2400)),
        Flag(
            "--bleed",
            "output.bleed_mm",
            float,
            "On each side. A PDF then has crop marks.",
            "MM",
            limits=(0, 50),
        ),
        Flag("--press-profile", "press_profile", Path, "The print shop's ICC profile, for CMYK.", "FILE"),
    ],
    "How to play (--story how-to-play or rule-sheet)": [
        Flag("--lang", "language", Language, "Also of a clip, the contents and the overlay. Default: en."),
    ],
    "A film or a social clip (-o OUT.mp4, and --story chain-reaction or highlights)": [
        Flag(
            "--seconds",
            "film.seconds",
            float,
            "Its length. It makes a .png a sequence.",
            "S",
            limits=(0.01, 600),
        ),
        Flag("--music", "music", Path, "Your own, in place of a story's.", "FILE"),
        Flag("--title", "captions.title", str, "Large words at the top; in a story, at its start.", "TEXT"),
        Flag("--caption", "captions.text", str, "Words along the bottom.", "TEXT"),
        Flag("--fps", "film.fps", str, "Such as 25 or 29.97. Default: 30.", "N", _rate, (1, 240)),
        Flag(
            "--speed",
            "film.speed",
            float,
            "Of the game: 0.1 is slow motion, and 0 frozen.",
            "X",
            limits=(0, 100),
        ),
        Flag("--move", "film.move", CameraMove, "How the camera moves."),
        Flag("--frames", "frames", str, "Only these frames, counting from 0.", "A-B", _frames),
    ],
    "A cut-out, or a web shop's model (-o OUT.glb --transparent)": [
        Flag("--transparent", "output.transparent", bool, "True alpha; a .glb with no table."),
        Flag("--shadow", "output.shadow", bool | None, "On a backdrop or a cut-out. Default: there is one."),
        Flag("--crop", "output.crop", bool, "Trim a cut-out tightly."),
    ],
}
