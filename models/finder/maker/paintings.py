"""Tables that are painted at random, so that the network does not learn only our own renderers' look."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from kluster3d.look.cord.strand import smoothed
from kluster3d.model.geometry import MM, Floats
from kluster3d.render.tone_mapping import Pixels
from models.finder.maker.tables import Truth, random_cord, random_spots

SIDE_MM = 384
_FINER = 3


def painting(rng: np.random.Generator) -> tuple[Pixels, Truth]:
    """Return a view from above with the origin in its middle, and what it shows."""
    cord = random_cord(rng)
    centres = random_spots(cord, rng)
    is_flat_art = rng.random() < 0.4  # Its stones have neither sides nor shadows.
    slant = np.zeros(2) if is_flat_art else rng.normal((0, 0.35), 0.25)
    sun = rng.normal(0, 0.5, 2)
    ground = _ground(rng)
    shadows = Image.new("L", (SIDE_MM * _FINER,) * 2)
    things = Image.new("RGBA", shadows.size)
    pen, shade = ImageDraw.Draw(things), ImageDraw.Draw(shadows)
    line = smoothed(np.vstack([cord, cord[:1]]), 2) / MM
    width = round(rng.uniform(2.2, 6.5) * _FINER)
    cord_colour = _unlike(ground.mean(axis=(0, 1)), rng, (243, 119, 18) if rng.random() < 0.4 else None)
    pen.line(_pixels(line + 2 * slant), cord_colour, width, "curve")
    shade.line(_pixels(line + 2 * sun), 255, width)
    is_standing = rng.random(len(centres)) < 0.35
    angles = rng.uniform(0, np.pi, len(centres))
    lengths = rng.uniform(15, 26, len(centres))
    grey = _unlike(ground.mean(axis=(0, 1)), rng, None, is_grey=True)
    for centre, stands, angle, length in zip(centres / MM, is_standing, angles, lengths, strict=True):
        outline = centre + _outline(length, stands, angle, rng)
        height = rng.uniform(13, 19) if stands else rng.uniform(7, 10)
        top = np.clip(np.array(grey) * rng.uniform(0.8, 1.25), 0, 255)
        side = top * rng.uniform(0.3, 1.2)
        for level in np.linspace(0, height, 9):
            shade.polygon(_pixels(outline + level * sun), 255)
            pen.polygon(_pixels(outline + level * slant), _tint(top if level == height else side))
        for _ in range(rng.integers(0, 4)):  # highlights and reflections
            glint = (
                centre
                + height * slant
                + _outline(rng.uniform(2, 7), False, angle, rng)
                + rng.normal(0, 1.5, 2)
            )
            pen.polygon(_pixels(glint), _tint(rng.uniform(30, 255) * np.ones(3)))
    depth = 0 if is_flat_art else rng.uniform(0.1, 0.7)
    dark = np.asarray(shadows.reduce(_FINER).filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 4)))) / 255
    over = np.asarray(things.reduce(_FINER), float)
    view = ground * (1 - depth * dark[..., None])
    view += over[..., 3:] / 255 * (over[..., :3] - view)
    return view.clip(0, 255).astype(np.uint8), Truth(cord, centres, is_standing, angles, lengths * MM)


def _pixels(points_mm: Floats) -> list[float]:
    return list(((points_mm * (1, -1) + SIDE_MM / 2) * _FINER - 0.5).ravel())


def _tint(colour: Floats) -> tuple[int, ...]:
    return tuple(np.clip(colour, 0, 255).astype(int).tolist())


def _outline(length: float, is_standing: bool, angle: float, rng: np.random.Generator) -> Floats:
    width = rng.uniform(7.5, 10) if is_standing else min(length, max(12.5, length * rng.uniform(0.65, 0.95)))
    corners = rng.choice([4, 5, 6, 24, 24])
    turn = np.arange(corners) * 2 * np.pi / corners + rng.uniform(0, 7)
    ring = np.column_stack([np.cos(turn), np.sin(turn)])
    ring = smoothed(np.vstack([ring, ring[:2]]), 1)[1:-1]
    ring = (ring - (ring.max(axis=0) + ring.min(axis=0)) / 2) / np.ptp(ring, axis=0)
    turned = ring @ (length, 1j * width) * np.exp(1j * angle)
    return np.column_stack([turned.real, turned.imag])


def _unlike(
    ground: Floats, rng: np.random.Generator, wish: tuple[int, ...] | None, is_grey: bool = False
) -> tuple[int, ...]:
    """Return a colour that can be told from the ground."""
    colour = np.array(wish or ground, float)
    while abs(colour - ground).max() < 24:
        colour = (
            rng.uniform(15, rng.choice([90, 170])) + rng.normal(0, 5, 3)
            if is_grey
            else rng.uniform(0, 255, 3)
        )
    return _tint(colour)


def _ground(rng: np.random.Generator) -> Floats:
    """Return a cloth, a board or a plain top, with marks that are no stones."""
    wood = np.array((1.0, 0.75, 0.5)) * rng.uniform(70, 230)
    colour = wood if rng.random() < 0.4 else rng.uniform(20, 250) + rng.normal(0, 28, 3)
    picture = Image.new("RGB", (SIDE_MM,) * 2, _tint(colour))
    pen = ImageDraw.Draw(picture)
    for _ in range(rng.integers(0, 8) * rng.integers(2)):  # seams between boards, and crumbs
        pen.line(
            rng.uniform(-200, 600, 4).tolist(), _tint(colour * rng.uniform(0.4, 1.3)), int(rng.integers(1, 3))
        )
        pen.circle(
            rng.uniform(0, SIDE_MM, 2).tolist(), rng.uniform(1, 3), _tint(colour * rng.uniform(0.2, 1.6))
        )
    if rng.random() < 0.4:  # a sheet of paper, or the table's edge
        corner = rng.choice([40, SIDE_MM - 40], 2) + rng.normal(0, 40, 2)
        pen.regular_polygon(
            (*corner.tolist(), 110),
            4,
            int(rng.integers(90)),
            _tint(rng.uniform(0, 300) + rng.normal(0, 5, 3)),
        )
    ground = np.asarray(picture, float)
    for _ in range(3):
        cells = np.exp(rng.uniform(1, 5.5, 2)).astype(int)
        grain = Image.fromarray(rng.normal(0, 1, cells).astype(np.float32)).resize(
            (560, 560), Image.Resampling.BICUBIC
        )
        turned = np.asarray(grain.rotate(rng.uniform(0, 180), Image.Resampling.BILINEAR))[88:-88, 88:-88]
        ground = ground * (1 + max(0, rng.uniform(-0.04, 0.09)) * turned[..., None])
    return ground
