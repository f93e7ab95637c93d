"""From a photograph to the page or the frame that is written."""

from functools import lru_cache

from PIL import Image

from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.words.arrows import arrow_layer
from kluster3d.studio.words.captions import announce_faults, write_captions
from kluster3d.studio.words.page import end_card
from kluster3d.studio.words.painting import paint

_DISSOLVE_S = 0.15


def finished(picture: Pixels, plan: RenderPlan, film_s: float) -> Pixels:
    shot = plan.shot
    page = plan.page
    style = plan.style
    if arrows := [arrow for arrow in shot.arrows if arrow.shows_at(film_s)]:
        paint(picture, arrow_layer(arrows, plan.optics(film_s), style.accent), 0, 0)
    if shot.overlay:
        announce_faults(picture, plan, film_s)
    write_captions(picture, plan, film_s)
    pixels = page.holding(picture, plan.page_colour)
    if page.layout != "none":
        steps = [(c.heading, c.text) for c in shot.captions if c.heading is not None and c.shows_at(film_s)]
        page.write(pixels, style, plan.page_colour, *(steps[0] if steps else (style.brand.headline, "")))
    if cover := end_card_cover(plan, film_s):
        paint(pixels, _end_card(plan), 0, 0, cover)
    return pixels


def end_card_cover(plan: RenderPlan, film_s: float) -> float:
    """From 0 to 1."""
    card_s = plan.shot.film.end_card_s * plan.request.is_film
    return min(1.0, max(0.0, (film_s - plan.cut.seconds + card_s) / _DISSOLVE_S)) if card_s else 0.0


@lru_cache(maxsize=1)
def _end_card(plan: RenderPlan) -> Image.Image:
    return end_card(plan.style, plan.page.size)
