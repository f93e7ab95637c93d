"""What lies on the photograph itself: arrows, captions, and each fault ringed and named."""

from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageFilter

from kluster3d.files.brands import BrandKit
from kluster3d.formats.shot import Arrow
from kluster3d.look.cord.strand import distances_along, smoothed
from kluster3d.look.optics import Optics
from kluster3d.model.display import shape_of
from kluster3d.model.events import Event
from kluster3d.model.geometry import MM, Vec2
from kluster3d.phrases.faults import fault_words
from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.words.branding import brand_values
from kluster3d.studio.words.page import Page
from kluster3d.studio.words.painting import paint
from kluster3d.typesetter.compiler import Values

_WHITE = "#FFFAF2"
_ALARM = "#FF5C45"
_SHOWN_S = 3.0
_FADE_S = 0.2
_ARROW_WIDTH = 0.013  # of the picture's shorter side
_ARROW_HEAD = 3.0  # in widths

# The shares of a picture that words keep clear of: at each side, at the top and at the bottom.
Margins = tuple[float, float, float]
_UNDER_PHONES_CONTROLS = (0.12, 0.14, 0.35)


def marked(pixels: Pixels, plan: RenderPlan, film_s: float) -> Pixels:
    """Paint on a photograph all that belongs there at that time, and return it."""
    optics = plan.optics(film_s)
    if arrows := [_arrow(arrow, optics, plan.page) for arrow in plan.shot.arrows if arrow.shows_at(film_s)]:
        paint(pixels, _marks(plan, arrows=arrows))
    if plan.shot.overlay:
        _announce_faults(pixels, plan, film_s)
    unit = min(plan.page.view_size)
    shown = [
        caption for caption in plan.shot.captions if caption.shows_at(film_s) and caption.heading is None
    ]
    for title in (caption for caption in shown if caption.title):
        fading = 1 if title.to_s is None or not plan.request.is_film else (title.to_s - film_s) / _FADE_S
        side, top, bottom = _margins(plan, is_title=True)
        words = _haloed(plan, title.text, _WHITE, 0.115 * unit, (1 - 2 * side, 0.45 * (1 - top - bottom)))
        _paint_across(pixels, plan, words, top * plan.page.view_size[1], min(1, fading))
    if texts := [caption.text for caption in shown if not caption.title]:
        side, _, bottom = _margins(plan)
        words = _haloed(plan, " ".join(texts), _WHITE, 0.058 * unit, (1 - 2 * side, 0.3))
        _paint_across(pixels, plan, words, (1 - bottom) * plan.page.view_size[1] - words.height)
    return pixels


def _margins(plan: RenderPlan, is_title: bool = False) -> Margins:
    width, height = plan.page.view_size
    if is_title or plan.shot.story:
        return _UNDER_PHONES_CONTROLS if shape_of((width, height)) == "upright" else (0.07, 0.07, 0.07)
    return (0.07, 0.14, 0.14) if height > width else (0.07, 0.04, 0.04)


def _paint_across(
    pixels: Pixels, plan: RenderPlan, words: Image.Image, top: float, opacity: float = 1
) -> None:
    paint(pixels, words, (pixels.shape[1] - words.width) / 2, top + plan.page.bleed, opacity)


def _marks(plan: RenderPlan, **marks: object) -> Image.Image:
    kit = plan.request.kit
    return kit.typesetter.image(
        "marks", {"size": plan.page.picture_size, "brand": brand_values(kit), **marks}
    )


def _arrow(arrow: Arrow, optics: Optics, page: Page) -> Values:
    width = _ARROW_WIDTH * max(min(optics.size), 0.45 * min(page.size))  # A sheet's pictures are small.
    line = optics.pixels(smoothed(np.array(arrow.path_mm) * MM, 4)).clip(-1e5, 1e5)
    run = distances_along(line)
    steps = np.linspace(0, run[-1] - _ARROW_HEAD * width, 40)
    shaft = np.column_stack([np.interp(steps, run, axis) for axis in line.T])
    aside = (line[-1] - shaft[-1])[::-1] * (0.55, -0.55)
    head = np.array([line[-1], shaft[-1] + aside, shaft[-1] - aside])
    return {"width": width, "shaft": shaft.tolist(), "head": head.tolist()}


def _announce_faults(pixels: Pixels, plan: RenderPlan, film_s: float) -> None:
    cut = plan.cut
    record = plan.record
    time_s = cut.record_time(film_s)
    index = record.turn_at(time_s)
    turns = record.turns[max(0, index - 1) : index + 1]
    faults = next(
        filter(None, ([e for e in turn.faults if e.time_s <= time_s] for turn in turns[::-1])), None
    )
    if not faults:
        return
    age_s = _FADE_S if cut.frozen else film_s - cut.take_at(film_s).film_times_of(np.array(faults[0].time_s))
    opacity = float(min(1.0, age_s / _FADE_S, 1 if plan.shot.kluster else (_SHOWN_S - age_s) / _FADE_S))
    if opacity <= 0:
        return
    if outlines := [outline for fault in faults for outline in _ring(plan, film_s, fault)]:
        paint(pixels, _marks(plan, ring={"outlines": outlines, "colour": _ALARM}), opacity=0.85 * opacity)
    title, lines = fault_words(faults, record.setup.scene.game)
    side, top, _ = _margins(plan)
    top *= plan.page.view_size[1]
    for text, share, colour in ((title, 0.1, _ALARM), (lines[-1], 0.045, _WHITE)):
        words = _haloed(plan, text, colour, share * min(plan.page.view_size), (1 - 2 * side, 4 * share))
        _paint_across(pixels, plan, words, top, opacity)
        top += 0.85 * words.height


def _ring(plan: RenderPlan, film_s: float, fault: Event) -> list[list[Vec2]]:
    """Return the outlines of what shows of a ring round a fault. It lies on the table, so stones hide it."""
    poses = plan.table(film_s).poses
    if not (spots := [poses[stone].position[:2] for stone in fault.stones if stone in poses]):
        return []
    middle = np.mean(spots, axis=0)
    turn = np.linspace(0, 2 * np.pi, 121)
    radius = np.linalg.norm(spots - middle, axis=1).max() + 16 * MM
    circle = np.column_stack([middle[0] + radius * np.cos(turn), middle[1] + radius * np.sin(turn), 0 * turn])
    optics = plan.optics(film_s)
    line = shapely.LineString(optics.pixels(circle).clip(-1e5, 1e5))
    ring: shapely.Geometry = line.buffer(max(0.5, min(optics.size) / 440))
    for stone, pose in poses.items():
        outline = optics.pixels(pose.carry(plan.record.setup.stones[stone].shape.hull))
        ring = shapely.difference(ring, shapely.MultiPoint(outline).convex_hull)
    return [shapely.get_coordinates(edge).tolist() for edge in shapely.get_rings(shapely.get_parts(ring))]


def _haloed(plan: RenderPlan, text: str, colour: str, size: float, shares: Vec2) -> Image.Image:
    """Return words that fill at most those shares of the picture's width and height."""
    width, height = plan.page.view_size
    return _over_halo(plan.request.kit, text, colour, size, (shares[0] * width, shares[1] * height))


@lru_cache(maxsize=8)
def _over_halo(kit: BrandKit, text: str, colour: str, size: float, room: Vec2) -> Image.Image:
    """A soft dark halo lets words be read on any table."""
    spread = max(1, round(size / 9))
    caption = {"text": text, "ink": colour, "size": size, "room": (max(8, room[0] - 6 * spread), room[1])}
    words = kit.typesetter.image("caption", {"brand": brand_values(kit), "margin": 3 * spread, **caption})
    halo = Image.new("RGBA", words.size)
    blurred = words.getchannel("A").filter(ImageFilter.GaussianBlur(spread))
    halo.putalpha(blurred.point(lambda alpha: min(150, 1.45 * alpha)))
    halo.alpha_composite(words)
    return halo
