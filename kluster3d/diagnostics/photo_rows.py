"""These benchmarks time the way from a 12-megapixel photograph to its first advice."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PIL import Image, ImageDraw

from kluster3d.diagnostics.rows import Row
from kluster3d.files.photos import read_photo
from kluster3d.formats.scene import CordSection, GameSection, Scene, SetSection
from kluster3d.model.paper import PAPERS_MM
from kluster3d.scan.reading import read_table
from kluster3d.tactics.crowding import crowded
from kluster3d.tactics.traced_tables import counsel_on

_SIZE = (4000, 3000)
_PIXELS_A_MM = 6
_LOOP_AT_MM = (180, 250)
_SHEET_AT_MM = (380, 100)
_LOOP_MM = 790


def measure() -> Iterator[Row]:
    stones = SetSection(generator=3)
    scene = crowded(Scene(set=stones, cord=CordSection(length_mm=_LOOP_MM), game=GameSection()))
    with TemporaryDirectory() as folder:
        _painted(scene).save(path := Path(folder) / "table.jpg", quality=92)
        began_s = perf_counter()
        tracing = read_table(read_photo(path), "a4", None).tracing
    read_s = perf_counter()
    counsel_on(tracing, stones, GameSection(hand_sizes=(4, 4), grip="real"))
    found = f"{len(tracing.stones)} of {len(scene.stones)} stones"
    yield Row("Reading a 12-megapixel photograph", read_s - began_s, "s", "at most", 5, found)
    yield Row("Its first advice", perf_counter() - read_s, "s", "at most", 10)


def _painted(scene: Scene) -> Image.Image:
    grain = np.random.default_rng(0).integers(-8, 9, (*_SIZE[::-1], 1), np.int16)
    picture = Image.fromarray((grain + np.array((150, 110, 70), np.int16)).astype(np.uint8))
    pen = ImageDraw.Draw(picture)
    sheet = np.array([_SHEET_AT_MM, np.add(_SHEET_AT_MM, PAPERS_MM["a4"])]) * _PIXELS_A_MM
    pen.rectangle(sheet.ravel().tolist(), "#F4F4F0")
    middle = np.multiply(_LOOP_AT_MM, _PIXELS_A_MM)
    pen.circle(middle.tolist(), (_LOOP_MM / 2 / np.pi + 2) * _PIXELS_A_MM, None, "#E86A1C", 4 * _PIXELS_A_MM)
    for stone in scene.stones:
        pen.circle((middle + np.multiply(stone.at_mm, _PIXELS_A_MM)).tolist(), 9 * _PIXELS_A_MM, "#44464C")
    return picture
