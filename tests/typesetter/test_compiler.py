import re

import numpy as np
import pytest
from made_up import bar_font

from kluster3d.model.errors import TypesettingError
from kluster3d.typesetter.compiler import TEMPLATES, Typesetter, letters_of, own_typesetter
from kluster3d.typesetter.fonts import Face, face_named

SIZE = 100


def caption(typesetter, text, weight=400, room=(5000, 5000)):
    brand = {"weight": weight, "text": None}
    values = {"text": text, "ink": "#000000", "size": SIZE, "room": room, "margin": 30, "brand": brand}
    return np.asarray(typesetter.image("caption", values))[..., 3] / 255


@pytest.mark.parametrize(
    "text", ['#read("/etc/hostname")', '#import "@preview/none:0.1.0"', "*a* $b$ // c <d>"]
)
def test_users_words_are_never_read_as_markup(text):
    bars = Typesetter(bar_font("Bars", dict.fromkeys(text, 500)))
    assert caption(bars, text).sum() == pytest.approx(len(text) * 0.5 * SIZE**2, rel=0.01)


def test_no_template_imports_a_package_or_runs_text_as_code():
    templates = {path.name: path.read_text("utf-8") for path in TEMPLATES.glob("*.typ")}
    imported = {
        name for text in templates.values() for name in re.findall(r'(?:import|include) "(.*?)"', text)
    }
    assert imported and imported <= templates.keys()
    assert [name for name, text in templates.items() if re.search(r"\b(eval|read|plugin)\(", text)] == []


@pytest.mark.parametrize("way", ["{}", "../../../../../../..{}"])
def test_a_template_can_read_no_file_that_was_not_handed_to_it(tmp_path, way):
    secret = tmp_path / "secret.svg"
    secret.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    logo = {"file": way.format(secret.as_posix()), "aspect": 1, "plate": None}
    values = {"side": "pouch", "size": (90, 90), "ground": "#FFFFFF", "ink": None, "text": "", "logo": logo}
    brand = {"weight": 400, "text": None, "cord": "#000000", "accent": "#000000"}
    with pytest.raises(TypesettingError, match=r"not found|escape"):
        own_typesetter().image("print", values | {"brand": brand})


def test_the_brands_own_file_is_used_although_a_font_of_its_name_is_installed():
    typesetter = Typesetter(bar_font("Source Sans Pro", {"H": 300}))
    assert caption(typesetter, "H").sum() == pytest.approx(0.3 * SIZE**2, rel=0.01)


@pytest.mark.parametrize(("weight", "height"), [(400, 0.35), (700, 0.65)])
def test_a_variable_font_is_set_at_the_weight_that_is_asked(weight, height):
    typesetter = Typesetter(bar_font("Bars", {"H": 50}, is_variable=True))
    assert caption(typesetter, "H", weight).sum() == pytest.approx(height * SIZE**2, rel=0.02)


def test_a_letter_that_the_brands_font_lacks_comes_from_another_and_one_that_none_has_is_named():
    typesetter = Typesetter(bar_font("Bars", {"H": 300}))
    assert caption(typesetter, "Hg").sum() > caption(typesetter, "H").sum() + 500
    assert (typesetter.lacking("Hg two\u2011player\u00ad"), typesetter.lacking("H\U000f1234")) == (
        [],
        ["\U000f1234"],
    )


def test_hebrew_begins_on_the_right():
    ink = caption(Typesetter(bar_font("Bars", {"א": 700, "ב": 300})), "אב")
    assert (ink[:, 80].sum(), ink[:, 180].sum()) == pytest.approx((30, 70), abs=1)


def test_a_soft_hyphen_shows_only_where_the_word_breaks():
    typesetter = Typesetter(bar_font("Bars", {"a": 500, "-": 100}))
    whole, broken = (caption(typesetter, "aaa\u00adaaa", room=room) for room in ((5000, 5000), (410, 5000)))
    assert (whole.sum(), broken.sum()) == pytest.approx((3.0 * SIZE**2, 3.1 * SIZE**2), rel=0.005)


def test_letters_keep_their_marks():
    assert letters_of("e\u0301a\udc80") == ("e\u0301", "a", "?")


@pytest.mark.parametrize(
    ("name", "face"),
    [
        ("source sans pro", Face("Source Sans Pro", None, False)),
        ("SourceSansPro-SemiboldIt", Face("Source Sans Pro", 600, True)),
        ("SourceSansProper-Bold", None),
    ],
)
def test_a_font_is_found_by_its_family_or_its_postscript_name(name, face):
    assert face_named(name, own_typesetter().fonts) == face
