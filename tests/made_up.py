"""Fonts, pictures and a press profile that the tests make for themselves."""

import io
import struct
import warnings

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image
from skimage.color import lab2xyz, xyz2lab

from kluster3d.look.colours import linear, srgb

PAPER_WHITE = (0.9642, 1.0, 0.8249)  # D50, as ICC profiles ask
SRGB_TO_XYZ = np.array([[0.4361, 0.2225, 0.0139], [0.3851, 0.7169, 0.0971], [0.1431, 0.0606, 0.7142]])
DULLED = 0.85  # This press's inks cover only so much.


def bar_font(family, heights, is_variable=False):
    """Each letter is a bar one em wide. In a variable font it grows by a unit for each of weight."""

    def bar(height):
        pen = TTGlyphPen(None)
        if height:
            pen.moveTo((0, 0))
            for corner in ((0, height), (1000, height), (1000, 0)):
                pen.lineTo(corner)
            pen.closePath()
        return pen.glyph()

    names = {letter: f"u{ord(letter):X}" for letter in heights}
    glyphs = {".notdef": bar(0)} | {names[letter]: bar(height) for letter, height in heights.items()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): name for letter, name in names.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    font.setupOS2(usWeightClass=100 if is_variable else 400)
    font.setupPost()
    if is_variable:
        font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
        taller = [(0, 0), (0, 800), (0, 800), *[(0, 0)] * 5]
        font.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, taller)] for name in names.values()})
    font.save(file := io.BytesIO())
    return file.getvalue()


def png(size, mode="RGB", colour="red"):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, "PNG")
    return file.getvalue()


def printed(inks):
    """The sRGB, from 0 to 1, that some CMYK gives on the made-up press."""
    inks = np.asarray(inks, float)
    return (1 - DULLED * inks[..., :3]) * (1 - inks[..., 3:])


def press_profile():
    """An ICC profile of version 2 for that press, with a table each way."""

    def grid(inputs, steps):
        return np.indices((steps,) * inputs).reshape(inputs, -1).T / (steps - 1)

    def table(inputs, steps, values):
        ramp = bytes(range(256))
        matrix = struct.pack(">9i", *(np.eye(3, dtype=int) * 65536).ravel())
        head = b"mft1" + bytes(4) + bytes([inputs, values.shape[1], steps, 0]) + matrix
        return (
            head
            + ramp * inputs
            + np.rint(values.clip(0, 1) * 255).astype("u1").tobytes()
            + ramp * values.shape[1]
        )

    scale, shift = np.array((100, 255, 255)), np.array((0, 128, 128))
    to_lab = table(4, 9, (xyz2lab(linear(printed(grid(4, 9))) @ SRGB_TO_XYZ, "D50") + shift) / scale)
    with warnings.catch_warnings(action="ignore"):  # Most of Lab's cube is no colour at all.
        colours = srgb(lab2xyz(grid(3, 33) * scale - shift, "D50") @ np.linalg.inv(SRGB_TO_XYZ)).clip(0, 1)
    brightest = colours.max(axis=1, keepdims=True)
    to_inks = table(3, 33, np.hstack([(1 - colours / (brightest + 1e-9)) / DULLED, 1 - brightest]))
    white = struct.pack(">3i", *np.rint(np.array(PAPER_WHITE) * 65536).astype(int))
    name = b"Made-up press\0"
    tags = {
        b"desc": b"desc" + bytes(4) + struct.pack(">I", len(name)) + name + bytes(78),
        b"wtpt": b"XYZ " + bytes(4) + white,
    }
    tags |= {b"A2B0": to_lab, b"A2B1": to_lab, b"B2A0": to_inks, b"B2A1": to_inks}
    index, body = b"", b""
    for tag, data in tags.items():
        index += tag + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = bytes(4) + b"\2\x10\0\0prtrCMYKLab " + bytes(12) + b"acsp" + bytes(28) + white + bytes(48)
    whole = head + struct.pack(">I", len(tags)) + index + body
    return struct.pack(">I", len(whole) + 4) + whole
