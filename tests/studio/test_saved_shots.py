"""A saved shot file gives the same again, and nothing that is asked for is silently ignored."""

import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from planning import kit_of, plan_of
from tables import slow

from kluster3d.files.shots import read_shot
from kluster3d.formats.shot import Shot
from kluster3d.studio.jobs.choosing import JOBS
from kluster3d.studio.simulated.subjects import built_in_record

ROOT = Path(__file__).parents[2]
SUBJECTS = [
    "",
    "",
    "game.kluster",
    "--story highlights",
    "--story chain-reaction --seed 1",
    "--story how-to-play",
]
OUTPUTS = ["a.png", "a.jpg", "a.png --seconds 0.4", "a.gif --seconds 0.5", "a.webm --seconds 0.4", "a.glb"]
FLAGS = [
    [f"--shot {name}" for name in ("hero", "top", "macro", "low", "lineup", "pack", "lifestyle")],
    ["--kluster", "--at 0.3"],
    ["--room cafe", "--room living-room", "--backdrop navy", "--surface slate"],
    ["--hands", "--no-hands"],
    ["--overlay --lang fr", "--caption 'Så: {0}'", "--title Snap"],
    ["--brand brand/brand.toml", "--brand brand/brand.toml --layout bottom", "--cord-colour teal"],
    ["--show poles,field-lines", "--show danger", "--exposure 0.5", "--no-shadow", "--draft"],
]
FILM_FLAGS = ["--move still", "--move dolly", "--move turntable", "--speed 0.5", "--speed 0", ""]


def made(folder):
    """A JPEG's colour profile holds the time of day."""
    return {
        path.name: Image.open(path).tobytes() if path.suffix == ".jpg" else path.read_bytes()
        for path in Path(folder).iterdir()
    }


@pytest.mark.parametrize("seed", [*range(len(OUTPUTS)), *map(slow, range(len(OUTPUTS), 80))])
def test_any_commands_saved_shot_makes_the_same_files(run, seed):
    rng, (out, *timing) = random.Random(seed), OUTPUTS[seed % len(OUTPUTS)].split()
    shutil.copytree(ROOT / "docs/gallery/brand", "brand")
    shutil.copyfile(ROOT / "kluster3d/scenes/still-life.kluster", "game.kluster")
    flags = [rng.choice(SUBJECTS), *(rng.choice(group) for group in FLAGS if rng.random() < 0.55), *timing]
    flags += [rng.choice(FILM_FLAGS), "--fps 5"] * bool(timing) + ["--fps 2"] * (out == "a.glb")
    flags += [f"--size {rng.choice(['96x56', '64x64', '48x88'])} --samples 2"]
    if flags[:3] == ["", "--shot lifestyle", "--at 0.3"]:
        del flags[2]  # Nothing is played at its own table, so it has no such moment.
    for folder in ("first", "again", "shots"):
        Path(folder).mkdir()
    line = f"render {' '.join(flags)} -o first/{out} --save-shot shots/shot.toml"
    status, _, error = run(line)
    while idle := re.search(r"(--[a-z-]+) has no effect .*; leave it out", error):
        names = "--(caption|title)" if idle[1] == "--caption" else idle[1]
        line, removed = re.subn(rf" {names}( '[^']*'| [^- ][^ ]*)?(?= )", "", line)
        assert (status, removed > 0) == (2, True), line
        status, _, error = run(line)
    assert status == 0, line
    assert run(f"render shots/shot.toml -o again/{out}")[0] == 0, flags
    first, again = made("first"), made("again")
    if out == "a.webm":  # each has a random serial number
        first, again = ({name: data[1000:-200] for name, data in files.items()} for files in (first, again))
    assert first and first == again, flags


def test_a_films_or_a_cut_outs_shot_still_makes_a_jpeg_and_says_what_it_left_out(run):
    run("render -o a.png --transparent --seconds 0.2 --fps 5 --size 64x48 --draft --save-shot shot.toml")
    status, _, error = run("render shot.toml -o b.jpg --size 80x60 --samples 1")
    assert (status, Image.open("b.jpg").size) == (0, (80, 60))
    assert "output.transparent" in error and "film.seconds has no effect on a still" in error


@pytest.mark.parametrize(
    ("flags", "idle"),
    [
        ("-o a.glb --caption Hi", "--caption has no effect on a .glb"),
        ("-o a.png --shot lineup --kluster", "--kluster has no effect with --shot lineup"),
        ("-o a.png --no-shadow", "--no-shadow has no effect on a table"),
        ("-o a.png --backdrop red --surface felt", "--surface has no effect with no table"),
        ("-o a.png --lang nl", "--lang has no effect without"),
        ("-o a.png --props box", "--props has no effect with this shot"),
        ("-o a.png --shot contents --layout top", "--layout has no effect with --shot contents"),
        ("-o a.jpg --seconds 2", "--seconds has no effect on a still"),
        ("-o a.png --story rule-sheet --move dolly", "--story rule-sheet makes no film"),
        ("-o a.gif --music tune.wav", "--music needs .mp4 or .webm"),
        ("-o a.png --press-profile press.icc", "--press-profile needs .pdf"),
        ("-o a.png --seed 3", "--seed has no effect"),
    ],
)
def test_a_flag_that_does_nothing_is_refused(run, flags, idle):
    status, _, error = run(f"render {flags} --size 32x32")
    assert (status, idle in error, list(Path().glob("a.*"))) == (2, True, [])


@pytest.mark.parametrize(
    ("staging", "room", "in_model"),
    [
        ('light = "softbox"', "studio", False),
        ('light = "window"', "living-room", True),
        ('Light = " Evening"', "cafe", True),
        ('light = "bright"', "white-studio", True),
        ('light = "softbox"\nroom = "cafe"', "cafe", True),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_an_older_shots_light_becomes_its_room(tmp_path, version, staging, room, in_model):
    (tmp_path / "shot.toml").write_text(f"format = {version}\n[staging]\n{staging}")
    read = read_shot(tmp_path / "shot.toml").staging
    assert (read.room, read.room_in_model) == (room, in_model)


@pytest.mark.parametrize(("version", "cause"), [(2, "should be one of softbox"), (3, "unknown key 'light'")])
def test_a_light_that_the_shots_version_never_had_is_refused(run, version, cause):
    Path("shot.toml").write_text(f"format = {version}\n[staging]\nlight = 'neon'")
    status, _, error = run("render shot.toml -o a.png")
    assert (status, cause in error) == (2, True)


def test_the_pouch_goes_where_the_shot_says_in_a_lineup_too(run):
    Path("shot.toml").write_text("framing = 'lineup'\n[staging]\nbackdrop = 'white'\npouch_at_mm = [-240, 0]")
    assert run("render shot.toml -o a.png --size 200x100 --samples 1")[::2] == (0, "")
    covered = np.asarray(Image.open("a.png")).max(axis=2) < 200
    assert covered[:, :50].mean() > 1.5 * covered[:, -50:].mean()


@pytest.mark.parametrize("subject", ["", "framing = 'lifestyle'"])
@pytest.mark.parametrize(("version", "generator"), [(1, 2), (2, 2), (3, 3)])
def test_a_shot_with_no_source_keeps_the_stones_of_its_version(tmp_path, subject, version, generator):
    (tmp_path / "shot.toml").write_text(f"format = {version}\n{subject}")
    assert built_in_record(read_shot(tmp_path / "shot.toml")).setup.scene.set.generator == generator


@pytest.mark.parametrize(
    ("keys", "things"),
    [
        ("framing = 'pack'", []),
        ("framing = 'pack'\nbrand = 'b.toml'", ["box"]),
        ("framing = 'lifestyle'\nseed = 3", []),
    ],
)
def test_an_older_shot_gets_no_new_things_that_its_camera_would_cut(tmp_path, keys, things):
    (tmp_path / "shot.toml").write_text(f"format = 2\n{keys}")
    shot = read_shot(tmp_path / "shot.toml")
    plan = plan_of("a.png", kit=kit_of(box={}), **shot.model_dump(exclude_unset=True))
    assert ([thing.name for thing in plan.opening.paperware], shot.seed) == (things, 0)


def test_the_help_is_grouped_by_job_and_every_option_that_is_declared_is_a_key_of_a_shot(run):
    sections = run("render --help")[1].split("\n\n")
    (poster,) = [section for section in sections if section.startswith("A poster")]
    assert "--press-profile" in poster and "--music" not in poster
    keys = set(Shot.model_fields) | {
        f"{table}.{key}"
        for table in ("output", "film", "staging")
        for key in Shot.model_fields[table].annotation.model_fields
    }
    assert {option for job in JOBS.values() for option in job.options} <= keys
