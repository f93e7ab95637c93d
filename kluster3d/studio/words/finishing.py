"""From a photograph to the page or the frame that is written."""

from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.words.branding import refuse_lacking
from kluster3d.studio.words.marks import marked
from kluster3d.studio.words.page import Page
from kluster3d.studio.words.prints import misfits


def finished(photograph: Pixels, plan: RenderPlan, film_s: float) -> Pixels:
    return page_at(plan, film_s).pixels([marked(photograph, plan, film_s)])


def page_at(plan: RenderPlan, film_s: float) -> Page:
    """Return the page at that time. A caption with a heading takes the place of a poster's headline."""
    steps = [
        caption for caption in plan.shot.captions if caption.heading is not None and caption.shows_at(film_s)
    ]
    if steps and plan.page.template == "poster":
        return plan.page.saying(headline=steps[0].heading, subhead=steps[0].text)
    return plan.page


def proofread(plan: RenderPlan) -> list[str]:
    """Refuse words that cannot be set, and return a sentence for each thing that will look odd."""
    kit = plan.request.kit
    brand = kit.brand
    box = [brand.box.title, brand.box.text, brand.legal] if brand.box else []
    refuse_lacking(kit, f"{kit.path}: the box or the pouch", " ".join([brand.pouch.text, *box]))
    remarks = misfits(kit) if plan.opening.paperware or plan.end_card else []
    if plan.request.is_model:
        return remarks
    captions = plan.shot.captions
    refuse_lacking(
        kit, "a caption", " ".join(f"{caption.heading or ''} {caption.text}" for caption in captions)
    )
    game = plan.record.setup.scene.game
    if plan.shot.overlay and game and (lacking := kit.typesetter.lacking(" ".join(game.players))):
        remarks.append(f"a player's name will show a box, since no font has {' '.join(lacking)}")
    pages = [page_at(plan, film_s) for film_s in {0.0, *(caption.from_s for caption in captions)}]
    remarks += [remark for page in pages for remark in page.proof()]
    if plan.end_card:
        remarks += [
            f"on the end card, {remark}".replace("subhead", "headline")
            for remark in plan.end_card.page.proof()
        ]
    return list(dict.fromkeys(remarks + _unseen_captions(plan)))


def _unseen_captions(plan: RenderPlan) -> list[str]:
    if plan.shot.story:
        return []
    if plan.request.is_still:
        times = plan.shot.film.stills_s or (0.0,)
    else:
        times = tuple(map(plan.time_of, range(plan.frame_count)))
    unseen = [caption for caption in plan.shot.captions if not any(map(caption.shows_at, times))]
    return [f"the caption {caption.text!r:.40} has no effect at the moments shown" for caption in unseen]
