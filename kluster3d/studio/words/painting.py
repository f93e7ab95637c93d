"""Paints on a finished picture."""

import io
from typing import NamedTuple

import numpy as np
import resvg_py
from PIL import Image, ImageColor

from kluster3d.look.colours import linear
from kluster3d.render.tone_mapping import Pixels

DARK = "#16161A"
WHITE = "#FFFFFF"
_LUMINANCE = (0.2126, 0.7152, 0.0722)
_ROWS_AT_ONCE = 256


class Area(NamedTuple):
    """In pixels, from the top left corner."""

    x: float
    y: float
    width: float
    height: float

    def inset(self, across: float, down: float) -> "Area":
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def drawn(shapes: str, size: tuple[int, int]) -> Image.Image:
    """From SVG's elements."""
    width, height = (max(1, side) for side in size)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{shapes}</svg>'
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))).convert("RGBA")


def paint(pixels: Pixels, layer: Image.Image, x: float, y: float, opacity: float = 1) -> None:
    """What lies outside the picture is left out."""
    left = round(x)
    top = round(y)
    white = np.iinfo(pixels.dtype).max
    over = np.asarray(layer)[max(0, -top) :, max(0, -left) :]
    area = pixels[max(0, top) :, max(0, left) :][: len(over), : over.shape[1]]
    for row in range(0, len(area), _ROWS_AT_ONCE):
        band = area[row : row + _ROWS_AT_ONCE]
        colours = over[row : row + len(band), : band.shape[1]]
        touched = colours[..., 3] > 0
        paints = colours[touched] / np.float32(255)
        under = band[touched] / np.float32(white)
        cover = paints[:, 3:] * opacity
        kept = (under[:, 3:] if pixels.shape[2] == 4 else 1) * (1 - cover)
        mixed = np.hstack([(under[:, :3] * kept + cover * paints[:, :3]) / (kept + cover), kept + cover])
        band[touched] = np.rint(mixed[:, : pixels.shape[2]] * white)


def stacked(layers: list[Image.Image], gap: float, across: float = 0.5) -> Image.Image:
    """One under the other. `across` is 0 to line up their left sides, and 1 their right."""
    width = max((layer.width for layer in layers), default=1)
    gap = round(gap)
    sheet = Image.new("RGBA", (width, max(1, sum(layer.height + gap for layer in layers) - gap)))
    top = 0
    for layer in layers:
        sheet.paste(layer, (round((width - layer.width) * across), top))
        top += layer.height + gap
    return sheet


def corner_in(area: Area, layer: Image.Image, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
    return round(area.x + (area.width - layer.width) * across), round(
        area.y + (area.height - layer.height) * down
    )


def on_plate(layer: Image.Image, colour: str, across: float, down: float, radius: float) -> Image.Image:
    """With those margins."""
    size = round(layer.width + 2 * across), round(layer.height + 2 * down)
    plate = drawn(f'<rect width="{size[0]}" height="{size[1]}" rx="{radius}" fill="{colour}"/>', size)
    plate.alpha_composite(layer, (round(across), round(down)))
    return plate


def contrasts(colours: Pixels, background: str) -> Pixels:
    """The Web Content Accessibility Guidelines' ratio, for each colour of 8 bits."""
    own, other = (
        linear(np.array(c) / 255) @ _LUMINANCE + 0.05 for c in (colours, ImageColor.getrgb(background))
    )
    return np.asarray(np.maximum(own / other, other / own))


def contrast(colour: str, background: str) -> float:
    return float(contrasts(np.array(ImageColor.getrgb(colour)), background))


def best_ink(background: str) -> str:
    return max((DARK, WHITE), key=lambda ink: contrast(ink, background))
