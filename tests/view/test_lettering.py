import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from kluster3d.view import lettering, system_fonts

SIZE = 20
HEIGHTS = {"李": 700, "王": 300, "א": 700, "ב": 300}  # of the bar that the test's font draws, in 1000


def forget_fonts():
    for module in (lettering, system_fonts):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def write_font(path, family, heights):
    def bar(height):
        pen = TTGlyphPen(None)
        if height:
            pen.moveTo((0, 0))
            for corner in ((0, height), (1000, height), (1000, 0)):
                pen.lineTo(corner)
            pen.closePath()
        return pen.glyph()

    glyphs = {".notdef": bar(0)} | {f"u{ord(letter):X}": bar(height) for letter, height in heights.items()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): f"u{ord(letter):X}" for letter in heights})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.save(path)


@pytest.fixture(autouse=True)
def installed_fonts(tmp_path, monkeypatch):
    """The font to use comes last by name, after one with no outlines and files that are no fonts."""
    write_font(tmp_path / "blank.ttf", "A Blank Sans", dict.fromkeys(HEIGHTS, 0))
    (tmp_path / "damaged.ttf").write_bytes((tmp_path / "blank.ttf").read_bytes()[:100])
    (tmp_path / "empty.otf").touch()
    (tmp_path / "nested").mkdir()
    write_font(tmp_path / "nested" / "bars.TTF", "Bars", HEIGHTS)
    monkeypatch.setattr(system_fonts, "_font_folders", lambda: [str(tmp_path), str(tmp_path / "missing")])
    forget_fonts()
    yield
    forget_fonts()


def ink_height_at(text, x):
    return lettering.raster(text, SIZE, False)[:, round(x)].sum() / 255


def test_letters_that_the_games_font_lacks_come_from_an_installed_one_beside_its_own():
    start = lettering.width_of("Li ", SIZE, False)
    assert lettering.width_of("Li 李王", SIZE, False) == pytest.approx(start + 2 * SIZE, abs=1)
    assert ink_height_at("Li 李王", start + 0.5 * SIZE) == pytest.approx(0.7 * SIZE, abs=0.2)
    assert ink_height_at("Li 李王", start + 1.5 * SIZE) == pytest.approx(0.3 * SIZE, abs=0.2)
    alone, mixed = (lettering.raster(text, SIZE, False)[:, :start] for text in ("Li ", "Li 李王"))
    assert np.abs(alone.astype(int) - mixed).mean() < 4


def test_hebrew_runs_from_right_to_left_and_so_does_its_caret():
    assert ink_height_at("אב", 1.5 * SIZE) == pytest.approx(0.7 * SIZE, abs=0.2)
    assert lettering.character_edges("אב", SIZE, False) == ((2 * SIZE, SIZE), (SIZE, 0))


def test_a_letter_that_no_font_has_shows_as_a_placeholder():
    assert lettering.raster("张", SIZE, False).any()
    assert np.array_equal(lettering.raster("张", SIZE, False), lettering.raster("刘", SIZE, False))
