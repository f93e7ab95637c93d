import io
import shutil
from pathlib import Path

import font_source_sans_pro
import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from kluster3d.files.brands import read_brand
from kluster3d.studio import rendering
from kluster3d.studio.words.blocks import lettered
from kluster3d.studio.words.painting import contrast
from kluster3d.studio.words.shaping import Typeface
from kluster3d.studio.words.style import Style

BRAND = Path(__file__).parents[2] / "docs/gallery/brand"
FONT = Path(font_source_sans_pro.SourceSansPro).read_bytes()
SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SVG = "<svg " + SPACES + ' viewBox="0 0 20 10">{}</svg>'
SQUARE = '<rect id="a" width="20" height="10" fill="red"/>'


def png(size, mode="RGB", colour="red"):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, "PNG")
    return file.getvalue()


def arabic_font():
    """Squares for a, 1, 2, the letter beh and its initial form, and one Chinese character."""
    names, pen = [".notdef", "space", "a", "one", "two", "beh", "beh.init", "han"], TTGlyphPen(None)
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({32: "space", 97: "a", 49: "one", 50: "two", 0x628: "beh", 0x78C1: "han"})
    pen.moveTo((0, 0)), pen.lineTo((0, 700)), pen.lineTo((900, 700)), pen.lineTo((900, 0)), pen.closePath()
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    features = "languagesystem arab dflt; feature init { sub beh by beh.init; } init;"
    addOpenTypeFeaturesFromString(builder.font, features)
    builder.save(file := io.BytesIO())
    return Typeface(file.getvalue()), names


def test_arabic_joins_and_runs_from_the_right_with_its_numbers_the_right_way_round():
    face, names = arabic_font()
    glyphs, _ = face.shaped("a \u0628\u0628 12", False)
    assert [names[glyph.number] for glyph in glyphs] == [
        "a",
        "space",
        "one",
        "two",
        "space",
        "beh",
        "beh.init",
    ]


def test_lines_break_where_they_are_told_to_and_between_chinese_characters():
    face, _ = arabic_font()
    one, told, unspaced = (lettered(face, text, "red", 20, 130) for text in ("aa", "a\na", "磁" * 10))
    assert told.height == unspaced.height > 1.8 * one.height
    assert unspaced.width < 110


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


def test_words_that_would_not_read_get_another_colour_and_a_warning(run):
    Path("brand.toml").write_text("headline = 'Hi'\n[colours]\nbackground = 'navy'\ntext = 'black'")
    assert "would not read" in run("render --brand brand.toml -o a.png --size 64x64 --samples 1")[2]
    assert contrast(Style(read_brand(Path("brand.toml"))).ink("navy"), "navy") > 4.5


def test_a_brand_as_windows_saves_it_reads_the_same_and_its_text_stays_text(tmp_path):
    shutil.copytree(BRAND, tmp_path / "art")
    text = 'Logo = "art\\\\logo.svg"\r\nHEADLINE = """\r\n<b>50 %</b> & {0}\r\n007"""\r\n'
    (tmp_path / "brand.toml").write_text(text, "utf-16", newline="")
    kit = read_brand(tmp_path / "brand.toml")
    assert (kit.brand.headline, kit.logo.size) == (
        "<b>50 %</b> & {0}\n007",
        read_brand(BRAND / "brand.toml").logo.size,
    )


def test_an_svg_may_point_into_itself(tmp_path):
    (tmp_path / "logo.svg").write_text(SVG.format(f'<defs>{SQUARE}</defs><use xlink:href="#a"/>'))
    (tmp_path / "brand.toml").write_text("logo = 'logo.svg'")
    logo = read_brand(tmp_path / "brand.toml").logo
    assert (logo.width / logo.height, logo.getpixel((9, 9))) == (2, (255, 0, 0, 255))


@pytest.mark.parametrize(
    ("key", "name", "content", "cause"),
    [
        ("logo", "gone.png", None, "no such file"),
        ("logo", "cut.png", lambda: png((90, 90))[:70], "damaged"),
        ("logo", "huge.png", lambda: png((7000, 7000), "1", 1), "million pixels"),
        ("logo", "clear.png", lambda: png((9, 9), "RGBA", 0), "shows nothing"),
        ("logo", "cut.svg", lambda: SVG.format(SQUARE)[:-9].encode(), "not a valid SVG"),
        ("logo", "file.svg", lambda: SVG.format('<image xlink:href="other.png"/>').encode(), "'other.png'"),
        (
            "logo",
            "style.svg",
            lambda: SVG.format("<style>@import 'more.css';</style>").encode(),
            "'more.css'",
        ),
        (
            "logo",
            "web.svg",
            lambda: SVG.format('<path fill="url(https://a.invalid/#b)"/>').encode(),
            "a.invalid",
        ),
        ("logo", "text.svg", lambda: SVG.format("<text>Hi</text>").encode(), "outlines"),
        ("font", "gone.ttf", None, "no such file"),
        ("font", "cut.ttf", lambda: FONT[: len(FONT) // 2], "damaged"),
        ("font", "huge.ttf", lambda: bytes(51_000_000), "limit"),
        ("headline", "磁石", None, "U+78C1"),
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
    assert (status, name[0] in error, cause in error) == (2, True, True), error


def test_brackets_round_latin_letters_stay_with_them_in_an_arabic_line():
    line = "\u0628 a (12)"
    glyphs, _ = arabic_font()[0].shaped(line, True)
    assert "".join(line[glyph.place] for glyph in glyphs) == "a (12) \u0628"
