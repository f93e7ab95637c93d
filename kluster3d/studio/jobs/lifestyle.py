"""A game among friends in a living room, with the box and the pouch at hand."""

from dataclasses import replace

from kluster3d.model.display import Prop
from kluster3d.studio.arrangements.lifestyle import Variation, variation, with_company, with_props
from kluster3d.studio.camera.framing import Composition, focus_points
from kluster3d.studio.directing import aimed, with_players_hands, with_posed_hand
from kluster3d.studio.jobs.job import OF_A_GAME, OF_A_SCENE, Job
from kluster3d.studio.jobs.product import paperware_of
from kluster3d.studio.jobs.table import table_plan
from kluster3d.studio.plan import Brief, RenderPlan


def _plan(brief: Brief) -> RenderPlan:
    shot = brief.shot
    varied = variation(shot.seed)
    if "light_yaw_deg" not in shot.staging.model_fields_set:
        brief = brief.with_shot(shot.changed("staging", light_yaw_deg=varied.room_turn_deg))
    plan = table_plan(brief, usual_speed=0.0)
    has_hands = shot.staging.hands is not False
    usual: tuple[Prop, ...] = ("box", "pouch") if brief.request.kit.brand.box else ()
    props = usual if shot.staging.props is None else shot.staging.props
    if not plan.cut.frozen:
        plan = _aimed(replace(plan, idle={**plan.idle, "staging.props": "while the game moves"}), varied)
        return with_players_hands(plan) if has_hands else plan
    if props:
        # The props and the camera make room for the stacks. Those are dealt anew once the mover has a stone.
        seated = with_company(plan.opening, False, True, varied)
        paperware = paperware_of(brief.request, props)
        plan = replace(plan, opening=with_props(seated, paperware, "pouch" in props, varied))
    plan = _aimed(plan, varied)
    plan = replace(plan, opening=replace(plan.opening, shown=None))
    if has_hands:
        plan = with_posed_hand(plan, varied.hand)
    return replace(plan, opening=with_company(plan.opening, has_hands, bool(props), varied))


def _aimed(plan: RenderPlan, varied: Variation) -> RenderPlan:
    table = plan.table(plan.cut.seconds)
    return aimed(
        plan, Composition("lifestyle", table, focus_points(table), tilt_deg=varied.tilt_deg), "dolly"
    )


_OPTIONS = OF_A_GAME | OF_A_SCENE | {"framing", "film.move", "seed", "staging.props"}
LIFESTYLE = Job("--shot lifestyle", _plan, _OPTIONS, room="living-room")
