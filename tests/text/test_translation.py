from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import kluster3d
from kluster3d.files.scenes import scene_from_text
from kluster3d.model.errors import BadInputError
from kluster3d.text import LOCALES, decimal, system_language, tr, trn, use_language


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def forms(value):
    return [value] if isinstance(value, str) else list(value[:2])


@pytest.mark.parametrize("language", ["da", "fr", "nl"])
def test_every_message_is_translated_with_its_placeholders_and_none_is_stale(language):
    found = extract_from_dir(Path(kluster3d.__file__).parent, keywords={"tr": None, "trn": (1, 2)})
    with (LOCALES / f"{language}.po").open("rb") as file:
        catalogue = [message for message in read_po(file) if message.id]
    assert {forms(message.id)[0] for message in catalogue} == {forms(entry[2])[0] for entry in found}
    for message in catalogue:
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert translated
            assert placeholders(translated) == placeholders(english), translated


def test_plurals_follow_the_language_and_a_name_is_never_a_pattern():
    use_language("nl")
    assert [trn("{count} stone", "{count} stones", count) for count in (1, 2)] == ["1 steen", "2 stenen"]
    use_language("en")
    assert tr("{name} wins!", name="{count} %s") == "{count} %s wins!"


@pytest.mark.parametrize(("value", "language"), [("da_DK.UTF-8", "da"), ("de:fr_BE", "fr"), ("C", "en")])
def test_the_system_language_is_followed(value, language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", value)
    assert system_language() == language


def test_only_english_has_a_decimal_point():
    written = [use_language(language) or decimal(2.5) for language in ("da", "fr", "nl", "en")]
    assert written == ["2,5", "2,5", "2,5", "2.5"]


def test_the_details_of_a_files_fault_are_in_the_players_language():
    use_language("fr")
    with pytest.raises(BadInputError) as refusal:
        scene_from_text("[cord]\nlength_mm = 9\nshap = 'oval'")
    assert "doit valoir au moins 400, et non 9" in str(refusal.value) and "inconnue" in str(refusal.value)
