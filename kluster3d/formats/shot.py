"""A shot as users write it: where the camera stands, and how the table is dressed, and what is made of it.

Its names and defaults are the file's schema. To change one, add a migration at the end of this file.
"""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from kluster3d.formats.scene import Angle, Point2, Point3, Section, StoneId
from kluster3d.formats.toml_format import TomlFormat
from kluster3d.formats.versions import Data
from kluster3d.model.display import (
    Aid,
    CameraMove,
    Language,
    PageLayout,
    PictureShape,
    Prop,
    RoomName,
    ShotName,
    SkinTone,
    Sleeve,
    Story,
)
from kluster3d.model.errors import BadInputError
from kluster3d.model.furnishings import Surface
from kluster3d.text import tr

LONGEST_FILM_S = 600
LARGEST_SIDE = 8192


def _hex_colour(text: str) -> str:
    from PIL import ImageColor  # every command reads the settings, and few need Pillow

    for spelling in (text.strip(), "#" + text.strip()):
        try:
            return "#{:02X}{:02X}{:02X}".format(*(min(255, c) for c in ImageColor.getrgb(spelling)))
        except ValueError:
            continue
    raise ValueError(tr('give a colour such as "#FFFFFF" or "navy"'))


def tidy_lines(text: str) -> str:
    """No-break spaces are meant, and stay."""
    lines = (re.sub("[ \t]+", " ", line).strip(" ") for line in text.strip().splitlines())
    return "\n".join(lines)


HexColour = Annotated[str, AfterValidator(_hex_colour)]
Words = Annotated[str, Field(max_length=300), AfterValidator(tidy_lines)]
FileName = Annotated[str, Field(min_length=1, max_length=1000)]  # beside the file that names it
BuiltInGenerator = Literal[2, 3]
FilmTime = Annotated[float, Field(ge=0, le=LONGEST_FILM_S)]
GameTime = Annotated[float, Field(ge=0, le=1e7)]
Side = Annotated[int, Field(ge=16, le=LARGEST_SIDE)]
PaperSide = Annotated[float, Field(ge=10, le=5000)]


class Camera(Section):
    time_s: float = Field(0.0, ge=0, le=LONGEST_FILM_S)  # in the film, for a keyframe
    target_mm: Point3 = (0.0, 0.0, 0.0)
    distance_mm: float = Field(700.0, ge=40, le=50_000)
    yaw_deg: Angle = 0.0  # 0 looks along +y
    pitch_deg: float = Field(35.0, ge=3, le=90)
    lens_mm: float = Field(85.0, ge=20, le=300)  # on a film whose shorter side is 24 mm
    f_number: float = Field(16.0, ge=1.4, le=128)
    focus_mm: float | None = Field(None, ge=20, le=50_000)  # by default, the distance
    cut: bool = False  # the camera jumps to this keyframe
    follow: tuple[StoneId, ...] | Literal["kluster"] | None = None  # target_mm is then from their middle

    @model_validator(mode="after")
    def _above_the_table(self) -> Self:
        if self.target_mm[2] < 0:
            raise ValueError("target_mm is below the table; its z is at least 0")
        return self


class Lighting(Section):
    light_yaw_deg: Angle = 0.0  # turns the lamps, which otherwise stand as the first camera needs them
    exposure_ev: float = Field(0.0, ge=-4, le=4)
    surface: Surface | None = None  # by default, the game's own
    backdrop: HexColour | None = None  # a seamless one, for the table
    pouch_at_mm: Point2 | None = None
    room: RoomName | None = None  # by default, the studio, or one that suits the shot or the story
    room_in_model: bool = True  # a .glb holds the room, if one is named
    hands: bool | None = None  # by default, unless the product stands alone
    cord_colour: HexColour | None = None  # by default, the brand's or orange
    arranged_for: PictureShape | None = None  # by default, the picture's own
    props: tuple[Prop, ...] | None = Field(None, max_length=3)  # by default, those that suit the shot


class PosedHand(Section):
    """One that is posed, in place of the players' own."""

    stone: StoneId | None = None  # by default, one that is not on the table
    at_mm: Point2 | None = None  # over which it holds it. By default, where it lies, or a gap
    from_deg: Angle | None = None  # where its player sits; 0 is towards +x. By default, to suit the camera
    skin: SkinTone = "tan"
    sleeve: Sleeve = "navy"
    left: bool = False


class _Timed(Section):
    from_s: FilmTime = 0.0
    to_s: float | None = Field(None, gt=0, le=LONGEST_FILM_S)

    def shows_at(self, film_s: float) -> bool:
        return self.from_s <= film_s and (self.to_s is None or film_s < self.to_s)


class Caption(_Timed):
    text: Words
    heading: Words | None = None  # with one, the words stand beside the picture and not on it
    title: bool = False  # large, and at the top


class Arrow(_Timed):
    path_mm: tuple[Point3, ...] = Field(min_length=2, max_length=100)


class RampKey(Section):
    """Where the game has got to at a time of the film, or how fast it runs there, or both."""

    time_s: FilmTime = 0.0
    at_s: GameTime | None = None
    speed: float | None = Field(None, ge=0, le=100)
    cut: bool = False  # the game jumps to at_s

    @model_validator(mode="after")
    def _says_enough(self) -> Self:
        if self.at_s is None and (self.cut or self.speed is None):
            raise ValueError("a cut needs at_s" if self.cut else "give at_s, speed or both")
        return self


class Output(Section):
    size: tuple[Side, Side] | None = None
    size_mm: tuple[PaperSide, PaperSide] | None = None  # trimmed
    dpi: int | None = Field(None, ge=10, le=2400)
    bleed_mm: float = Field(0.0, ge=0, le=50)
    samples: int | None = Field(None, ge=1, le=4096)
    draft: bool = False
    depth: Literal[8, 16] = 8
    transparent: bool = False
    shadow: bool = True
    crop: bool = False
    path_trace: bool = False

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if self.size and self.size_mm:
            raise ValueError("give either size or size_mm, not both")
        return self


class Film(Section):
    seconds: float | None = Field(None, ge=0.01, le=LONGEST_FILM_S)
    fps: float | None = Field(None, ge=1, le=240)
    speed: float | None = Field(None, ge=0, le=100)
    move: CameraMove | None = None
    sequence: bool = False  # a .png is one for each frame
    end_card_s: FilmTime = 0.0  # of its seconds
    stills_s: tuple[FilmTime, ...] = Field((), max_length=100)  # the moments that a .png or .jpg takes


class Shot(Section):
    format: Literal[3] = 3
    source: FileName | None = None  # a scene or recording
    generator: BuiltInGenerator = 3  # of the stones that are shown when there is no source
    brand: FileName | None = None
    music: FileName | None = None
    press_profile: FileName | None = None  # a print shop's, for a PDF in CMYK
    story: Story | None = None
    seed: int = Field(0, ge=0, lt=2**63)
    framing: ShotName | None = None
    layout: PageLayout = "auto"
    at_s: GameTime | None = None
    kluster: bool = False
    show: tuple[Aid, ...] = Field((), max_length=16)
    overlay: bool = False
    language: Language = "en"
    output: Output = Output.model_construct()
    film: Film = Film.model_construct()
    staging: Lighting = Lighting.model_construct()
    hand: PosedHand | None = None
    camera: tuple[Camera, ...] = Field((), max_length=1000)
    ramp: tuple[RampKey, ...] = Field((), max_length=1000)
    captions: tuple[Caption, ...] = Field((), max_length=1000)
    arrows: tuple[Arrow, ...] = Field((), max_length=1000)

    def changed(self, table: Literal["output", "film", "staging"], **values: object) -> Self:
        return self.with_values(**{table: getattr(self, table).with_values(**values)})

    @field_validator("camera", mode="before")
    @classmethod
    def _one_or_many(cls, cameras: object) -> object:
        return [cameras] if isinstance(cameras, dict) else cameras

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for name in ("camera", "ramp"):
            if any(later.time_s <= earlier.time_s for earlier, later in pairwise(getattr(self, name))):
                raise ValueError(f"each [[{name}]] needs a later time_s than the one before")
        return self


def _captions_on_one_line(shot: Data) -> Data:
    """Upgrade version 1, in which a line break in a caption was a space."""
    with suppress(KeyError, TypeError, AttributeError):  # the schema has better words for these
        return shot | {"captions": [c | {"text": " ".join(c["text"].split())} for c in shot["captions"]]}
    return shot


_ROOMS_OF_LIGHTS = {"softbox": "studio", "window": "living-room", "evening": "cafe", "bright": "white-studio"}


def _room_for_light(shot: Data) -> Data:
    """Replace version 2's `staging.light`, which stood for a room unless one was named too."""
    staging = shot.get("staging")
    if not isinstance(staging, dict) or "light" not in staging:
        return shot
    staging = dict(staging)
    light = str(staging.pop("light")).strip().lower()
    if light not in _ROOMS_OF_LIGHTS:
        raise BadInputError(
            f"staging.light: should be one of {', '.join(_ROOMS_OF_LIGHTS)}, not {light!r:.60}"
        )
    if "room" not in staging:
        staging["room"] = _ROOMS_OF_LIGHTS[light]
        if light == "softbox":  # the default, which put no room in a model
            staging["room_in_model"] = False
    return shot | {"staging": staging}


def _with_its_props(shot: Data) -> Data:
    """Keep out of version 2's pictures the things that they never had, and that their cameras would cut."""
    framing = str(shot.get("framing")).strip().lower()
    staging = shot.get("staging", {})
    if not isinstance(staging, dict):  # the schema has better words for this
        return shot
    if framing == "pack":
        return shot | {"staging": {"props": ["pouch", "box"] if "brand" in shot else ["pouch"]} | staging}
    if framing == "lifestyle":  # which had one composition, whatever the seed
        return shot | {"seed": 0, "staging": {"props": []} | staging}
    return shot


def _from_version_2(shot: Data) -> Data:
    """Upgrade version 2, whose built-in tables had the stones of generator 2."""
    return {"generator": 2} | _with_its_props(_room_for_light(shot))


SHOT = TomlFormat(Shot, migrations={1: _captions_on_one_line, 2: _from_version_2})
