"""Captions and titles, and each fault ringed and named. They keep clear of a phone's own controls."""

from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageFilter, ImageOps

from kluster3d.model.events import Event
from kluster3d.model.geometry import MM
from kluster3d.phrases.faults import fault_words
from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.words.blocks import lettered
from kluster3d.studio.words.page import safe_area
from kluster3d.studio.words.painting import Area, corner_in, drawn, paint
from kluster3d.studio.words.shaping import Typeface

_WHITE = "#FFFAF2"
_ALARM = "#FF5C45"
_SHOWN_S = 3.0
_FADE_S = 0.2


def write_captions(pixels: Pixels, plan: RenderPlan, film_s: float) -> None:
    size = plan.page.view[2:]
    face = plan.style.face
    shown = [
        caption for caption in plan.shot.captions if caption.shows_at(film_s) and caption.heading is None
    ]
    for title in (caption for caption in shown if caption.title):
        fading = 1 if title.to_s is None or not plan.request.is_film else (title.to_s - film_s) / _FADE_S
        area = _in_picture(safe_area(size), plan)
        block = _haloed(face, title.text, _WHITE, 0.115 * min(size), area.width, 0.45 * area.height)
        paint(pixels, block, *corner_in(area, block, down=0), min(1, fading))
    if texts := [caption.text for caption in shown if not caption.title]:
        area = _caption_area(plan)
        points = 0.058 * min(size)
        block = _haloed(face, " ".join(texts), _WHITE, points, area.width, 5 * points)
        paint(pixels, block, *corner_in(area, block, down=1))


def announce_faults(pixels: Pixels, plan: RenderPlan, film_s: float) -> None:
    cut = plan.cut
    record = plan.record
    time_s = plan.cut.record_time(film_s)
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
    for fault in faults:
        _ring(pixels, plan, film_s, fault, opacity)
    (title, lines) = fault_words(faults, record.setup.scene.game)
    area = _caption_area(plan)
    for text, share, colour in ((title, 0.1, _ALARM), (lines[-1], 0.045, _WHITE)):
        points = share * min(plan.page.view[2:])
        block = _haloed(plan.style.face, text, colour, points, area.width, 4 * points)
        paint(pixels, block, *corner_in(area, block, down=0), opacity)
        area = area._replace(y=area.y + 0.85 * block.height)


def _caption_area(plan: RenderPlan) -> Area:
    width, height = plan.page.view[2:]
    usual = Area(0, 0, width, height).inset(0.07 * width, height * (0.14 if height > width else 0.04))
    return _in_picture(safe_area((width, height)) if plan.shot.story else usual, plan)


def _in_picture(area: Area, plan: RenderPlan) -> Area:
    return area._replace(x=area.x + plan.page.bleed, y=area.y + plan.page.bleed)


def _ring(pixels: Pixels, plan: RenderPlan, film_s: float, fault: Event, opacity: float) -> None:
    poses = plan.table(film_s).poses
    if not (spots := [poses[stone].position[:2] for stone in fault.stones if stone in poses]):
        return
    middle = np.mean(spots, axis=0)
    turn = np.linspace(0, 2 * np.pi, 121)
    radius = np.linalg.norm(spots - middle, axis=1).max() + 16 * MM
    circle = np.column_stack([middle[0] + radius * np.cos(turn), middle[1] + radius * np.sin(turn), 0 * turn])
    optics = plan.optics(film_s)
    ring: shapely.geometry.base.BaseGeometry = shapely.LineString(
        optics.pixels(circle).clip(-1e5, 1e5)
    ).buffer(max(0.5, min(optics.size) / 440))
    for stone, pose in poses.items():  # the ring lies on the table, so stones hide it
        outline = optics.pixels(pose.carry(plan.record.setup.stones[stone].shape.hull))
        ring = ring.difference(shapely.MultiPoint(outline).convex_hull)
    lines = [shapely.get_coordinates(line) for line in shapely.get_rings(shapely.get_parts(ring))]
    path = "".join(f"M{' '.join(map(str, line.round(2).ravel()))}Z" for line in lines)
    paint(
        pixels,
        drawn(f'<path d="{path}" fill="{_ALARM}" fill-rule="evenodd"/>', optics.size),
        0,
        0,
        0.85 * opacity,
    )


@lru_cache(maxsize=8)
def _haloed(face: Typeface, text: str, colour: str, size: float, width: float, height: float) -> Image.Image:
    """Over a soft dark halo, so that it reads on any table."""
    spread = max(1, round(size / 9))
    words = ImageOps.expand(
        lettered(face, text, colour, size, max(8, width - 6 * spread), height), 3 * spread
    )
    halo = Image.new("RGBA", words.size)
    halo.putalpha(
        words.getchannel("A").filter(ImageFilter.GaussianBlur(spread)).point(lambda a: min(150, 1.45 * a))
    )
    halo.alpha_composite(words)
    return halo
