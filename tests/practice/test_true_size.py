"""PDFium draws the sheets, and they are measured in its pixels."""

import numpy as np
import pypdfium2
import pytest
from scipy import ndimage

PIXELS_A_MM = 8
SCENE = """
set = { generator = 3 }
cord = { length_mm = %d }
stones = [{ id = 0, at_mm = [-40, -30] }, { id = 1, at_mm = [40, 30], pole = "south" }]
"""
PALE = 235  # of a lying stone


def printed(run, tmp_path, cord_mm, flags=""):
    (tmp_path / "table.toml").write_text(SCENE % cord_mm)
    assert run(f"practice table.toml --print out.pdf {flags}")[0] == 0
    return pypdfium2.PdfDocument(tmp_path / "out.pdf")


def pixels_of(page):
    return page.render(PIXELS_A_MM * 25.4 / 72).to_numpy()[..., :3].astype(int)


@pytest.mark.parametrize(("paper", "size_mm"), [("a4", [210, 297]), ("letter", [215.9, 279.4])])
def test_the_loop_the_stones_and_the_scale_are_true_within_half_a_millimetre(run, tmp_path, paper, size_mm):
    (page,) = printed(run, tmp_path, 540, f"--sheet {paper}")
    pixels = pixels_of(page)
    assert np.multiply(page.get_size(), 25.4 / 72) == pytest.approx(size_mm, abs=0.1)

    cord = np.argwhere(np.ptp(pixels, axis=2) > 50)
    assert np.ptp(cord, axis=0) / PIXELS_A_MM - 4 == pytest.approx([540 / np.pi] * 2, abs=0.5)

    stones, count = ndimage.label(
        ndimage.binary_opening(ndimage.binary_fill_holes((abs(pixels - PALE) < 3).all(axis=2)), iterations=8)
    )
    upper, lower = np.array(ndimage.center_of_mass(stones > 0, stones, range(1, count + 1))) / PIXELS_A_MM
    assert upper - lower == pytest.approx((-60, 80), abs=0.5)

    head = ndimage.label(pixels[: 44 * PIXELS_A_MM].max(axis=2) < 128)[0]
    longest = max(across.stop - across.start for _, across in ndimage.find_objects(head))
    assert longest / PIXELS_A_MM == pytest.approx(100, abs=0.5)


def test_a_loop_too_large_for_one_sheet_is_shared_whole_between_two(run, tmp_path):
    pages = printed(run, tmp_path, 730)
    cords_mm = [(np.ptp(pixels_of(page), axis=2) > 50).sum() / PIXELS_A_MM**2 / 3.7 for page in pages]
    assert (len(pages), sum(cords_mm)) == (2, pytest.approx(730, rel=0.04))


def test_a_join_goes_between_the_stones(run, tmp_path):
    (tmp_path / "table.toml").write_text("cord = { length_mm = 730 }\nstones = [{ at_mm = [0, 0] }]")
    run("practice table.toml --print out.pdf")
    pages = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    pale = [(abs(pixels_of(page) - PALE) < 3).all(axis=2) for page in pages]
    assert sorted(ndimage.binary_opening(part, iterations=8).any() for part in pale) == [False, True]


def test_a_drill_is_printed_with_its_lesson_in_the_language_asked_for(run, tmp_path):
    assert run("practice first-gap --print out.pdf --lang nl")[0] == 0
    words = pypdfium2.PdfDocument(tmp_path / "out.pdf")[0].get_textpage().get_text_bounded()
    assert "Leg een steen zonder fout neer." in words
