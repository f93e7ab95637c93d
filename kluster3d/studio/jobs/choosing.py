"""Finds the job that a request means, gives it its defaults, and has it make the plan."""

from dataclasses import replace

from kluster3d.formats.shot import Output, Shot
from kluster3d.model.errors import BadInputError
from kluster3d.model.table import BEAT_S
from kluster3d.studio.jobs.clip import CHAIN_REACTION, HIGHLIGHTS
from kluster3d.studio.jobs.contents import CONTENTS
from kluster3d.studio.jobs.how_to_play import HOW_TO_PLAY, RULE_SHEET
from kluster3d.studio.jobs.job import Job
from kluster3d.studio.jobs.lifestyle import LIFESTYLE
from kluster3d.studio.jobs.product import LINEUP, PACK, end_card
from kluster3d.studio.jobs.table import TABLE
from kluster3d.studio.options import Reasons, idle_in_medium
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.words.layouts import usual_layout

JOBS = {
    "hero": TABLE,
    "pack": PACK,
    "lineup": LINEUP,
    "contents": CONTENTS,
    "lifestyle": LIFESTYLE,
    "chain-reaction": CHAIN_REACTION,
    "highlights": HIGHLIGHTS,
    "how-to-play": HOW_TO_PLAY,
    "rule-sheet": RULE_SHEET,
}
_LONGEST_SIDES = {".gif": 640, ".mp4": 1920, ".webm": 1920}
_A4_MM = (210, 297)
_CARD_PASSES = 16


def plan_for(brief: Brief) -> RenderPlan:
    shot = _with_subject(brief)
    job = JOBS.get(shot.story or shot.framing or "", TABLE)
    if brief.request.medium not in job.media:
        raise BadInputError(f"{job.name} makes no {brief.request.medium}; give -o another ending")
    end_s = brief.record.end.time_s
    for at_s in (shot.at_s, *(key.at_s for key in shot.ramp)):
        if at_s is not None and at_s > end_s + BEAT_S / 2:
            raise BadInputError(f"there is no moment at {at_s:g} s: it ends at {end_s:.3f} s")
    plan = job.plan(_with_defaults(brief.with_shot(shot), job))
    foreign = set().union(*(other.options for other in JOBS.values())) - job.options
    idle = {**_idle_in_staging(plan), **plan.idle, **dict.fromkeys(foreign, f"with {job.name}")}
    return replace(plan, end_card=_end_card(plan), idle=idle | idle_in_medium(plan.request))


def _with_subject(brief: Brief) -> Shot:
    """A brand, or a model with no table, is about the product unless the shot says otherwise."""
    shot = brief.shot
    request = brief.request
    if shot.story == "how-to-play" and request.suffix == ".pdf":
        return shot.with_values(story="rule-sheet")
    is_product = request.kit.path or (request.is_model and shot.output.transparent)
    has_subject = shot.framing or shot.story or shot.kluster or shot.camera or shot.hand
    return shot.with_values(framing="pack") if is_product and brief.is_built_in and not has_subject else shot


def _with_defaults(brief: Brief, job: Job) -> Brief:
    request = brief.request
    shot = brief.shot
    is_sized = shot.output.size or shot.output.size_mm
    if not is_sized and (request.suffix == ".pdf" or job is RULE_SHEET):
        shot = shot.changed("output", size_mm=_A4_MM)
    elif not is_sized and job.size:
        scale = min(1.0, _LONGEST_SIDES.get(request.suffix, 2000) / max(job.size))
        shot = shot.changed("output", size=[2 * round(side * scale / 2) for side in job.size])
    if shot.layout == "auto" and "layout" in job.options:
        shot = shot.with_values(layout=usual_layout(replace(request, shot=shot)))
    room = shot.staging.room or (None if request.is_model else job.room)
    cord_colour = shot.staging.cord_colour or request.kit.brand.colours.cord
    return brief.with_shot(shot.changed("staging", room=room, cord_colour=cord_colour))


def _end_card(plan: RenderPlan) -> RenderPlan | None:
    shot = plan.shot
    request = plan.request
    if not (shot.film.end_card_s and request.medium == "film"):
        return None
    page = shot.output.model_dump(include={"size", "size_mm", "dpi", "bleed_mm", "draft"})
    samples = shot.output.samples or (None if shot.output.draft else _CARD_PASSES)
    still = Shot(framing="pack", output=Output(**page, samples=samples))
    still = still.changed("staging", room=PACK.room, cord_colour=shot.staging.cord_colour)
    if not (shot.output.size or shot.output.size_mm):
        still = still.changed("output", size=request.size, draft=False)
    card = replace(request, out=request.out.with_suffix(".png"), shot=still, frames=None)
    return end_card(replace(plan.brief, request=card))


def _idle_in_staging(plan: RenderPlan) -> Reasons:
    shot = plan.shot
    idle = {"staging.surface": "with no table"} if plan.scenery.seamless else {"output.shadow": "on a table"}
    if shot.output.transparent:
        idle["staging.backdrop"] = "with --transparent"
    if plan.request.is_model and plan.scenery.seamless and shot.staging.room_in_model:
        idle["staging.room"] = "on a .glb with no table"
    if plan.request.is_model and not plan.cut.frozen and shot.show != ("poles",):
        idle["show"] = "on a .glb whose stones move"
    if shot.staging.hands is False or not plan.cut.frozen:
        idle["hand"] = "with --no-hands" if plan.cut.frozen else "while the game moves"
    if shot.layout == "none":
        idle["captions.heading"] = "with --layout none"
    return idle
