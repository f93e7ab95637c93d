import sys

import numpy as np
import pytest
from made_up import bar_font

from kluster3d.typesetter.compiler import own_typesetter
from kluster3d.view import lettering

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there can a test install a font")

SIZE = 20
HEIGHTS = {"李": 700, "王": 300, "א": 700, "ב": 300}  # of the bar that the test's font draws, in 1000


def forget_fonts():
    for function in (own_typesetter, lettering.width_of, lettering.character_edges):
        function.cache_clear()


@pytest.fixture(autouse=True)
def installed_fonts(tmp_path, monkeypatch):
    """The system has one font, beside files that are none."""
    font = bar_font("Bars", HEIGHTS)
    (tmp_path / "bars.ttf").write_bytes(font)
    (tmp_path / "damaged.ttf").write_bytes(font[:100])
    (tmp_path / "empty.otf").touch()
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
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
    assert np.ravel(lettering.character_edges("אב", SIZE, False)) == pytest.approx(
        [2 * SIZE, SIZE, SIZE, 0], abs=0.5
    )


def test_a_letter_that_no_font_has_shows_as_a_placeholder():
    assert lettering.raster("张", SIZE, False).any()
    assert np.array_equal(lettering.raster("张", SIZE, False), lettering.raster("刘", SIZE, False))


def test_a_line_does_not_break_between_a_figure_and_its_unit():
    width = lettering.width_of("The limit is 30", SIZE, False)
    assert lettering.wrapped("The limit is 30 mm.", SIZE, False, width) == ("The limit is", "30 mm.")
