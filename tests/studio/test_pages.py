"""Posters, banners and sheets, as an independent reader of PDFs finds them."""

import ctypes
import random
import re
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
import zxingcpp
from made_up import press_profile, printed
from PIL import Image, ImageColor
from planning import kit_of
from pypdfium2 import raw as pdfium
from tables import slow

from kluster3d.formats.shot import Shot
from kluster3d.look.colours import linear
from kluster3d.model.errors import BadInputError
from kluster3d.studio import campaign
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.words.layouts import layout_for, poster_page

GALLERY = Path(__file__).parents[2] / "docs/gallery"
POINTS_A_MM = 72 / 25.4
WORDS = [
    "één",
    "koord",
    "Kluster",
    "zenuwslopende",
    "magneetsteentjeskampioenschap",
    "jij",
    "24,95\u00a0€",
    "Åg",
]
BANNERS = [(320, 50), (728, 90), (300, 250), (160, 600), (1940, 500), (1080, 1920)]


def letters_in(page):
    """Yield each letter's box from the top left, its size and its colour."""
    text = page.get_textpage()
    for index in range(text.count_chars()):
        if text.get_text_range(index, 1).strip():
            left, bottom, right, top = text.get_charbox(index)
            channels = [ctypes.c_uint() for _ in range(4)]
            pdfium.FPDFText_GetFillColor(text, index, *channels)
            box = left, page.get_height() - top, right, page.get_height() - bottom
            yield box, pdfium.FPDFText_GetFontSize(text, index), [channel.value for channel in channels[:3]]


def contrast(one, other):
    dark, light = sorted(
        linear(np.array(colour) / 255) @ (0.2126, 0.7152, 0.0722) + 0.05 for colour in (one, other)
    )
    return light / dark


def random_page(seed):
    rng = random.Random(seed)

    def words(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most))) if rng.random() < 0.8 else ""

    colours = {key: f"#{rng.getrandbits(24):06X}" for key in ("background", "text", "accent")}
    wording = {"headline": words(6) or "Hoi", "subhead": words(10), "price": words(1), "legal": words(16)}
    logo = Image.new("RGBA", (rng.randint(40, 400), 60), "red")
    kit = kit_of({"logo": logo}, colours=colours, language="nl", age=rng.choice(["", "14+"]), **wording)
    size = BANNERS[seed % 12] if seed % 12 < len(BANNERS) else (rng.randint(320, 2000), rng.randint(90, 2000))
    request = RenderRequest(Path("a.pdf"), Shot(output={"size": size}), kit)
    return poster_page(RenderRequest(request.out, request.shot.with_values(layout=layout_for(request)), kit))


@pytest.mark.parametrize("seed", [*range(36), *map(slow, range(36, 600))])
def test_no_word_is_on_the_product_off_the_page_too_small_or_too_faint(seed):
    page = random_page(seed)
    try:
        page.proof()
    except BadInputError:
        assert min(page.size) < 400  # A larger page holds any of these words.
        return
    (view,) = page.views
    (pdf_page,) = pypdfium2.PdfDocument(page.pdf([np.zeros((view.height, view.width, 3), np.uint8)]))
    letters = list(letters_in(pdf_page))
    logos = [thing.get_bounds() for thing in pdf_page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])][1:]
    colours = page.request.kit.brand.colours
    assert len(letters) >= 3
    for (left, top, right, bottom), size, colour in letters:
        assert left >= 0 and top >= 0 and right <= page.size[0] and bottom <= page.size[1]
        is_beside = right <= view.left or left >= view.left + view.width
        assert is_beside or bottom <= view.top or top >= view.top + view.height
        for low_x, low_y, high_x, high_y in logos:
            assert (
                right <= low_x
                or left >= high_x
                or bottom <= page.size[1] - high_y
                or top >= page.size[1] - low_y
            )
        assert size >= max(10, 0.02 * min(page.size)) - 0.01
        ground = (
            colours.accent if is_on_price_tag(pdf_page, (left, top), colours.accent) else colours.background
        )
        assert contrast(colour, ImageColor.getrgb(ground)) >= (3 if size >= 24 else 4.5) - 0.02


def is_on_price_tag(page, corner, accent):
    for path in list(page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]))[1:]:
        channels = [ctypes.c_uint() for _ in range(4)]
        pdfium.FPDFPageObj_GetFillColor(path, *channels)
        left, bottom, right, top = path.get_bounds()
        is_within = left <= corner[0] <= right and bottom <= page.get_height() - corner[1] <= top
        if is_within and [c.value for c in channels[:3]] == pytest.approx(ImageColor.getrgb(accent), abs=1):
            return True
    return False


def test_a_poster_for_the_press_has_its_boxes_marks_fonts_inks_and_a_qr_code_that_decodes(run):
    Path("press.icc").write_bytes(press_profile())
    line = (
        f"render --brand {GALLERY}/brand/brand.toml --size A0 --dpi 10 --samples 1 --press-profile press.icc"
    )
    assert run(f"{line} -o a.pdf")[::2] == (0, "")
    (page,) = pypdfium2.PdfDocument("a.pdf")
    trim, bleed, media = (
        np.array(box) / POINTS_A_MM for box in (page.get_trimbox(), page.get_bleedbox(), page.get_mediabox())
    )
    assert trim[2:] - trim[:2] == pytest.approx((841, 1189), abs=0.01)
    assert bleed - trim == pytest.approx((-3, -3, 3, 3), abs=0.01)
    assert "Not for children under 14." in " ".join(page.get_textpage().get_text_range().split())
    texts = list(page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]))
    assert texts and all(pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(text)) for text in texts)
    pictures = list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    assert [picture.get_metadata().colorspace for picture in pictures] == [
        pdfium.FPDF_COLORSPACE_DEVICECMYK
    ] * 2
    marks = [
        np.array(path.get_bounds()) / POINTS_A_MM for path in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH])
    ]
    marks = [mark for mark in marks if (mark[2:] < bleed[:2]).any() or (mark[:2] > bleed[2:]).any()]
    assert len(marks) == 8 and all(
        (mark[:2] > media[:2]).all() and (mark[2:] < media[2:]).all() for mark in marks
    )
    (code,) = zxingcpp.read_barcodes(page.render(scale=0.4).to_pil())
    assert code.text == "https://example.com/kluster"
    document = pypdf.PdfReader("a.pdf")
    assert document.pdf_header == "%PDF-1.7"
    steps = document.pages[0].get_contents().get_data().decode("latin-1")
    inks = np.array([found.split() for found in re.findall(r"^([\d. ]+) k$", steps, re.MULTILINE)], float)
    assert not re.search(r" (rg|g|scn|sc)$", steps, re.MULTILINE | re.IGNORECASE)
    assert (
        255 * printed(inks[0]) == pytest.approx((0xF4, 0xEC, 0xDD), abs=5) and [0, 0, 0, 1] in inks.tolist()
    )
    corner = bytes(pictures[0].get_data(decode_simple=True))[:4]
    assert list(corner) == np.rint(255 * inks[0]).tolist()  # so the photograph meets the page with no seam
    assert document.root_object["/OutputIntents"][0]["/DestOutputProfile"].get_data() == press_profile()


def test_a_profile_that_is_not_for_cmyk_is_refused(run):
    Path("press.icc").write_bytes(b"no profile")
    status, _, error = run("render -o a.pdf --press-profile press.icc")
    assert (status, "press.icc: is no ICC profile for CMYK" in error) == (2, True)


def test_how_to_play_fills_one_sheet_with_the_logo_and_the_rule_on_stones_outside_the_loop(run):
    line = f"render --story how-to-play --lang nl --brand {GALLERY}/brand/brand.toml --dpi 20 --samples 1"
    assert run(f"{line} -o a.pdf") == (0, "Wrote a.pdf\n", "")
    (page,) = pypdfium2.PdfDocument("a.pdf")
    text = " ".join(page.get_textpage().get_text_range().split())
    assert np.array(page.get_size()) / POINTS_A_MM == pytest.approx((210, 297), abs=0.01)
    assert "6. Zet een steen rechtop" in text and "buiten de lus belandt" in text
    pictures = [bytes(picture.get_data()) for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    assert len(set(pictures)) == 7 and min(size for _, size, _ in letters_in(page)) >= 6.5 - 0.01


def write_campaign(text):
    Path("brand.toml").write_text("headline = 'Hold still'\nprice = '9 €'", "utf-8")
    Path("campaign.toml").write_text(f"brand = 'brand.toml'\n{text}", "utf-8")


@pytest.mark.parametrize("file_type", ["png", "jpg", "webp"])
def test_a_campaign_draws_each_size_once_for_all_its_languages(run, monkeypatch, file_type):
    drawn, still = [], campaign.still
    monkeypatch.setattr(
        campaign, "still", lambda plan, *more, **rest: drawn.append(plan) or still(plan, *more, **rest)
    )
    languages = "[[languages]]\nlanguage = 'en'\n[[languages]]\nlanguage = 'pt-BR'\nheadline = 'Não mexa'"
    write_campaign(f"file_type = '{file_type}'\nsizes = [[320, 50], [120, 300]]\n{languages}")
    assert run("campaign campaign.toml -o out --samples 1") == (0, "Wrote 4 pictures to out\n", "")
    english, other = (np.asarray(Image.open(f"out/{tag}-320x50.{file_type}"), int) for tag in ("en", "pt-BR"))
    changed = abs(english - other).max(axis=(0, 2)) > 40
    assert (len(drawn), english.shape, changed[:64].any(), changed[80:200].any()) == (
        2,
        (50, 320, 3),
        False,
        True,
    )
    assert run("campaign campaign.toml -o out --samples 1")[0] == 0  # It knows its own files.


def test_a_campaign_replaces_no_file_of_the_users_and_draws_nothing_unless_all_its_words_fit(
    run, monkeypatch
):
    monkeypatch.setattr(campaign, "still", lambda *_, **__: pytest.fail("it began to render"))
    write_campaign(
        f"sizes = [[900, 900], [320, 50]]\n[[languages]]\nlanguage = 'nl'\nheadline = '{'koord ' * 45}'"
    )
    status, _, error = run("campaign campaign.toml -o out")
    assert (status, "nl-320x50.png: headline: is too long" in error) == (2, True)
    Path("nl-900x900.png").write_text("mine")
    status, _, error = run("campaign campaign.toml -o .")
    assert (status, "was not made by this command" in error) == (2, True)


def test_a_campaign_warns_of_a_sentence_that_a_translation_leaves_out(run):
    write_campaign("sizes = [[64, 64]]\n[[languages]]\nlanguage = 'nl'\nheadline = 'Stil'")
    Path("brand.toml").write_text("headline = 'Hold still'\nsubhead = 'If you can'")
    assert "nl has no subhead" in run("campaign campaign.toml -o out --samples 1")[2]
