"""The game in six steps, for a customer. They are all moments of one simulated game."""

from dataclasses import dataclass, replace

import numpy as np

from kluster3d.formats.scene import Scene
from kluster3d.formats.shot import Arrow, BuiltInGenerator, Camera, Caption, RampKey, Shot
from kluster3d.look.optics import Size, shot_optics
from kluster3d.model.commands import Pinch, Release, Unpinch
from kluster3d.model.geometry import MM, Floats, Vec3, vec2
from kluster3d.model.table import BEAT_S
from kluster3d.record.chain_reaction import biggest_chain_reaction
from kluster3d.record.game_record import GameRecord
from kluster3d.record.timeline import Timeline
from kluster3d.studio.camera.framing import balls, fitted
from kluster3d.studio.directing import story_plan
from kluster3d.studio.jobs.job import OF_A_SCENE, Job
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.words.layouts import page_of, poster_page
from kluster3d.text import tr

_STEP_S = 3.0
_MOVES = [
    {"do": "drag", "path_mm": [(-82, 117), (-90, 130)], "speed_mm_s": 5},
    {"do": "place", "at_mm": (-72, -20), "yaw_deg": 20},
    {"do": "place", "at_mm": (70, 60), "yaw_deg": 70},
    {"do": "place", "at_mm": (-45, 75), "yaw_deg": 130},
    {"do": "place", "at_mm": (38, -56), "yaw_deg": 160},
    {"do": "place", "at_mm": (-4, -2), "yaw_deg": 100},
    {"do": "place", "at_mm": (17, -29), "pole": "south"},  # too near
    {"do": "drag", "path_mm": [(-118, -80), (-148, -108)], "speed_mm_s": 40},
    {"do": "place", "at_mm": (-100, -85), "yaw_deg": 40},
    {"do": "place", "at_mm": (62, -48), "stance": "edge", "yaw_deg": 10},
]
_DRAG_TURN = 6
_STAND_TURN = 7


@dataclass(frozen=True)
class _Step:
    heading: str
    text: str
    from_s: float  # in the game
    speed: float
    still: float  # the share of the step at which its picture is taken
    seen_mm: list[Vec3]  # all of these are in view
    yaw_deg: float
    pitch_deg: float
    arrows: list[list[Vec3]]


def demonstration(generator: BuiltInGenerator) -> Scene:
    """Return the game from which the steps are taken."""
    return Scene.model_validate({"set": {"generator": generator}, "game": {}, "moves": _MOVES})


def _series(brief: Brief) -> RenderPlan:
    page = poster_page(brief.request)
    return story_plan(brief.with_shot(_directed(brief.shot, _steps(brief.record), page.view_size)), page)


def _sheet(brief: Brief) -> RenderPlan:
    steps = _steps(brief.record)
    directed = _directed(brief.shot, steps, brief.request.size)
    stills_s = directed.film.stills_s
    # A shot file may have changed the steps' words.
    captions = [caption for caption in directed.captions if caption.heading is not None]
    shown = [next((c for c in captions if c.shows_at(s)), Caption(text="", heading="")) for s in stills_s]
    wording = {
        "headline": tr("How to play"),
        "steps": [{"heading": caption.heading, "text": caption.text} for caption in shown],
        "outside": {
            "heading": tr("Keep them inside the loop"),
            "text": tr(
                "Any stone that ends up outside the loop on your turn, even partly, goes into your hand."
            ),
        },
    }
    page = page_of(brief.request, "rule-sheet", wording)
    return story_plan(brief.with_shot(_directed(brief.shot, steps, page.view_size)), page)


def _directed(shot: Shot, steps: list[_Step], view: Size) -> Shot:
    """Fill in the values that the shot leaves open."""
    seconds = shot.film.seconds or len(steps) * _STEP_S
    step_s = (seconds - shot.film.end_card_s) / len(steps)
    ramp = []
    cameras = []
    captions = []
    arrows = []
    stills = []
    for index, step in enumerate(steps):
        start_s = round(index * step_s, 5)
        end_s = round((index + 1) * step_s, 5)
        ramp.append(
            RampKey(
                time_s=start_s,
                at_s=round(step.from_s, 4),
                speed=min(100, step.speed * _STEP_S / step_s),
                cut=True,
            )
        )
        cameras.append(_camera(step, view).with_values(time_s=start_s, cut=True))
        captions.append(
            Caption(heading=f"{index + 1}. {step.heading}", text=step.text, from_s=start_s, to_s=end_s)
        )
        arrows += [Arrow(path_mm=tuple(path), from_s=start_s, to_s=end_s) for path in step.arrows]
        stills.append(round(start_s + step.still * step_s, 5))
    shot = shot.changed("film", seconds=seconds, stills_s=shot.film.stills_s or stills)
    if not any(caption.heading is not None for caption in shot.captions):
        shot = shot.with_values(captions=[*captions, *shot.captions])
    return shot.with_values(
        ramp=shot.ramp or ramp, camera=shot.camera or cameras, arrows=shot.arrows or arrows
    )


def _camera(step: _Step, view: Size) -> Camera:
    points = np.vstack([step.seen_mm, *step.arrows]) * MM
    camera = Camera(yaw_deg=step.yaw_deg, pitch_deg=step.pitch_deg, lens_mm=70, f_number=28)
    camera = fitted(camera, balls(points, 14 * MM), view, fill=0.96)
    return camera.with_values(
        focus_mm=round(float(shot_optics(camera, view).depths(points.mean(axis=0))) / MM, 1)
    )


def _steps(record: GameRecord) -> list[_Step]:
    timeline = Timeline(record)
    chain = biggest_chain_reaction(record, "--story how-to-play")

    def before(turn: int, kind: type, seconds: float) -> float:
        time_s = next(
            beat * BEAT_S for beat, command in record.turns[turn].commands if isinstance(command, kind)
        )
        return timeline.record_time(timeline.clock_time(time_s) - seconds)

    touch_s = chain.kluster.time_s
    apart, together = chain.places(np.array([touch_s - 0.25, chain.last_s])) / MM
    x, y, _ = together.mean(axis=0).round().tolist()
    pulls = [_towards(place, together.mean(axis=0)) for place in apart if place[2] < 10]
    drag_s = before(_DRAG_TURN, Unpinch, 0) - before(_DRAG_TURN, Pinch, 0)
    return [
        _Step(
            tr("Share out the stones"),
            tr("Lay the cord in a loop, and give everybody the same number of stones."),
            0,
            0.6,
            0.5,
            [(-225, 0, 0), (225, 0, 0), (0, 150, 0), (0, -150, 0)],
            0,
            52,
            [[(side * 25, 0, 0), (side * 85, 0, 28), (side * 150, 0, 14)] for side in (-1, 1)],
        ),
        _Step(
            tr("Take turns to place one"),
            tr("Set a stone down inside the loop. The first with no stones left wins."),
            before(3, Release, 0.35),
            0.17,
            0.6,
            [(-75, -30, 0), (150, -62, 90), (38, -120, 0)],
            -8,
            24,
            [[(140, -112, 0), (90, -112, 0), (48, -82, 0)]],
        ),
        _Step(
            tr("Too close? Kluster!"),
            tr("The stones are strong magnets. Come too near, and they snap together."),
            touch_s - 0.2,
            (chain.last_s - touch_s + 0.2) / _STEP_S,
            0.95,
            [(x - 75, y, 0), (x + 75, y, 60), (x, y - 50, 0)],
            48,
            22,
            pulls,
        ),
        _Step(
            tr("Take them back"),
            tr("All the stones that snapped together go into your hand."),
            chain.last_s,
            0.55,
            0.36,
            [(x - 50, y, 0), (200, 0, 110), (x, y - 60, 0)],
            -8,
            30,
            [[(x + 10, y - 42, 0), (95, -88, 0), (158, -80, 0)]],
        ),
        _Step(
            tr("Move the cord"),
            tr("No room? Pull the cord into a new shape before you place your stone."),
            before(_DRAG_TURN, Pinch, -0.01),
            drag_s / _STEP_S,
            0.75,
            [(-235, -110, 90), (0, -30, 0), (-120, -160, 0)],
            22,
            36,
            [[(-72, -92, 0), (-112, -142, 0)]],
        ),
        _Step(
            tr("Stand a stone up"),
            tr("On its edge, a stone reaches further, and leaves the next player less room."),
            before(_STAND_TURN, Release, 0.35),
            0.3,
            0.42,
            [(-20, -48, 0), (160, -48, 90), (62, -90, 0)],
            -8,
            18,
            [[(112, -82, 0), (108, -82, 16), (90, -82, 26)]],
        ),
    ]


def _towards(start: Floats, end: Floats) -> list[Vec3]:
    """From where a stone lay, most of the way to the clump."""
    way = (end - start)[:2] / max(1.0, float(np.hypot(*(end - start)[:2])))
    return [(*vec2((end[:2] - way * reach).round()), 3.0) for reach in (66, 32)]


_OPTIONS = OF_A_SCENE | {"overlay", "language", "ramp"}
HOW_TO_PLAY = Job("--story how-to-play", _series, _OPTIONS, (1080, 1080), "living-room")
RULE_SHEET = replace(
    HOW_TO_PLAY, name="--story rule-sheet", plan=_sheet, options=_OPTIONS - {"layout"}, media=("still",)
)
