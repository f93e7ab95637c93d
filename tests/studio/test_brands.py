import shutil
from pathlib import Path

import font_source_sans_pro
import numpy as np
import pytest
from made_up import png
from PIL import Image

from kluster3d.files.brands import read_brand
from kluster3d.studio import rendering

BRAND = Path(__file__).parents[2] / "docs/gallery/brand"
FONT = Path(font_source_sans_pro.SourceSansPro).read_bytes()


def test_a_poster_has_its_print_size_its_words_clear_of_the_product_and_its_colour_to_the_edge(run):
    command = f"render --brand {BRAND / 'brand.toml'} --size 100x150mm --dpi 50 --bleed 5 --samples 2 -o"
    assert run(f"{command} a.png")[::2] == (0, "")
    poster = Image.open("a.png")
    assert (poster.size, round(poster.info["dpi"][0])) == ((197 + 20, 295 + 20), 50)
    inked = (np.asarray(poster) != (0xF4, 0xEC, 0xDD)).any(axis=2)
    assert not inked[:10].any() and not inked[-10:].any() and not inked[:, [0, -1]].any()
    bands = np.flatnonzero(
        np.diff((abs(np.asarray(poster, int) - (0xF4, 0xEC, 0xDD)).max(axis=2) > 40).any(axis=1))
    )
    assert len(bands) >= 6  # headline, product and foot, with clear rows between


def test_the_brand_is_printed_on_the_pouch_and_dyes_the_cord(run):
    Path("logo.png").write_bytes(png((30, 20), colour="lime"))
    Path("brand.toml").write_text("logo = 'logo.png'\n[colours]\ncord = 'blue'")
    run("render --brand brand.toml --shot pack --layout none -o a.png --size 160x160 --samples 2")
    red, green, blue = np.moveaxis(np.asarray(Image.open("a.png"), int), 2, 0)
    assert (green > red + 60).sum() > 100 and (blue > green + 60).sum() > 100


def test_the_pouch_takes_a_colour(run):
    Path("brand.toml").write_text("[pouch]\ncolour = 'magenta'")
    run("render --brand brand.toml --layout none -o a.png --size 160x160 --samples 1")
    red, green, blue = np.moveaxis(np.asarray(Image.open("a.png"), int), 2, 0)
    assert (np.minimum(red, blue) > green + 80).sum() > 500


def test_the_brands_text_colour_is_kept_where_the_type_is_large_and_gives_way_where_it_is_small(run):
    grey = (0x88, 0x88, 0x88)  # which has a contrast of 3.5 on white
    Path("brand.toml").write_text("headline = 'Hi'\nlegal = 'Small print'\n[colours]\ntext = '#888888'")
    _, _, error = run("render --brand brand.toml -o a.png --size 480x320 --samples 1")
    words = np.asarray(Image.open("a.png"))[:, :180]
    assert error == "kluster3d: warning: legal: #888888 would not read on #FFFFFF, so it is set plain\n"
    assert (words == grey).all(axis=2).sum() > 100 and words.min() < 90


def test_a_brand_as_windows_saves_it_reads_the_same_and_its_text_stays_text(tmp_path):
    shutil.copytree(BRAND, tmp_path / "art")
    text = 'Logo = "art\\\\logo.svg"\r\nHEADLINE = """\r\n<b>50 %</b> & {0}\r\n007"""\r\n'
    (tmp_path / "brand.toml").write_text(text, "utf-16", newline="")
    kit = read_brand(tmp_path / "brand.toml")
    assert (kit.brand.headline, kit.logo.size) == (
        "<b>50 %</b> & {0}\n007",
        read_brand(BRAND / "brand.toml").logo.size,
    )


@pytest.mark.parametrize(
    ("key", "name", "content", "cause"),
    [
        ("logo", "gone.png", None, "no such file"),
        ("logo", "cut.png", lambda: png((90, 90))[:70], "damaged"),
        ("logo", "huge.png", lambda: png((7000, 7000), "1", 1), "million pixels"),
        ("logo", "clear.png", lambda: png((9, 9), "RGBA", 0), "shows nothing"),
        ("font", "gone.ttf", None, "no such file"),
        ("font", "cut.ttf", lambda: FONT[: len(FONT) // 2], "damaged"),
        ("font", "huge.ttf", lambda: bytes(51_000_000), "limit"),
        ("headline", "\U000f1234", None, "U+F1234"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name_before_any_rendering(
    run, monkeypatch, key, name, content, cause
):
    monkeypatch.setattr(rendering, "render", lambda *_: pytest.fail("it began to render"))
    if content:
        Path(name).write_bytes(content())
    Path("brand.toml").write_text(f"{key} = '{name}'", "utf-8")
    status, _, error = run("render --brand brand.toml --shot lineup -o a.png")
    assert (status, repr(name[0])[1:-1] in error, cause in error) == (2, True, True), error


def test_a_weight_that_the_font_does_not_have_is_refused(run):
    Path("font.ttf").write_bytes(FONT)
    Path("brand.toml").write_text("font = 'font.ttf'\nfont_weight = 700")
    status, _, error = run("render --brand brand.toml -o a.png")
    assert (status, "has no weight 700" in error) == (2, True)


def test_a_key_that_was_added_below_a_heading_is_told_where_it_belongs(run):
    Path("brand.toml").write_text("[box]\nprice = '9 €'", "utf-8")
    assert "'price' belongs above the first heading" in run("render --brand brand.toml -o a.png")[2]
