"""What is asked of the studio, checked before any work starts."""

import os
from dataclasses import dataclass, field
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

from kluster3d.files.brands import BrandKit
from kluster3d.formats.brand import Brand, Wording
from kluster3d.formats.shot import LARGEST_SIDE, Shot
from kluster3d.look.optics import Size
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.render.back_ends import BackEnd, Medium, back_end_for
from kluster3d.runtime.system import extra_advice

FILM_PASSES = 5
DRAFT_PASSES = 3
DRAFT_FILM_PASSES = 1
STILLS = (".png", ".jpg", ".jpeg", ".webp", ".pdf")
VIDEOS = (".mp4", ".webm", ".gif")
INCH_MM = 25.4
PLAIN = BrandKit(Brand())
_PRINT_DPI = 300
_POSTER_DPI = 150  # for paper too large for that, which is read from further away
_PRESS_BLEED_MM = 3.0


@dataclass(frozen=True)
class RenderRequest:
    out: Path
    shot: Shot = field(default_factory=Shot)
    kit: BrandKit = PLAIN
    frames: range | None = None
    music: Path | None = None
    press_profile: bytes | None = None  # an ICC profile for CMYK
    wording: Wording | None = None  # in place of the brand's

    @property
    def suffix(self) -> str:
        return self.out.suffix.lower()

    @property
    def is_model(self) -> bool:
        return self.suffix == ".glb"

    @property
    def is_film(self) -> bool:
        """Tell whether it is a film, or a model whose camera may move."""
        film = self.shot.film
        timed = any(value is not None for value in (film.seconds, film.fps, film.speed, film.move))
        return self.suffix in VIDEOS or (film.sequence and self.suffix == ".png") or (self.is_model and timed)

    @property
    def is_still(self) -> bool:
        return not (self.is_film or self.is_model)

    @property
    def medium(self) -> Medium:
        if self.is_model:
            return "model"
        return "film" if self.is_film else "still"

    @property
    def back_end(self) -> BackEnd:
        return back_end_for(self.shot.output, self.medium)

    @property
    def bleed_mm(self) -> float:
        output = self.shot.output
        needs_one = self.press_profile and output.size_mm and "bleed_mm" not in output.model_fields_set
        return _PRESS_BLEED_MM if needs_one else output.bleed_mm

    @property
    def dpi(self) -> float | None:
        output = self.shot.output
        dpi = output.dpi
        if output.size_mm and not dpi:
            inches = (max(output.size_mm) + 2 * self.bleed_mm) / INCH_MM
            dpi = _PRINT_DPI if inches * _PRINT_DPI < LARGEST_SIDE else _POSTER_DPI
        return dpi / 2 if dpi and output.draft else dpi

    @property
    def size(self) -> Size:
        """Give the size in pixels, without the bleed."""
        output = self.shot.output
        if output.size_mm:
            return max(2, self._pixels(output.size_mm[0])), max(2, self._pixels(output.size_mm[1]))
        width, height = output.size or ((640, 360) if self.suffix == ".gif" else (1920, 1080))
        return (max(2, width // 4 * 2), max(2, height // 4 * 2)) if output.draft else (width, height)

    @property
    def bleed(self) -> int:
        return self._pixels(self.bleed_mm)

    @property
    def passes(self) -> int:
        output = self.shot.output
        if output.samples:
            return output.samples
        if self.is_film:
            return DRAFT_FILM_PASSES if output.draft else FILM_PASSES
        return DRAFT_PASSES if output.draft else self.back_end.still_passes

    @property
    def fps(self) -> Fraction:
        """Give the frame rate. 29.97 and its like stand for television's exact rates."""
        fps = self.shot.film.fps or {".gif": 25, ".glb": 60}.get(self.suffix, 30)
        television = Fraction(1000 * round(fps * 1.001), 1001)
        return (
            television if fps % 1 and abs(television - fps) < 0.006 else Fraction(fps).limit_denominator(1000)
        )

    def check(self) -> None:
        """Raise an error that names the first thing that cannot be done."""
        self._check_place()
        back_end = self.back_end
        width, height = (side + 2 * self.bleed for side in self.size)
        longest = max(width, height)
        if back_end.switch and longest > back_end.largest_side:
            raise BadInputError(f"{back_end.flag} goes up to {back_end.largest_side} pixels a side")
        if longest > LARGEST_SIDE:
            most_dpi = int((self.dpi or 0) * LARGEST_SIDE / longest) - 1
            raise BadInputError(
                f"that is {width}x{height} pixels, over {LARGEST_SIDE} a side; try --dpi {most_dpi}"
            )
        if 0 < (self.shot.film.speed or 1) < 0.001:
            raise BadInputError("--speed takes 0, or 0.001 to 100")
        if self.frames is not None and self.medium != "film":
            raise BadInputError(f"--frames does not go with {self.suffix}")
        if not all(map(find_spec, back_end.packages)):
            advice = extra_advice(back_end.extra)
            raise KlusterError(f"{back_end.flag} needs the extra '{back_end.extra}': {advice}")

    def _check_place(self) -> None:
        out = self.out
        advice = "name a file in a folder that exists"
        if self.suffix not in (*STILLS, *VIDEOS, ".glb"):
            raise BadInputError(f"-o: {out} must end in .png, .jpg, .webp, .pdf, .mp4, .webm, .gif or .glb")
        if os.path.isdir(out):  # noqa: PTH112 (Path's raises on a long name)
            raise BadInputError(f"-o: {out} is a folder; {advice}")
        if not os.path.isdir(out.parent):  # noqa: PTH112
            raise BadInputError(f"-o: there is no folder {out.parent}; {advice}")
        if not os.access(out.parent, os.W_OK):
            raise BadInputError(f"-o: the folder {out.parent} cannot be written to; choose another")

    def _pixels(self, length_mm: float) -> int:
        return round(length_mm / INCH_MM * (self.dpi or 0))
