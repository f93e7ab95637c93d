"""The steps that several jobs share in making a plan: the edit, the camera and the hands."""

from dataclasses import replace
from math import cos, radians

import numpy as np

from kluster3d.formats.shot import Camera, PosedHand
from kluster3d.look.motion.recorded import RecordedMotion
from kluster3d.look.motion.table import Manner
from kluster3d.look.pouch import Pouch
from kluster3d.model.display import CameraMove
from kluster3d.model.geometry import MM, vec2, vec3
from kluster3d.record.chain_reaction import ChainReaction
from kluster3d.studio.arrangements.posed_hand import posed
from kluster3d.studio.camera.framing import Composition
from kluster3d.studio.camera.keyframes import dolly, turntable
from kluster3d.studio.film.edit import Edit, frozen_cut, has_action, kluster_cut, playing_cut, ramped_cut
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.subject import Subject
from kluster3d.studio.words.page import Page
from kluster3d.studio.words.prints import pouch_print


def edit_of(brief: Brief, chain: ChainReaction | None, usual_speed: float) -> Edit:
    """Return which of the game's time is shown. A still that names no moments of a film is frozen."""
    shot = brief.shot
    record = brief.record
    moves = not brief.request.is_still or bool(shot.film.stills_s)
    seconds = shot.film.seconds if moves else None
    speed = usual_speed if shot.film.speed is None else shot.film.speed
    if moves and shot.ramp:
        return ramped_cut(record, shot.ramp, shot.at_s or 0.0, seconds)
    if chain and moves and shot.film.speed != 0:
        return kluster_cut(chain, shot.film.speed, seconds)
    if chain:
        return frozen_cut(chain.formed_s, seconds)
    if moves and speed and has_action(record):
        return playing_cut(record, shot.at_s or 0.0, speed, seconds)
    return frozen_at(brief, record.end.time_s if shot.at_s is None else shot.at_s)


def frozen_at(brief: Brief, time_s: float) -> Edit:
    cameras = brief.shot.camera
    return frozen_cut(time_s, brief.shot.film.seconds or (cameras[-1].time_s if cameras else None))


def game_plan(brief: Brief, page: Page, cut: Edit, chain: ChainReaction | None) -> RenderPlan:
    """Return the plan of a game's own table, as yet with no camera and no hands."""
    record = brief.record
    opening = Subject(record.setup.stones, record.snapshot_at(cut.record_time(0)), pouch_asked_for(brief))
    return RenderPlan(brief, page, cut, opening, chain)


def story_plan(brief: Brief, page: Page, chain: ChainReaction | None = None) -> RenderPlan:
    """Return the plan of a shot that has been directed, and so has its ramp and its cameras."""
    plan = seen_through(game_plan(brief, page, edit_of(brief, chain, 1.0), chain), list(brief.shot.camera))
    return plan if brief.shot.staging.hands is False else with_players_hands(plan)


def pouch_asked_for(brief: Brief) -> Pouch | None:
    at_mm = brief.shot.staging.pouch_at_mm
    return Pouch(vec2(at_mm, MM)) if at_mm else None


def aimed(plan: RenderPlan, composition: Composition, usual_move: CameraMove) -> RenderPlan:
    """Return the plan with the shot's own cameras, or else with one that frames the composition."""
    given = plan.shot.camera
    asked = plan.shot.film.move
    move = (asked or usual_move) if plan.request.is_film else "still"
    if given and not (asked or (len(given) == 1 and move == "turntable")):
        return seen_through(plan, list(given))
    camera = given[0] if given else composition.camera(plan.page.view_size, revolving=move == "turntable")
    if move == "turntable":
        pivot = np.array(camera.target_mm) * MM if given else composition.pivot
        return seen_through(plan, turntable(camera, pivot, plan.cut.seconds))
    return seen_through(plan, dolly(camera, plan.cut.seconds) if move == "dolly" else [camera])


def seen_through(plan: RenderPlan, keyframes: list[Camera]) -> RenderPlan:
    """Return the plan with those cameras, and with the pouch's print the right way up for the first."""
    request = plan.request
    is_moving = len(keyframes) > 1
    # The shot keeps no move that would make other keyframes of these.
    film: dict[str, object] = {
        "move": "still" if request.is_film and not (is_moving or plan.shot.story) else None
    }
    if request.is_film and is_moving and (plan.cut.frozen or request.is_model):
        film["seconds"] = plan.cut.seconds
    shot = plan.shot.with_values(camera=[key.model_dump() for key in keyframes]).changed("film", **film)
    if pouch := plan.opening.pouch:
        is_upside_down = cos(pouch.heading - radians(keyframes[0].yaw_deg)) < 0
        printed = pouch_print(request.kit, is_upside_down)
        pouch = replace(pouch, printed=printed, dye=request.kit.brand.pouch.colour)
    return replace(plan, brief=plan.brief.with_shot(shot), opening=replace(plan.opening, pouch=pouch))


def with_posed_hand(plan: RenderPlan, usual: PosedHand | None = None) -> RenderPlan:
    hand, opening = posed(
        plan.shot.hand or usual or PosedHand(), plan.opening, plan.optics(plan.cut.seconds / 2)
    )
    return replace(plan, brief=plan.brief.with_shot(plan.shot.with_values(hand=hand)), opening=opening)


def with_players_hands(plan: RenderPlan) -> RenderPlan:
    manner = Manner(resting=bool(plan.record.setup.scene.game))
    eye = vec3(plan.optics(plan.cut.seconds / 2).eye)
    played = replace(plan, motion=RecordedMotion(plan.record, manner, eye))
    return replace(plan, opening=played.subject(0)) if plan.cut.frozen else played
