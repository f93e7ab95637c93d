"""Logos as designers save them come out in their true colours, or are refused by name."""

import base64
import io

import numpy as np
import pytest
from made_up import png, press_profile, printed
from PIL import Image, ImageCms

from kluster3d.files.artwork import read_artwork
from kluster3d.model.errors import BadInputError
from kluster3d.typesetter.compiler import own_typesetter

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SVG = "<svg " + SPACES + ' viewBox="0 0 200 10">{}</svg>'
PATCH = '<rect id="a" class="m" width="200" height="10" {}/>'
GREEN = (11, 132, 87)
EMBEDDED = base64.b64encode(png((20, 1), colour=GREEN)).decode()


@pytest.fixture
def read(tmp_path):
    def reading(content, name="logo.svg"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else SVG.format(content).encode())
        return read_artwork(tmp_path / name, own_typesetter())

    return reading


def middle_of(picture):
    return picture.getpixel((picture.width // 2, picture.height // 2))


@pytest.mark.parametrize(
    "content",
    [
        PATCH.format('style="fill:#000;fill:color(display-p3 0.2320 0.5098 0.3546)"'),
        PATCH.format('fill="rgb(11 132 87 / 100%)"'),
        PATCH.format('style="fill:#0B8457 icc-color(Press, 0.9, 0.1, 0.8, 0)"'),
        PATCH.format('fill="var(--missing, #0B8457)"'),
        "<style>:root{--a:#0B8457;--b:var(--a)} .m{fill:var(--b)}</style>" + PATCH.format(""),
        "<style>.m{fill:#0B8457} @media (prefers-color-scheme: dark){.m{fill:#fff}}</style>"
        + PATCH.format(""),
        '<style>@import url("https://fonts.invalid/css?family=A:wght@4;7");.m{fill:#0B8457}</style>'
        + PATCH.format(""),
        '<a href="https://shop.invalid">'
        + PATCH.format('fill="#0B8457"')
        + "</a><flowRoot><flowPara/></flowRoot>",
        "<defs>" + PATCH.format('fill="#0B8457"') + '</defs><use xlink:href="#a"/>',
        f'<image width="200" height="10" xlink:href="data:img/png;base64,{EMBEDDED}"/>',
        (
            '<?xml version="1.0" encoding="GB2312"?>'
            + SVG.format(PATCH.format('x-name="图层" fill="#0B8457"'))
        ).encode("gb2312"),
        ('<!DOCTYPE svg [<!ENTITY green "#0B8457">]>' + SVG.format(PATCH.format('fill="&green;"'))).encode(
            "utf-16"
        ),
    ],
    ids=range(12),
)
def test_an_svg_has_the_colour_that_a_browser_gives_it(read, content):
    logo = read(content)
    assert (logo.width / logo.height, middle_of(logo)) == (20, pytest.approx((*GREEN, 255), abs=2))


def test_live_text_is_drawn_in_the_font_and_the_weight_that_its_postscript_name_gives(read):
    def ink(style):
        return np.asarray(read(f'<text y="9" font-size="10" font-family="SourceSansPro-{style}">Hi</text>'))[
            ..., 3
        ].sum()

    assert ink("Black") > 2 * ink("Light") > 0


def saved(picture, kind, profile):
    picture.save(file := io.BytesIO(), kind, quality=98, icc_profile=profile)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_cmyk_logo_is_read_by_its_profile(read, kind):
    inks = (220, 25, 230, 10)
    logo = read(saved(Image.new("CMYK", (16, 16), inks), kind, press_profile()), "logo.jpg")
    assert middle_of(logo)[:3] == pytest.approx(tuple(255 * printed(np.array(inks) / 255)), abs=8)


def test_an_rgb_logo_is_read_by_its_profile_and_keeps_its_alpha(read):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"xXYZ").replace(b"bXYZ", b"rXYZ").replace(b"xXYZ", b"bXYZ")
    logo = read(saved(Image.new("RGBA", (16, 16), (200, 40, 10, 128)), "PNG", swapped), "logo.png")
    assert middle_of(logo) == pytest.approx((10, 40, 200, 128), abs=2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PATCH.format('fill="color-mix(in srgb, red, blue)"'), "color-mix"),
        ("<style>.a{--c:red}.b{--c:blue}</style>" + PATCH.format('fill="var(--c)"'), "--c"),
        ('<text font-family="NoSuchFace-Bold, sans-serif">Hi</text>', "NoSuchFace-Bold"),
        ("<style>.t{font: 9px NoSuchFace}</style><text class='t'>Hi</text>", "NoSuchFace"),
        ("<flowRoot><flowPara>Pebblo</flowPara></flowRoot>", "Pebblo"),
        ('<image xlink:href="other.png"/>', "'other.png'"),
        ("<style>@import 'more.css';</style>", "'more.css'"),
        ('<path fill="url(https://a.invalid/#b)"/>', "a.invalid"),
        (b'<?xml-stylesheet href="more.css"?>' + SVG.format("").encode(), "'more.css'"),
        (
            b'<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>' + SVG.format("<text>&a;</text>").encode(),
            "not a valid SVG",
        ),
        (SVG.format(PATCH.format(""))[:-9].encode(), "not a valid SVG"),
        (b"<html/>", "not a valid SVG"),
        ("", "shows nothing"),
    ],
)
def test_an_svg_that_cannot_be_drawn_truly_is_refused_by_what_it_names(read, content, cause):
    with pytest.raises(BadInputError, match=r"logo\.svg") as refusal:
        read(content)
    assert cause in str(refusal.value)


def test_cmyk_with_no_profile_is_refused_since_it_would_turn_neon(read):
    with pytest.raises(BadInputError, match="CMYK with no profile"):
        read(saved(Image.new("CMYK", (16, 16)), "JPEG", None), "logo.jpg")
