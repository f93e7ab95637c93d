"""Makes up the page that suits a request: its layout, its words, and the least size at which they read."""

from dataclasses import replace

import segno

from kluster3d.formats.brand import Wording
from kluster3d.model.display import PageLayout, shape_of
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.words.branding import brand_values, logo_values, refuse_lacking
from kluster3d.studio.words.page import Page
from kluster3d.typesetter.compiler import Values

WORDS = "headline", "subhead", "price", "legal", "age", "qr"
_HEADLINE_SIZE = 0.125  # of the page's shorter side
_STEP_HEADING_SIZE = 0.068
_LEAST_PIXELS = 10  # of type on a screen
_LEAST_POINTS = 6.5  # of type on paper
_LEAST_SHARE = 0.02  # of the shorter side, since a large picture is seen smaller, and a poster from afar
_LARGE_TYPE = 2.4  # times the least, which is the 24 pixels of the accessibility guidelines
_THUMBNAIL_SIDE = 300  # A page that is shorter than this is a preview, and not meant to be read.
_BANNER_AREA = 200_000  # pixels. A smaller page may lack the room for a legal line.
_PHONE_ASPECTS = (0.52, 0.6)
_STRIP_ASPECT = 2.6


def layout_for(request: RenderRequest) -> PageLayout:
    """Return the layout that suits the page's shape."""
    width, height = request.size
    narrowest, widest = _PHONE_ASPECTS
    if width > _STRIP_ASPECT * height:
        return "strip"
    if width < widest * height and not request.shot.output.size_mm:
        return "tower" if width < narrowest * height else "phone"
    return "left" if shape_of(request.size) == "wide" else "top"


def usual_layout(request: RenderRequest) -> PageLayout:
    if request.is_model:
        return "none"
    if _has_steps(request):
        return "left" if shape_of(request.size) == "wide" else "bottom"
    has_words = request.kit.logo or any(getattr(request.kit.brand, part) for part in WORDS)
    return layout_for(request) if has_words and not request.shot.story else "none"


def poster_page(request: RenderRequest) -> Page:
    """Return a page in the shot's layout, with the brand's words or the request's own."""
    shot = request.shot
    if shot.layout == "none":
        return page_of(request, "poster", {}, with_logo=False)
    wording = request.wording or (
        Wording(headline=request.kit.brand.headline) if shot.story else request.kit.brand
    )
    page = translated(page_of(request, "poster", {}, with_logo=not shot.story), wording)
    parts = [part for part, value in page.values["wording"].items() if value]
    size = _STEP_HEADING_SIZE if _has_steps(request) else _HEADLINE_SIZE
    return replace(page, values={**page.values, "room-for": parts, "headline-size": size})


def translated(page: Page, wording: Wording) -> Page:
    """Return a poster with other words. Its photograph stays where it is."""
    values = {part: getattr(wording, part) for part in WORDS}
    for part in WORDS[:-1]:
        refuse_lacking(page.request.kit, part, values[part])
    values["qr"] = None
    if wording.qr and page.request.shot.output.size_mm:  # Nobody can scan their own screen.
        rows = segno.make_qr(wording.qr, error="m", encoding="utf-8").matrix_iter()
        values["qr"] = ["".join(map(str, row)) for row in rows]
    language = (wording.language or page.values["language"]).partition("-")[0]
    return replace(page, values={**page.values, "language": language}).saying(**values)


def page_of(request: RenderRequest, template: str, wording: Values, with_logo: bool = True) -> Page:
    shot = request.shot
    kit = request.kit
    ground = shot.staging.backdrop or kit.brand.colours.background
    scale = 0.5 if shot.output.draft else 1.0  # so that a draft is laid out as the finished page is
    width, height = (side / scale for side in request.size)
    is_paper = bool(shot.output.size_mm and request.dpi)
    least = _LEAST_POINTS * (request.dpi or 0) / 72 if is_paper else _LEAST_PIXELS * scale
    least = max(least, _LEAST_SHARE * min(request.size) * (0.5 if is_paper else 1))
    is_thumbnail = not is_paper and max(width, height) < _THUMBNAIL_SIDE
    values = {
        "size": request.size,
        "bleed": request.bleed,
        "layout": shot.layout,
        "ground": ground,
        "language": shot.language,
        "least": 0.1 if is_thumbnail else least,
        "large": _LARGE_TYPE * least,
        "is-banner": not is_paper and width * height < _BANNER_AREA,
        "brand": brand_values(kit),
        "room-for": [],
        "headline-size": _HEADLINE_SIZE,
        "wording": {
            "logo": logo_values(kit, ground) if with_logo else None,
            "legal": kit.brand.legal,
            **wording,
        },
    }
    if request.press_profile:
        from kluster3d.typesetter.press import as_printed  # slow to import

        colours = filter(None, (ground, kit.brand.colours.text, brand_values(kit)["accent"]))
        values["printed"] = as_printed(colours, request.press_profile)
    return Page(request, template, values)


def _has_steps(request: RenderRequest) -> bool:
    shot = request.shot
    return shot.story == "how-to-play" or any(caption.heading is not None for caption in shot.captions)
