"""The product as a shop shows it: for a marketplace, a poster, a web shop's model or a film's end card."""

from collections.abc import Collection
from dataclasses import replace
from typing import get_args

from kluster3d.look.paperware import Paperware
from kluster3d.model.display import Prop, shape_of
from kluster3d.studio.arrangements.lineup import lineup
from kluster3d.studio.arrangements.pack import Product, pack
from kluster3d.studio.camera.framing import Composition, focus_points
from kluster3d.studio.directing import aimed, frozen_at, pouch_asked_for, with_posed_hand
from kluster3d.studio.jobs.job import OF_A_SCENE, Job
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.subject import Subject
from kluster3d.studio.words.layouts import layout_for, poster_page
from kluster3d.studio.words.page import Page
from kluster3d.studio.words.prints import printed_booklet, printed_box
from kluster3d.text import tr

_FILL_LIGHT = 1.5  # gives the front of the box about as much light as the table gets
_MARKETPLACE_FILL = 0.86
_FILL = 0.91  # of a picture that has margins of its own
_PLAIN_CARD = "#1B1D24"


def paperware_of(request: RenderRequest, props: Collection[Prop]) -> list[Paperware]:
    """Return the box and the booklet, if they are among the props. No box is made up for a brand."""
    kit = request.kit
    fill_light = 1.0 if request.is_model else _FILL_LIGHT
    has_box = "box" in props and (kit.brand.box or not kit.path)
    box = [printed_box(kit, fill_light)] if has_box else []
    return [*box, printed_booklet(kit, fill_light)] if "booklet" in props else box


def product_of(brief: Brief) -> Product:
    staging = brief.shot.staging
    kit = brief.request.kit
    props = get_args(Prop) if staging.props is None else staging.props
    paperware = paperware_of(brief.request, props)
    return Product(brief.record.setup.stones, kit.brand.cord_mm, "pouch" in props, tuple(paperware))


def on_backdrop(brief: Brief, colour: str) -> Brief:
    """Return the brief with a backdrop of that colour, unless it asks for a table, a cut-out or a model."""
    shot = brief.shot
    staging = shot.staging
    is_on_table = staging.surface or staging.room in ("living-room", "cafe")
    if is_on_table or staging.backdrop or shot.output.transparent or brief.request.is_model:
        return brief
    return brief.with_shot(shot.changed("staging", backdrop=colour))


def arranged_plan(brief: Brief, page: Page, subject: Subject, fill: float) -> RenderPlan:
    """Return the plan of things that are laid out for the picture. In a film the camera circles them."""
    shot = brief.shot
    assert shot.framing
    shape = shot.staging.arranged_for or shape_of(page.view_size)
    settled = brief.with_shot(shot.changed("staging", arranged_for=shape))
    plan = RenderPlan(settled, page, frozen_at(brief, 0.0), subject)
    is_alone = shot.output.transparent or bool(shot.staging.backdrop)
    composition = Composition(shot.framing, subject, focus_points(subject), is_alone, fill)
    plan = aimed(plan, composition, "turntable")
    has_hand = bool(shot.hand) if shot.staging.hands is None else shot.staging.hands
    return with_posed_hand(plan) if has_hand else plan


def end_card(brief: Brief) -> RenderPlan:
    """Return the still on which a film ends. It names the product, and shows it."""
    kit = brief.request.kit
    brand = kit.brand
    slogan = brand.headline or tr("Don’t let them touch.")
    wording = brand.with_values(headline=brand.box.title if brand.box else "Kluster", subhead=slogan, qr="")
    shot = brief.shot.with_values(layout=layout_for(brief.request))
    backdrop = brand.colours.background if kit.path else _PLAIN_CARD
    request = replace(brief.request, shot=shot.changed("staging", backdrop=backdrop), wording=wording)
    return _pack(replace(brief, request=request))


def _pack(brief: Brief) -> RenderPlan:
    shot = brief.shot
    brief = on_backdrop(
        brief, "white" if shot.layout == "none" else brief.request.kit.brand.colours.background
    )
    page = poster_page(brief.request)
    assert brief.simulator and brief.simulator.clump
    clump = brief.simulator.clump(brief.record.setup, shot.seed)
    shape = shot.staging.arranged_for or shape_of(page.view_size)
    subject = pack(product_of(brief), shape, shot.seed, clump, pouch_asked_for(brief))
    return arranged_plan(brief, page, subject, _MARKETPLACE_FILL if page.is_bare else _FILL)


def _lineup(brief: Brief) -> RenderPlan:
    page = poster_page(brief.request)
    subject = lineup(brief.record.setup.stones, brief.shot.staging.arranged_for or shape_of(page.view_size))
    return arranged_plan(brief, page, replace(subject, pouch=pouch_asked_for(brief) or subject.pouch), _FILL)


_OPTIONS = OF_A_SCENE | {"framing", "film.move", "staging.arranged_for"}
LINEUP = Job("--shot lineup", _lineup, _OPTIONS)
PACK = Job("--shot pack", _pack, _OPTIONS | {"seed", "staging.props"}, (2000, 2000), "white-studio")
