from hypothesis import given
from hypothesis import strategies as st

from kluster3d.files.scenes import scene_from_text, scene_text
from kluster3d.files.toml_models import dump, parse
from kluster3d.formats.drill import DRILL, Drill
from kluster3d.formats.progress import PROGRESS, Progress
from kluster3d.formats.scene import Scene
from kluster3d.formats.settings import SETTINGS, Settings
from kluster3d.formats.shot import SHOT, Shot

NAMES = st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=20).filter(str.strip)
TEXTS = st.text(max_size=40)
SPOTS = st.tuples(st.floats(-5000, 5000), st.floats(-5000, 5000))
PLACES = st.fixed_dictionaries(
    {"do": st.just("place"), "at_mm": SPOTS},
    optional={"stance": st.sampled_from(["edge", "slant"]), "yaw_deg": st.floats(-360, 360)},
)


def again(value, toml_format):
    return parse(dump(value), toml_format).model_dump()


@given(
    st.lists(NAMES, min_size=1, max_size=4), st.lists(PLACES, max_size=4), st.integers(-(2**62), 2**62), SPOTS
)
def test_a_scene(players, moves, seed, spot):
    scene = Scene(game={"players": players}, moves=moves, set={"seed": seed}, stones=[{"at_mm": spot}])
    assert scene_from_text(scene_text(scene)).model_dump() == scene.model_dump()


@given(NAMES, TEXTS, st.lists(PLACES, min_size=1, max_size=3))
def test_a_drill(title, lesson, solution):
    drill = Drill(title=title, lesson=lesson, solution=solution, scene={"game": {"players": [title]}})
    assert again(drill, DRILL) == drill.model_dump()


@given(TEXTS, SPOTS, st.floats(3, 90))
def test_a_shot(caption, spot, pitch_deg):
    shot = Shot(camera={"target_mm": (*spot, 0), "pitch_deg": pitch_deg}, captions=[{"text": caption}])
    assert again(shot, SHOT) == shot.model_dump()


@given(st.floats(0, 1), st.booleans(), TEXTS)
def test_settings(volume, mute, key):
    settings = Settings(volume=volume, mute=mute, keys={"flip": key})
    assert again(settings, SETTINGS) == settings.model_dump()


@given(NAMES, st.integers(0, 10**6), st.none() | st.floats(0, 1e6))
def test_progress(name, attempts, best):
    result = {"attempts": attempts, "best_seconds": best}
    player = {"drills": {name.strip().lower(): result}, "own_drills": [{"file": name, "result": result}]}
    progress = Progress(players=[player])
    assert again(progress, PROGRESS) == progress.model_dump()
