"""A social clip of the biggest kluster: the approach, the chain in slow motion, a hold and an end card."""

from dataclasses import replace
from math import cos, degrees, radians

import numpy as np
from scipy.ndimage import gaussian_filter1d

from kluster3d.formats.shot import Camera, Caption, RampKey, Shot
from kluster3d.look.motion.seats import SEAT_LOOKS, seat_bearings
from kluster3d.look.optics import Size, shot_optics
from kluster3d.model.geometry import MM, Floats, vec3
from kluster3d.record.chain_reaction import ChainReaction, biggest_chain_reaction
from kluster3d.record.timeline import Timeline
from kluster3d.studio.camera.framing import balls, fitted
from kluster3d.studio.directing import story_plan
from kluster3d.studio.film.edit import Edit, ramped_cut
from kluster3d.studio.jobs.job import OF_A_SCENE, Job
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.words.layouts import poster_page
from kluster3d.text import tr

_SECONDS = 6.0
_LONG_S = 10.0  # Such a clip has the time to give the rule.
_CHAIN_FROM = 0.25  # a share of the action, as are the next two. Its rest runs on under the end card
_HOLD_FROM = 0.70
_CARD_FROM = 0.84
_APPROACH_S = 0.7  # of the game, as are the next two
_SHIVER_S = 0.12
_HOLD_S = 0.9
_CHAIN_KEYS = 24
_CAMERA_KEYS = 24
_STONE = 13 * MM  # a radius
_LEAST_VIEW = 42 * MM  # a radius
_ORBIT_DEG = 14
_PINCH_SIDE_DEG = 42


def _plan(brief: Brief) -> RenderPlan:
    chain = biggest_chain_reaction(brief.record, f"--story {brief.shot.story}")
    page = poster_page(brief.request)
    return story_plan(brief.with_shot(_directed(brief.shot, chain, page.view_size)), page, chain)


def _directed(shot: Shot, chain: ChainReaction, view: Size) -> Shot:
    """Fill in the values that the shot leaves open."""
    seconds = shot.film.seconds or _SECONDS
    usual_card_s = round(min(seconds / 3, 1 + seconds / 6), 3)  # time enough to read it
    card_s = shot.film.end_card_s if "end_card_s" in shot.film.model_fields_set else usual_card_s
    action_s = min(seconds, max(0.01, seconds - card_s) / _CARD_FROM)
    chain_s, hold_s = (round(share * action_s, 3) for share in (_CHAIN_FROM, _HOLD_FROM))
    ramp = shot.ramp or _ramp(chain, action_s)
    cut = ramped_cut(chain.record, ramp, 0, action_s)
    captions = [Caption(text=tr("One stone too many"), title=True, to_s=chain_s or None)]
    if seconds >= _LONG_S:
        rule = tr("If they snap, you are stuck with them")
        captions.append(
            Caption(text=rule, title=True, from_s=chain_s, to_s=round((chain_s + hold_s) / 2, 3) or None)
        )
    stills_s = shot.film.stills_s or (round((chain_s + hold_s) / 2, 3),)
    return shot.changed("film", seconds=seconds, end_card_s=card_s, stills_s=stills_s).with_values(
        ramp=ramp,
        camera=shot.camera or [*_approach(chain, cut, view), *_chase(chain, cut, view)],
        captions=shot.captions or captions,
    )


def _ramp(chain: ChainReaction, seconds: float) -> list[RampKey]:
    turn = chain.record.turns[chain.turn]
    timeline = Timeline(chain.record)
    start_s = max(turn.start.time_s, min(kluster.time_s for kluster in turn.klusters) - _SHIVER_S)
    approach_s = max(turn.start.time_s, timeline.record_time(timeline.clock_time(start_s) - _APPROACH_S))
    shares, times = chain.pacing(start_s, chain.formed_s)
    steps = np.linspace(0, 1, _CHAIN_KEYS)
    film = [0, *(_CHAIN_FROM - 0.06 + steps * (_HOLD_FROM - _CHAIN_FROM + 0.06)), 1]
    game = [approach_s, *np.interp(steps, shares, times), min(chain.last_s, chain.formed_s + _HOLD_S)]
    return [
        RampKey(time_s=round(share * seconds, 5), at_s=round(at_s, 5))
        for share, at_s in zip(film, game, strict=True)
    ]


def _approach(chain: ChainReaction, cut: Edit, view: Size) -> list[Camera]:
    """Low, from the side that shows the pinch: the held stone, and the first two that will meet."""
    record = chain.record
    until_s = _CHAIN_FROM * cut.seconds
    first = min(record.turns[chain.turn].evidence.touches, key=lambda touch: touch.time_s, default=None)
    snapshots = [record.snapshot_at(cut.record_time(share * until_s)) for share in (0.3, 0.7)]
    meeting = first.stones if first else ()
    found = [
        pose.position for s in snapshots for stone, pose in s.stones.items() if stone in (s.held, *meeting)
    ]
    points = np.array(found or chain.places(np.array([chain.formed_s]))[0]).clip((-5, -5, 0), (5, 5, 50 * MM))
    seat_deg, side = _seat(chain)
    camera = Camera(yaw_deg=seat_deg - 90 + side * _PINCH_SIDE_DEG, pitch_deg=17, lens_mm=70, f_number=32)
    middle = points.mean(axis=0)
    camera = fitted(
        camera, np.vstack([balls(points, 1.5 * _STONE), balls(middle[None], _LEAST_VIEW)]), view, 0.42
    )
    depth_mm = float(shot_optics(camera, view).depths(middle)) / MM
    return [
        camera.with_values(
            time_s=round(time_s, 5),
            distance_mm=round(camera.distance_mm + back, 1),
            focus_mm=round(depth_mm + back, 1),
        )
        for time_s, back in ((0, 0.25 * depth_mm), (0.99 * until_s, 0))
    ]


def _chase(chain: ChainReaction, cut: Edit, view: Size) -> list[Camera]:
    """It frames the stones that have moved, or are about to, and so at last the clump."""
    film_times = np.linspace(_CHAIN_FROM * cut.seconds, cut.seconds, _CAMERA_KEYS)
    shares = film_times / cut.seconds
    times = np.array([cut.record_time(s) for s in film_times])
    places = chain.places(times)
    ahead = chain.places(np.array([cut.record_time(s + 0.05 * cut.seconds) for s in film_times]))
    stirred = np.linalg.norm(ahead - places[0], axis=2) > 4 * MM
    stirred[shares > _HOLD_FROM - 0.05] = True
    seat_deg, side = _seat(chain)
    first_yaw = _best_yaw(places[np.isfinite(places[..., 0])], view, seat_deg - 90 + 30 * side)
    last_yaw = _best_yaw(chain.places(np.array([chain.formed_s]))[0], view, first_yaw)
    cameras = []
    values = []
    for index, share in enumerate(shares.tolist()):
        camera = Camera(
            yaw_deg=float(np.interp(share, (_CHAIN_FROM + 0.1, _CARD_FROM), (first_yaw, last_yaw)))
            + _ORBIT_DEG * (share - 0.5),
            pitch_deg=float(np.interp(share, (_CHAIN_FROM, _HOLD_FROM, 0.9), (44, 42, 33))),
            lens_mm=70,
            f_number=40,
        )
        present = np.isfinite(places[index, :, 0])
        choices = (
            places[index, present & stirred[index]],
            places[index, present],
            chain.places(np.array([chain.formed_s]))[0],
        )
        matter = next(points for points in choices if len(points))
        middle = (matter.min(axis=0) + matter.max(axis=0)) / 2
        camera = fitted(
            camera, np.vstack([balls(matter, _STONE), balls(middle[None], _LEAST_VIEW)]), view, 0.55, 0.92
        )
        optics = shot_optics(camera, view)
        depth = float(optics.depths(middle))
        cameras.append(camera)
        values.append((*(optics.eye + optics.axes[1] * depth) / MM, np.log(depth / MM)))
    steady = gaussian_filter1d(np.array(values), 1.0, axis=0, mode="nearest")
    keys = []
    for camera, time_s, (x, y, z, reach) in zip(cameras, film_times, steady, strict=True):
        below = min(z, 0) / np.sin(np.radians(camera.pitch_deg))  # a target must not lie under the table
        target = np.array((x, y, z)) + shot_optics(camera, view).axes[1] * below
        lens = {
            "distance_mm": round(max(40, np.exp(reach) + below), 1),
            "focus_mm": round(np.exp(reach) - 5, 1),
        }
        keys.append(
            camera.with_values(
                time_s=round(time_s, 5), target_mm=vec3(target.round(1).clip((-5000, -5000, 0))), **lens
            )
        )
    return [keys[0].with_values(cut=True), *keys[1:]]


def _seat(chain: ChainReaction) -> tuple[float, int]:
    """The mover's bearing in degrees, and 1 for a right hand or −1 for a left."""
    seat = chain.record.turns[chain.turn].player or 0
    game = chain.record.setup.scene.game
    return degrees(seat_bearings(len(game.players) if game else 1)[seat]), -1 if SEAT_LOOKS[seat].left else 1


def _best_yaw(places: Floats, view: Size, near_deg: float) -> float:
    """The one from which the stones are largest, of those that are near that."""

    def cost(turn_deg: int) -> float:
        camera = fitted(Camera(yaw_deg=near_deg + turn_deg, pitch_deg=40), balls(places, _STONE), view)
        return camera.distance_mm * (3.5 - cos(radians(turn_deg)))

    return near_deg + min(range(-60, 61, 5), key=cost)


_OPTIONS = OF_A_SCENE | {"overlay", "language", "ramp"}
HIGHLIGHTS = Job("--story highlights", _plan, _OPTIONS, (1080, 1920))
CHAIN_REACTION = replace(
    HIGHLIGHTS, name="--story chain-reaction", options=_OPTIONS | {"seed"}, room="living-room"
)
