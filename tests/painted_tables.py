"""Plain pictures of a table, in which neither our renderers nor the network's maker have a part."""

import numpy as np
from PIL import Image, ImageDraw

LYING_MM = [(-70, 40), (0, 75), (65, 30), (-45, -55), (10, 0)]
STANDING_MM = [(55, -55)]
CORD_MM = np.array([(125 * np.cos(turn), 112 * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 90)])
CORD_LENGTH_MM = np.linalg.norm(np.diff(CORD_MM, axis=0), axis=1).sum()
SHEET_MM = np.array([(170, 148.5), (380, 148.5), (380, -148.5), (170, -148.5)])
SIZE = (1600, 1200)


def pixels_of(points_mm, slant_deg=0):
    """Gives where a pinhole camera sees points of the table."""
    x, y = (np.asarray(points_mm, float) - (120, 0)).T
    slant = np.radians(slant_deg)
    depth = 620 + y * np.sin(slant)
    return np.column_stack([x, -y * np.cos(slant)]) / depth[:, None] * 1500 + np.divide(SIZE, 2)


def painted(slant_deg=0, has_sheet=True, has_cord=True, ground="#9C7448", cord="#E86A1C", reflection=None):
    picture = Image.new("RGB", SIZE, ground)
    pen = ImageDraw.Draw(picture)

    def corners(points_mm):
        return pixels_of(points_mm, slant_deg).ravel().tolist()

    if reflection:
        pen.ellipse((880, 100, 1500, 800), reflection)
    if has_sheet:
        pen.polygon(corners(SHEET_MM), "#F4F4F0")
    if has_cord:
        pen.line(corners(CORD_MM), cord, 9, "curve")
    ring = np.exp(1j * np.linspace(0, 2 * np.pi, 24))
    for number, at in enumerate(LYING_MM + STANDING_MM):
        outline = (10.5 * ring.real + 1j * (4.5 if at in STANDING_MM else 8.5) * ring.imag) * np.exp(
            1j * number
        )
        pen.polygon(corners(np.column_stack([outline.real, outline.imag]) + at), "#38393E")
    return picture
