"""A failure here means that stored files would change. That takes a new version and a migration."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter
from recordings import FIRST

from kluster3d.files.recording_conversions import loaded_turn, stored_turn
from kluster3d.files.recordings import RecordingWriter, read_recording
from kluster3d.files.scenes import scene_from_text
from kluster3d.formats import journal, recording
from kluster3d.formats.brand import BRAND
from kluster3d.formats.campaign import CAMPAIGN
from kluster3d.formats.drill import DRILL
from kluster3d.formats.game_order import GAME_ORDER
from kluster3d.formats.party import PARTY
from kluster3d.formats.progress import PROGRESS
from kluster3d.formats.scene import SCENE
from kluster3d.formats.scores import SCORES
from kluster3d.formats.settings import SETTINGS
from kluster3d.formats.shot import SHOT
from kluster3d.model.commands import Aim, Pinch, Pull, Release, Take, Unpinch, Withdraw
from kluster3d.model.events import Event, Evidence, Stray, Touch
from kluster3d.model.geometry import Pose
from kluster3d.model.history import Checkpoint, Excused, Tally, Turn
from kluster3d.model.table import Knock, Layout

FILES = Path(__file__).parents[1] / "files"
SCHEMAS = {
    "scene": SCENE.schema,
    "drill": DRILL.schema,
    "shot": SHOT.schema,
    "brand": BRAND.schema,
    "campaign": CAMPAIGN.schema,
    "settings": SETTINGS.schema,
    "progress": PROGRESS.schema,
    "scores": SCORES.schema,
    "game-order": GAME_ORDER.schema,
    "party": PARTY.schema,
    "journal": journal.Result,
    "manifest": recording.Manifest,
    "turn": recording.Turn,
    "unfinished": recording.Unfinished,
}


def keys_of(name, schema):
    """A line for each key: its path, its keywords, and its default if that is a plain value."""
    whole = TypeAdapter(schema).json_schema()

    def words(node):
        inner = [word for part in node.get("anyOf", ()) for word in words(part)]
        listed = [node["const"]] if "const" in node else node.get("enum", [])
        return [*listed, *inner, *(words(node["items"]) if "items" in node else ())]

    def lines(path, node):
        node = whole["$defs"][node["$ref"].split("/")[-1]] if "$ref" in node else node
        if path != name and node.get("title") == "Scene":
            return
        kind = node.get("properties", {}).get("do", {}).get("const")
        for key, inner in node.get("properties", {}).items():
            place = f"{path}({kind}).{key}" if kind else f"{path}.{key}"
            is_plain = "default" in inner and not isinstance(inner["default"], dict)
            default = [f"= {json.dumps(inner['default'])}"] if is_plain else []
            yield " ".join([place, *map(json.dumps, words(inner)), *default])
            yield from lines(place, inner)
        parts = [*node.get("anyOf", ()), *node.get("oneOf", ()), *node.get("prefixItems", ())]
        for part in [*parts, node.get("items"), node.get("additionalProperties")]:
            if isinstance(part, dict):
                yield from lines(path, part)

    return sorted(set(lines(name, whole)))


def test_the_stored_keys_keywords_and_defaults_stay_as_they_are():
    keys = [line for name, schema in SCHEMAS.items() for line in keys_of(name, schema)]
    assert keys == (FILES / "stored-keys.txt").read_text("utf-8").splitlines()


def test_each_value_of_a_turn_is_stored_under_its_own_key():
    pose = Pose((1.0, 2.0, 3.0), (4.0, 5.0, 6.0, 7.0))
    layout = Layout({8: pose}, ((9.0, 10.0),), True, ((11.0, 12.0, 13.0, 14.0),))
    tally = Tally(
        ((15,), (16,)),
        (17, 18),
        to_play=19,
        idle_turns=20,
        winners=frozenset({21, 53}),
        over=True,
        places=(52,),
    )
    commands = Take(22, pose), Aim(pose, 23.0), Pinch((24.0, 25.0)), Pull((26.0, 27.0), 28.0)
    turn = Turn(
        start=Checkpoint(29, layout, tally, Excused(((30, 31),), {32: 33.0}), ending=True),
        end=Checkpoint(34, Layout({}, (), False), None, checked=True),
        commands=tuple(enumerate([*commands, Release(), Withdraw(), Unpinch()])),
        events=(Event(35.0, "out", 36, (37,)),),
        evidence=Evidence((Touch((38, 39), 40.0, 41.0, True),), (Stray(42, 43.0, 44.0, True),)),
        knocks=(Knock(45.0, 46, "cord", 47.0, (48.0, 49.0, 50.0)),),
        moving_s=51.0,
        before_collecting=Layout({}, (), True),
        ruling="waived",
    )
    adapter, text = TypeAdapter(recording.Turn), (FILES / "stored-turn.json").read_text("utf-8")
    assert adapter.dump_python(stored_turn(turn), mode="json") == json.loads(text)
    assert loaded_turn(adapter.validate_json(text)) == turn


def members(file):
    def without_new_keys(pairs):
        new_keys = ("checked", "cord_stress", "places", "identity", "format")
        values = {key: value for key, value in pairs if key not in new_keys}
        if "winners" in values:
            values["winner"] = next(iter(values.pop("winners")), None)
        return values

    def content(name, data):
        if name.endswith(".npz"):
            return {key: (array.dtype, array.tolist()) for key, array in np.load(io.BytesIO(data)).items()}
        if name.endswith(".toml"):  # it is written in today's version
            return scene_from_text(data.decode()).model_dump()
        return json.loads(data, object_pairs_hook=without_new_keys)

    with zipfile.ZipFile(file) as archive:
        return {name: content(name, archive.read(name)) for name in archive.namelist()}


def test_release_1s_recording_is_written_back_as_it_was():
    packed = RecordingWriter().pack(read_recording(FIRST / "game.kluster"))
    assert members(io.BytesIO(packed)) == members(FIRST / "game.kluster")


def test_what_the_menu_reads_imports_nothing_slow():
    modules = ", ".join(f"kluster3d.files.{name}" for name in ("settings", "past_games", "drills", "scenes"))
    code = f"import sys, {modules}; print(sorted({{'numba', 'scipy', 'trimesh'}} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
