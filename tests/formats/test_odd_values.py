"""No value in a file that users write, and no name of an input, gives a traceback."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

from kluster3d import Game
from kluster3d.files.toml_models import dump, parse
from kluster3d.files.vocabulary import vocabulary_of
from kluster3d.formats.brand import BRAND
from kluster3d.formats.drill import DRILL
from kluster3d.formats.progress import PROGRESS
from kluster3d.formats.scene import SCENE
from kluster3d.formats.scores import SCORES
from kluster3d.formats.settings import SETTINGS
from kluster3d.formats.shot import SHOT
from kluster3d.model.errors import BadInputError

FILES = Path(__file__).parents[1] / "files"
HUGE = "0x" + "f" * 5000
ODD_VALUES = [
    HUGE,
    f"[{HUGE}, {HUGE}]",
    "9" * 5000,
    "9" * 39,
    "nan",
    "-inf",
    "1e308",
    "true",
    "0001-01-01T00:00:00+23:59",
    "07:32:00",
    '""',
    '"\\u0000"',
    '"\\u001c2"',
    '"{0} %s"',
    '"rgb(1e9, 0, 0)"',
    "[]",
    "[[], {}]",
    '{ "" = 1 }',
    "[" * 2000,
]
SAMPLES = {
    "format-2/campaign.toml": SHOT,
    "format-2/shot.toml": SHOT,
    "format-1/scene.toml": SCENE,
    "format-2/drill.toml": DRILL,
    "format-2/settings.toml": SETTINGS,
    "format-2/progress.toml": PROGRESS,
    "format-2/scores.toml": SCORES,
    "brand-1/brand.toml": BRAND,
}


@pytest.mark.parametrize(
    "value", [HUGE, "0o" + "7" * 6000, "0b" + "1" * 20_000], ids=["hex", "octal", "binary"]
)
@pytest.mark.parametrize("key", ["set.seed", "format", "set.generator", "cord.length_mm"])
def test_a_huge_number_is_refused_in_one_line_that_names_its_key(run, key, value):
    Path("a.toml").write_text(f"{key} = {value}")
    assert run("simulate a.toml") == (
        2,
        "",
        f"kluster3d: a.toml: {key}: has a number of more than 40 digits\n",
    )


@pytest.mark.parametrize("scene", [{"set": {"seed": 16**5000}}, {"format": 16**5000}])
def test_a_huge_number_from_python_is_refused_too(scene):
    with pytest.raises(BadInputError, match="more than 40 digits"):
        Game.from_scene(scene)


@pytest.mark.parametrize(("sample", "toml_format"), SAMPLES.items(), ids=SAMPLES)
def test_any_key_with_any_value_is_refused_or_can_be_written_again(sample, toml_format):
    text = (FILES / sample).read_text("utf-8")
    parse(text, toml_format)
    assignments = {found[1]: found for found in re.finditer(r"^(\w+) = .*[^\[\n]$", text, re.MULTILINE)}
    assert assignments.keys() & vocabulary_of(toml_format.schema).keys
    for key, found in assignments.items():
        for value in ODD_VALUES:
            with suppress(BadInputError):
                dump(parse(f"{text[: found.start()]}{key} = {value}{text[found.end() :]}", toml_format))


def test_a_key_that_reads_like_a_place_is_not_taken_for_one():
    with pytest.raises(BadInputError, match="at line 2, column"):
        parse('["at line 99"]\n["at line 99"]\n', SCENE)


@pytest.mark.parametrize(
    "name", ["n" * 300 + ".toml", "n" * 300 + ".kluster", "n" * 300, "a.toml/b.toml"], ids=len
)
@pytest.mark.parametrize(
    "command",
    [
        "simulate {}",
        "analyse {}",
        "play {}",
        "replay {}",
        "practice {}",
        "practice {} --verify",
        "render {} -o a.png",
        "render --brand {} -o a.png",
        "render --shot {} -o a.png",
    ],
)
def test_an_input_whose_name_cannot_be_opened_is_refused_in_one_line(run, command, name):
    Path("a.toml").touch()
    status, _, error = run(command.format(name))
    assert (status, error.count("\n")) == (2, 1)
    assert name in error


@pytest.mark.parametrize("name", ["n" * 300 + ".stl", "a\\u0000.stl", "", "a.toml/b.stl"], ids=len)
def test_a_mesh_whose_name_cannot_be_opened_is_refused_in_one_line(run, name):
    Path("a.toml").write_text(f'set.meshes = ["{name}"]')
    status, _, error = run("simulate a.toml")
    assert (status, error.count("\n")) == (2, 1)
