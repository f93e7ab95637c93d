"""A picture, a film or a model of a game's table."""

from dataclasses import replace

import numpy as np

from kluster3d.model.display import CameraMove
from kluster3d.model.geometry import Floats
from kluster3d.record.chain_reaction import biggest_chain_reaction
from kluster3d.studio.camera.framing import Composition, focus_points
from kluster3d.studio.directing import aimed, edit_of, game_plan, with_players_hands, with_posed_hand
from kluster3d.studio.film.edit import has_action
from kluster3d.studio.jobs.job import OF_A_GAME, OF_A_SCENE, Job
from kluster3d.studio.options import Reasons
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.words.layouts import poster_page


def _plan(brief: Brief) -> RenderPlan:
    shot = brief.shot
    plan = table_plan(brief, usual_speed=0.0 if brief.is_built_in else 1.0)
    move: CameraMove = "turntable" if plan.cut.frozen else "dolly" if plan.chain else "still"
    is_alone = shot.output.transparent or bool(shot.staging.backdrop)
    composition = Composition(
        shot.framing or ("macro" if plan.chain else "hero"),
        plan.table(plan.cut.seconds),
        _focus_points(plan),
        whole=is_alone or not (plan.cut.frozen or plan.chain),
    )
    return _with_hands(aimed(plan, composition, move), is_alone)


def table_plan(brief: Brief, usual_speed: float) -> RenderPlan:
    """Return the plan of the moment or the stretch of the game that is asked for, as yet with no camera."""
    chain = biggest_chain_reaction(brief.record, "--kluster") if brief.shot.kluster else None
    plan = game_plan(brief, poster_page(brief.request), edit_of(brief, chain, usual_speed), chain)
    return replace(plan, idle=_idle(brief))


def _focus_points(plan: RenderPlan) -> Floats:
    if not plan.chain:
        return focus_points(plan.table(plan.cut.seconds))
    tables = [plan.table(share * plan.cut.seconds).poses for share in (0.1, 0.5, 1)]
    stones = plan.chain.kluster.stones
    points = [poses[stone].position for poses in tables for stone in stones if stone in poses]
    return np.array(points) if points else focus_points(plan.table(0))


def _with_hands(plan: RenderPlan, is_alone: bool) -> RenderPlan:
    """Add the players' own hands, or where they have nothing to do, one that is posed."""
    shot = plan.shot
    is_frozen = plan.cut.frozen
    is_lifeless = is_frozen and not plan.request.is_still  # A hand would stand stock-still on a turntable.
    is_usual = bool(shot.hand) or not (is_alone or is_lifeless)
    if not (is_usual if shot.staging.hands is None else shot.staging.hands):
        return plan
    is_still_life = plan.brief.is_built_in and is_frozen and not plan.chain
    if has_action(plan.record) and not is_still_life and not (is_frozen and shot.hand):
        return with_players_hands(plan)
    has_room = plan.brief.is_built_in and shot.framing not in ("macro", "low")  # which show only a fingertip
    return with_posed_hand(plan) if is_frozen and (shot.hand or has_room or shot.staging.hands) else plan


def _idle(brief: Brief) -> Reasons:
    shot = brief.shot
    idle = {}
    if shot.ramp:
        idle["film.speed"] = "with [[ramp]]"
    elif shot.kluster:
        idle["at_s"] = "with --kluster"
    if not has_action(brief.record):
        idle |= dict.fromkeys(("film.speed", "ramp"), "where nothing is played")
    if not any(turn.faults for turn in brief.record.turns):
        idle["overlay"] = "in a game with no fault"
    if not shot.overlay:
        idle["language"] = "without --overlay"
    return idle


TABLE = Job("this shot", _plan, OF_A_GAME | OF_A_SCENE | {"framing", "film.move"})
