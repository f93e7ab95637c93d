"""What is asked of the studio, checked before any work starts."""

import os
from dataclasses import dataclass, field
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

from kluster3d.files.brands import BrandKit
from kluster3d.formats.brand import Brand
from kluster3d.formats.shot import LARGEST_SIDE, Shot
from kluster3d.look.optics import Size
from kluster3d.model.errors import BadInputError, KlusterError
from kluster3d.runtime.system import extra_advice

STILL_PASSES = 40
FILM_PASSES = 5
DRAFT_PASSES = 3
DRAFT_FILM_PASSES = 1
TRACED_SAMPLES = 64
STILLS = (".png", ".jpg", ".jpeg")
VIDEOS = (".mp4", ".webm", ".gif")
PRINT_DPI = 300
LARGEST_FILM = 4096
FASTEST_GIF = 50
PLAIN = BrandKit(Brand())
_INCH_MM = 25.4


@dataclass(frozen=True)
class RenderRequest:
    out: Path
    shot: Shot = field(default_factory=Shot)
    kit: BrandKit = PLAIN
    frames: range | None = None

    @property
    def suffix(self) -> str:
        return self.out.suffix.lower()

    @property
    def is_model(self) -> bool:
        return self.suffix == ".glb"

    @property
    def is_film(self) -> bool:
        """Or a model whose camera may move."""
        film = self.shot.film
        timed = any(value is not None for value in (film.seconds, film.fps, film.speed, film.move))
        return self.suffix in VIDEOS or film.sequence or (self.is_model and timed)

    @property
    def is_still(self) -> bool:
        return not (self.is_film or self.is_model)

    @property
    def dpi(self) -> float | None:
        output = self.shot.output
        dpi = output.dpi or (PRINT_DPI if output.size_mm else None)
        return dpi and dpi / (1 + output.draft)

    @property
    def size(self) -> Size:
        """Without the bleed."""
        output = self.shot.output
        if output.size_mm:
            return max(2, self._pixels(output.size_mm[0])), max(2, self._pixels(output.size_mm[1]))
        width, height = output.size or ((640, 360) if self.suffix == ".gif" else (1920, 1080))
        return (max(2, width // 4 * 2), max(2, height // 4 * 2)) if output.draft else (width, height)

    @property
    def bleed(self) -> int:
        return self._pixels(self.shot.output.bleed_mm)

    @property
    def passes(self) -> int:
        output = self.shot.output
        usual = TRACED_SAMPLES if output.path_trace else FILM_PASSES if self.is_film else STILL_PASSES
        return output.samples or (
            usual if not output.draft else DRAFT_FILM_PASSES if self.is_film else DRAFT_PASSES
        )

    @property
    def fps(self) -> Fraction:
        """29.97 and its like stand for television's exact rates."""
        fps = self.shot.film.fps or {".gif": 25, ".glb": 60}.get(self.suffix, 30)
        television = Fraction(1000 * round(fps * 1.001), 1001)
        return (
            television if fps % 1 and abs(television - fps) < 0.006 else Fraction(fps).limit_denominator(1000)
        )

    def check(self) -> None:
        out = self.out
        suffix = self.suffix
        output = self.shot.output
        width, height = (side + 2 * self.bleed for side in self.size)
        if suffix not in (*STILLS, *VIDEOS, ".glb"):
            raise BadInputError(f"-o: {out} must end in .png, .jpg, .mp4, .webm, .gif or .glb")
        if not os.path.isdir(out.parent) or os.path.isdir(out):  # noqa: PTH112 (Path's raises on a long name)
            problem = f"{out} is a folder" if os.path.isdir(out) else f"there is no folder {out.parent}"  # noqa: PTH112
            raise BadInputError(f"-o: {problem}; name a file in a folder that exists")
        filmed = self.is_film and not self.is_model
        most_dpi = int((self.dpi or 0) * LARGEST_SIDE / max(width, height)) - 1
        refusals = {
            "--speed takes 0, or 0.001 to 100": 0 < (self.shot.film.speed or 1) < 0.001,
            f"H.264 needs an even width and height; try --size {width + width % 2}x{height + height % 2}": (
                suffix == ".mp4" and (width % 2 or height % 2)
            ),
            "a film's frames are .png, or the film is .mp4, .webm or .gif": filmed and suffix in STILLS[1:],
            f"films and --path-trace go up to {LARGEST_FILM} pixels a side": (
                (filmed or output.path_trace) and max(width, height) > LARGEST_FILM
            ),
            f"that is {width}x{height} pixels, over {LARGEST_SIDE} a side; try --dpi {most_dpi}": (
                max(width, height) > LARGEST_SIDE
            ),
            "--bleed needs a size in millimetres, such as --size 210x297mm": output.bleed_mm and not self.dpi,
            "--transparent needs .png or .webm, or a .glb": output.transparent
            and suffix not in (".png", ".webm", ".glb"),
            "--depth 16 needs .png": output.depth == 16 and suffix != ".png",
            "--path-trace and --crop are for stills": (output.path_trace or output.crop)
            and not self.is_still,
            "--crop goes with --transparent": output.crop and not output.transparent,
            "--frames does not go with .glb": self.frames is not None and self.is_model,
            f"a GIF plays at most {FASTEST_GIF} frames a second": suffix == ".gif" and self.fps > FASTEST_GIF,
        }
        for message, refused in refusals.items():
            if refused:
                raise BadInputError(message)
        if not os.access(out.parent, os.W_OK):
            raise BadInputError(f"-o: the folder {out.parent} cannot be written to; choose another")
        if output.path_trace and not (find_spec("mitsuba") and find_spec("pyoidn")):
            raise KlusterError(f"--path-trace needs the extra 'photo': {extra_advice('photo')}")

    def _pixels(self, length_mm: float) -> int:
        return round(length_mm / _INCH_MM * (self.dpi or 0))
