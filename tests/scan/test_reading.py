import tomllib

import numpy as np
import pytest
from painted_tables import CORD_LENGTH_MM, LYING_MM, SHEET_MM, STANDING_MM, painted, pixels_of
from PIL import ExifTags, Image
from scipy.spatial.distance import pdist

from kluster3d.render.back_ends import RASTERISER
from kluster3d.scan.reading import read_table
from models.finder.maker.tables import Sitting, photographs
from tests.studies.scans import FIRST_UNSEEN_SET, Score, add_to, as_a_phone_would


def worst_error_mm(spots_mm):
    """The distances between stones do not depend on how the picture was turned."""
    assert len(spots_mm) == 6
    return abs(np.sort(pdist(spots_mm)) - np.sort(pdist(LYING_MM + STANDING_MM))).max()


def spots_of(reading):
    return [stone.at_mm for stone in reading.tracing.stones]


@pytest.mark.parametrize(
    "painting",
    [
        {},
        {"slant_deg": 40},
        {"slant_deg": 20, "ground": "#2F6B45", "cord": "#F2F2F2"},
        {"ground": "#B9B9B9", "cord": "#2040C0"},
        {"ground": "#6F8F80", "reflection": "#EFF9F1"},
    ],
)
def test_a_painted_table_is_read_to_within_a_few_millimetres(painting):
    reading = read_table(painted(**painting), "a4", None)
    assert worst_error_mm(spots_of(reading)) < 3
    assert sum(stone.is_standing for stone in reading.tracing.stones) == 1


def test_the_table_is_not_mirrored():
    reading = read_table(painted(), "a4", None)
    (standing,) = (stone for stone in reading.tracing.stones if stone.is_standing)
    assert standing.at_mm == pytest.approx(STANDING_MM[0], abs=3)


def test_the_cords_length_gives_the_scale_of_a_view_from_above():
    assert worst_error_mm(spots_of(read_table(painted(has_sheet=False), None, CORD_LENGTH_MM))) < 3


def test_a_sheet_that_cannot_be_seen_can_be_pointed_out_in_any_order():
    picture = painted(30, has_sheet=False)
    assert "No sheet of A4" in read_table(picture, "a4", None).problem
    assert (
        worst_error_mm(spots_of(read_table(picture, "a4", None, pixels_of(SHEET_MM[[2, 0, 1, 3]], 30)))) < 3
    )


def test_a_cord_that_disagrees_with_the_sheet_is_told_of():
    assert "not the 900 mm that you gave" in " ".join(read_table(painted(), "a4", 900).remarks)


def test_rendered_tables_of_unseen_stones_are_read():
    rng = np.random.default_rng(0)
    score = Score()
    for photograph in photographs(
        Sitting("oak", "studio", FIRST_UNSEEN_SET, RASTERISER, (1600, 1200), 2, True), 3, rng
    ):
        photo, pixels_of = as_a_phone_would(photograph, rng)
        add_to(score, read_table(photo, "a4", None), photograph.truth, pixels_of)
    counts = score.counts
    assert (counts["found"], counts["false"]) == (counts["stones"], 0)
    assert counts["rightly called"] > 0.85 * counts["stones"]
    assert np.median(score.errors_mm) < 2


def test_a_turned_photograph_becomes_a_scene_with_unknown_poles_and_none_of_its_metadata(run, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Model] = "Zoe's phone"
    painted(25).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "kitchen.JPG", exif=exif)
    status, said, _ = run("scan kitchen.JPG -o table.toml")
    text = (tmp_path / "table.toml").read_text()
    stones = tomllib.loads(text)["stones"]
    assert (status, "6 stones, of which 1 stand" in said) == (0, True)
    assert worst_error_mm([stone["at_mm"] for stone in stones]) < 3
    assert [stone["at_mm"] for stone in stones if stone["stance"] == "edge"] == [
        pytest.approx(STANDING_MM[0], abs=3)
    ]
    assert {stone["pole_known"] for stone in stones} == {False}
    assert ("Zoe" in text, "kitchen" in text) == (False, False)
    assert run("simulate table.toml")[0] == 0


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: painted(has_sheet=False).save(path), "No sheet of A4 paper"),
        (lambda path: painted(has_cord=False).save(path), "No closed loop"),
        (lambda path: Image.new("RGB", (1, 1)).save(path), "No sheet of A4 paper"),
        (lambda path: Image.new("1", (9000, 8000)).save(path), "more than 64 million pixels"),
        (lambda path: path.write_text("no picture"), "is damaged"),
    ],
)
def test_a_picture_that_cannot_be_read_gets_the_reason_and_no_scene(run, tmp_path, make, cause):
    make(tmp_path / "photo.png")
    status, _, said = run("scan photo.png -o table.toml")
    assert (status, cause in said, "photo.png" in said) == (2, True, True)
    assert not (tmp_path / "table.toml").exists()
