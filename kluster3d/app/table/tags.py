"""A letter or a number over a spot of the table."""

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM, Vec2
from kluster3d.view.camera import OrbitCamera

_ABOVE = 26  # points, clear of a stone that lies there
_STONE_MIDDLE = 5 * MM


def draw_tag(
    ui: Ui,
    camera: OrbitCamera,
    at: Vec2,
    label: str,
    tint: Tint = theme.CAUTION,
    height: float = _STONE_MIDDLE,
) -> None:
    x, y = ui.in_points(camera.pixel_of((*at, height)))
    width = max(24, ui.text_width(label, 15, True) + 12)
    tag = Rect(x - width / 2, y - _ABOVE - 12, width, 24)
    ui.box(tag, tint, 12)
    ui.text(tag, label, 15, theme.DARK, MIDDLE, True)
