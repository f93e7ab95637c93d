"""The `render` command."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from kluster3d.cli.flags import parsed_size
from kluster3d.model.display import Aid, CameraMove, Language, PageLayout, RoomName, ShotName, Story
from kluster3d.model.errors import BadInputError

_STORIES: dict[Story, str] = {
    "chain-reaction": "A 6 s clip of a chain of 12 or more stones, which it finds by itself; see --seed.",
    "highlights": "The same clip, of the biggest kluster in FILE.",
    "how-to-play": "The game in six steps: six pictures, or a film; see --lang.",
}
_PAPERS_MM = {
    "a1": (594, 841),
    "a2": (420, 594),
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
}


def _option(metavar: str | None, words: str, *names: str, **limits: Any) -> object:
    return typer.Option(*names, metavar=metavar, help=words, case_sensitive=False, **limits)


def _list_stories(story: str | None) -> str | None:
    if story and story.strip().lower() == "list":
        print("\n".join(f"{name:16}{words}" for name, words in _STORIES.items()))
        raise typer.Exit
    return story


def render(
    out: Annotated[Path, _option("OUT", ".png, .jpg, .mp4, .webm, .gif or .glb.", "-o", "--out")],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A scene, a recording or a shot file.", readable=False),
    ] = None,
    size: Annotated[
        str | None, _option("WxH", "In pixels, or as 210x297mm or A4. Default: 1920x1080, or the shot's own.")
    ] = None,
    dpi: Annotated[int | None, _option("N", "For print. Default: 300.", min=10, max=2400)] = None,
    bleed: Annotated[float | None, _option("MM", "For print, on each side.", min=0, max=50)] = None,
    shot: Annotated[
        str | None, _option("NAME", "hero, top, macro, low, lineup, pack, lifestyle, or a shot file.")
    ] = None,
    story: Annotated[
        str | None,
        _option(
            "NAME",
            "A ready-directed film or series; 'list' names them.",
            callback=_list_stories,
            is_eager=True,
        ),
    ] = None,
    seed: Annotated[int | None, _option("N", "Another chain reaction, or another pack.", min=0)] = None,
    brand: Annotated[Path | None, _option("FILE", "Logo, font, colours and words.", readable=False)] = None,
    layout: Annotated[PageLayout | None, _option(None, "Where the brand's words go.")] = None,
    show: Annotated[str | None, _option("AIDS", "Any of poles,field-lines,filings,danger.")] = None,
    at: Annotated[float | None, _option("S", "The moment; a film starts there.")] = None,
    kluster: Annotated[
        bool, _option(None, "The game's best kluster; in a film, in slow motion.", "--kluster")
    ] = False,
    room: Annotated[RoomName | None, _option(None, "Around the table. Default: studio.")] = None,
    hands: Annotated[
        bool | None, _option(None, "The players'. Default: unless the product stands alone.")
    ] = None,
    cord_colour: Annotated[str | None, _option("COLOUR", "Default: orange.")] = None,
    surface: Annotated[
        Literal["oak", "felt", "slate", "glass"] | None, _option(None, "Default: the game's.")
    ] = None,
    backdrop: Annotated[
        str | None, _option("COLOUR", "A seamless backdrop, such as white or '#20304A'.")
    ] = None,
    exposure: Annotated[float | None, _option("EV", "Brighter or darker, in stops.")] = None,
    transparent: Annotated[
        bool, _option(None, "A cut-out with true alpha; a .glb with no table.", "--transparent")
    ] = False,
    shadow: Annotated[
        bool | None, _option(None, "On a backdrop or a cut-out. Default: there is one.")
    ] = None,
    crop: Annotated[bool, _option(None, "Trim a cut-out tightly.", "--crop")] = False,
    depth: Annotated[Literal["8", "16"] | None, _option(None, "A PNG's bits. Default: 8.")] = None,
    samples: Annotated[
        int | None, _option("N", "Passes. Default: 40, or 5 for a film.", min=1, max=4096)
    ] = None,
    draft: Annotated[bool | None, _option(None, "Half the size, and few passes.")] = None,
    path_trace: Annotated[
        bool, _option(None, "With Mitsuba; needs the extra 'photo'.", "--path-trace")
    ] = False,
    seconds: Annotated[float | None, _option("S", "A film's length. It makes a .png a sequence.")] = None,
    fps: Annotated[str | None, _option("N", "Such as 25 or 29.97. Default: 30.")] = None,
    speed: Annotated[float | None, _option("X", "Of the game: 0.1 is slow motion, and 0 frozen.")] = None,
    move: Annotated[CameraMove | None, _option(None, "How the camera moves.")] = None,
    overlay: Annotated[bool, _option(None, "Ring and name each fault.", "--overlay")] = False,
    caption: Annotated[str | None, _option("TEXT", "Words along the bottom.")] = None,
    title: Annotated[str | None, _option("TEXT", "Large words at the top; in a story, at its start.")] = None,
    lang: Annotated[Language | None, _option(None, "Of the overlay and the stories. Default: en.")] = None,
    frames: Annotated[str | None, _option("A-B", "Only these frames, counting from 0.")] = None,
    save_shot: Annotated[Path | None, _option("OUT.toml", "Also write the shot file, to edit.")] = None,
) -> None:
    """With no window: a still, a film or a .glb, by OUT's extension."""
    from kluster3d.cli.render_job import Files, carry_out

    framing = _keyword(
        "--shot", None if shot and shot.lower().endswith(".toml") else shot, ShotName, " or a .toml shot file"
    )
    _refuse_outside("--seconds", seconds, 0.01, 600)
    _refuse_outside("--speed", speed, 0, 100)
    timed = any(value is not None for value in (seconds, fps, speed, move, frames))
    words = [
        {"text": text, "title": large}
        for text, large in ((title, True), (caption, False))
        if text is not None
    ]
    flags: dict[str, Any] = {
        "framing": framing,
        "story": _keyword("--story", story, Story),
        "seed": seed,
        "layout": layout,
        "at_s": at,
        "kluster": kluster or None,
        "show": None
        if show is None
        else [_keyword("--show", aid, Aid) for aid in show.split(",") if aid.strip()],
        "overlay": overlay or None,
        "language": lang,
        "captions": words or None,
        "output": _size(size)
        | {
            "dpi": dpi,
            "bleed_mm": bleed,
            "samples": samples,
            "draft": draft,
            "depth": depth and int(depth),
            "transparent": transparent or None,
            "shadow": shadow,
            "crop": crop or None,
            "path_trace": path_trace or None,
        },
        "film": {
            "seconds": seconds,
            "fps": _rate(fps),
            "speed": speed,
            "move": move,
            "sequence": (timed and out.suffix.lower() in (".png", ".jpg", ".jpeg")) or None,
        },
        "staging": {
            "room": room,
            "surface": surface,
            "backdrop": backdrop,
            "exposure_ev": exposure,
            "hands": hands,
            "cord_colour": cord_colour,
        },
    }
    shot_file = Path(shot) if shot and not framing else None
    carry_out(Files(out, file, shot_file, brand, save_shot), flags, _frames(frames))


def _keyword(flag: str, text: str | None, keywords: object, other: str = "") -> str | None:
    if text is not None and text.strip().lower() not in get_args(keywords):
        raise BadInputError(f"{flag} takes {', '.join(get_args(keywords))}{other}; not {text!r}")
    return text and text.strip().lower()


def _refuse_outside(flag: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise BadInputError(f"{flag} takes {least:g} to {most:g}")


def _size(text: str | None) -> dict[str, object]:
    if text and text.strip().lower() in _PAPERS_MM:
        return {"size_mm": _PAPERS_MM[text.strip().lower()]}
    if found := re.fullmatch(
        r"\s*(\d+\.?\d*)\s*(?:mm)?\s*[x×]\s*(\d+\.?\d*)\s*mm\s*", text or "", re.IGNORECASE
    ):
        return {"size_mm": (float(found[1]), float(found[2]))}
    return {"size": parsed_size(text, 16)}


def _rate(text: str | None) -> float | None:
    try:
        rate = None if text is None else float(Fraction(text) if "/" in text else text)
    except (ValueError, ArithmeticError):
        raise BadInputError(f"--fps takes a number such as 25 or 29.97; not {text!r}") from None
    _refuse_outside("--fps", rate, 1, 240)
    return rate


def _frames(text: str | None) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,6})\s*(?:-\s*(\d{1,6})\s*)?", text)
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise BadInputError(f"--frames takes the first and the last, such as 0-99; not {text!r}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
