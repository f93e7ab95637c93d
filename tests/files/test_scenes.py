import pytest
from hypothesis import given
from hypothesis import strategies as st

from kluster3d.files.opening import new_record
from kluster3d.files.scenes import read_scene, scene_from_text, scene_text
from kluster3d.formats.scene import GameSection, Scene
from kluster3d.model.errors import BadInputError

SCENE = """format = 1
[set]
seed = 3
[table]
surface = "felt"
[cord]
points_mm = [[-100, -100], [100, -100], [100, 100], [-100, 100]]
[game]
players = ["Søren", "ZOË {x}"]
hands = [[2, 3], [4, 5]]
[[stones]]
id = 0
at_mm = [0.0, 0.0]
stance = "edge"
[[stones]]
position_mm = [60, 0, 4.5]
quaternion_xyzw = [0, 0, 0, 1]
[[moves]]
do = "place"
at_mm = [-70, 20]
[[moves]]
do = "wait"
"""
SHOUTED = (
    SCENE.replace("[table]", "[Table]")
    .replace('surface = "felt"', 'SURFACE = " Felt "')
    .replace('"place"', '"PLACE"')
)


@pytest.mark.parametrize(
    "data",
    [
        SCENE.encode("utf-8-sig"),
        SCENE.encode("utf-16"),
        SCENE.encode("utf-16-be"),
        SCENE.replace("\n", "\r\n").encode(),
        SCENE.replace("\n", "\r").encode(),
        SCENE.replace("\n", "  \n\t").encode(),
        SCENE.replace("0.0", "0").replace("seed = 3", "seed = 3.0").encode(),
        SHOUTED.encode(),
        SCENE.replace(" = ", " =\xa0").encode(),
    ],
    ids=[
        "BOM",
        "UTF-16",
        "UTF-16 with no mark",
        "CRLF",
        "CR",
        "spaces",
        "numbers",
        "letter case",
        "no-break spaces",
    ],
)
def test_a_scene_as_people_save_it_reads_like_the_clean_one(data, tmp_path):
    (tmp_path / "scene.toml").write_bytes(data)
    assert read_scene(tmp_path / "scene.toml") == scene_from_text(SCENE)


def test_a_written_scene_states_every_value_and_reads_back_the_same():
    text = scene_text(scene_from_text(SCENE))
    assert all(
        key in text for key in ("generator", "count", "kluster", "solo_faults", "tilt_deg", "speed_mm_s")
    )
    assert scene_from_text(text).model_dump() == scene_from_text(SCENE).model_dump()


@given(st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=60).filter(str.strip))
def test_a_name_in_any_script_is_stored_exactly(name):
    assert scene_from_text(scene_text(Scene(game=GameSection(players=(name,))))).game.players == (name,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[cord]\nlenght_mm = 900", "unknown key 'lenght_mm'; did you mean 'length_mm'"),
        ("[[moves]]\ndo = 'drag'\npath_mm = [[0, 0]]\nspeed = 3", "move 1.*did you mean 'speed_mm_s'"),
        ("[gmae]", "did you mean 'game'"),
        ("[cord]\nlength_mm = 100", "cord.length_mm.*400"),
        ("[cord]\nlength_mm = nan", "cord.length_mm"),
        ("[cord]\nlength_mm = true", "cord.length_mm"),
        ("[table]\nsurface = 'marble'", "table.surface.*'oak'.*not 'marble'"),
        ("[[moves]]\ndo = 'jump'", "move 1: do must be"),
        ("[[stones]]\nat_mm = [1]", "entry 1, at_mm: has too few"),
        ("[stones]\nid = 1", "double brackets"),
        ("seed = = 3", "not valid TOML.*line 1"),
        ("format = 99", "format 99.*upgrade"),
        ("[[stones]]\nid = 30", "no stone 30"),
        ("[game]\nhands = [[1], [1]]", "stone 1 is named twice"),
        ("[game]\nplayers = ['a', 'b', 'c', 'd', 'e']", "game.players.*at most 4"),
        ("[game]\nhands = [[1]]", "one entry for each of the 2 players"),
        ("[game]\nhand_sizes = [3, 4]", "adds up to 7"),
        ("[set]\ncount = 30\n[game]", "a game has 24"),
        ("[[stones]]\n[[stones]]\nat_mm = [8, 0]", "stones 0 and 1 overlap"),
        ("[[stones]]\nposition_mm = [0, 0, -3]", "sunk in the table"),
        ("[[stones]]\nat_mm = [0, 0]\nposition_mm = [0, 0, 9]", "either position_mm or at_mm"),
        ("[cord]\npoints_mm = [[0, 0], [200, 200], [200, 0], [0, 200]]", "crosses itself"),
        ("[cord]\npoints_mm = [[0, 0], [20, 0], [0, 20]]", "68 mm long"),
        ("[set]\nmeshes = ['missing.stl']", "missing.stl: no such file"),
    ],
)
def test_a_faulty_scene_is_refused_with_its_file_key_and_cause(text, message, tmp_path):
    path = tmp_path / "faulty.toml"
    path.write_text(text)
    with pytest.raises(BadInputError, match=f"faulty.toml: .*{message}"):
        new_record(read_scene(path), path)


def test_text_in_a_legacy_encoding_is_refused_by_line(tmp_path):
    (tmp_path / "scene.toml").write_bytes(SCENE.encode("cp1252"))
    with pytest.raises(BadInputError, match="line 9 is not UTF-8"):
        read_scene(tmp_path / "scene.toml")


@given(st.integers(0, len(SCENE) - 1), st.integers(0, 6), st.text(max_size=3))
def test_a_mutated_scene_loads_or_is_refused(start, length, inserted):
    try:
        scene = scene_from_text(SCENE[:start] + inserted + SCENE[start + length :])
    except BadInputError as error:
        assert str(error)
    else:
        assert scene_from_text(scene_text(scene)).model_dump() == scene.model_dump()
