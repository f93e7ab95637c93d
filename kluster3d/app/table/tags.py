"""A letter or a number over a spot of the table."""

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM, Vec2, vec3
from kluster3d.view.camera import OrbitCamera

_HEIGHT = 24  # points
_LEAST_RISE = 14  # points, from the spot to the tag's lower edge
_STONE_MIDDLE = 5 * MM
_STONE_RADIUS = 12 * MM


def draw_tag(
    ui: Ui,
    camera: OrbitCamera,
    at: Vec2,
    label: str,
    tint: Tint = theme.CAUTION,
    height: float = _STONE_MIDDLE,
) -> None:
    """Draws the tag clear of a stone at that spot, however near the camera is."""
    middle = *at, height
    x, y = ui.in_points(camera.pixel_of(middle))
    _, stone_top = ui.in_points(camera.pixel_of(vec3(middle + _STONE_RADIUS * camera.now.axes[2])))
    _draw_around(ui, (x, min(y - _LEAST_RISE, stone_top) - _HEIGHT / 2), label, tint)


def draw_tag_on(ui: Ui, camera: OrbitCamera, at: Vec2, label: str, tint: Tint) -> None:
    """Draws the tag on an empty spot itself. Above it, the tag would seem to name what lies behind."""
    _draw_around(ui, ui.in_points(camera.pixel_of((*at, 0))), label, tint)


def _draw_around(ui: Ui, middle: Vec2, label: str, tint: Tint) -> None:
    width = max(_HEIGHT, ui.text_width(label, 15, True) + 12)
    tag = Rect(middle[0] - width / 2, middle[1] - _HEIGHT / 2, width, _HEIGHT)
    ui.box(tag, tint, 12)
    ui.text(tag, label, 15, theme.DARK, MIDDLE, True)
