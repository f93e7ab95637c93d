"""A few words over the table, put where they hide no stone."""

from collections.abc import Iterable, Sequence

import numpy as np

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.painter import RoundedRect
from kluster3d.app.gui.widgets import Ui
from kluster3d.look.description import Tint
from kluster3d.model.geometry import MM, Floats, Vec3, vec2
from kluster3d.view.camera import OrbitCamera

_FADE_S = 0.4
_MARGIN = 12.0
_PLACES = (15, 14)  # across and down
_STONE_REACH = 17 * MM
# What each costs, against 1 for each point away from the top of the window's middle
_STONE_COST = 100_000
_CONTROL_COST = 10_000
_CORD_COST = 1000


class Banner:
    def __init__(self, title: str, lines: Sequence[str], tint: Tint, seconds: float) -> None:
        self._title = title
        self.lines = list(lines)
        self._tint = tint
        self.left_s = seconds
        self._place: tuple[object, Rect] | None = None  # and the view that it was chosen for

    def dismiss(self) -> None:
        self.left_s = min(self.left_s, _FADE_S)

    def draw(self, ui: Ui, camera: OrbitCamera, stones: Iterable[Vec3], cord: Floats) -> None:
        """Last of all, since it keeps clear of what has been drawn."""
        opacity = min(1.0, self.left_s / _FADE_S)
        widths = [ui.text_width(self._title, 26, True), *(ui.text_width(line, 15) for line in self.lines)]
        size = min(ui.width - 2 * _MARGIN, max(widths) + 36), 48 + 21 * len(self.lines)
        view = camera.goal, camera.size, size
        if not self._place or self._place[0] != view:
            self._place = view, free_place(ui, camera, size, stones, cord)
        rect = self._place[1]
        tint = theme.faded(self._tint, opacity)
        ui.box(rect, theme.faded(theme.GLASS, opacity), 12, tint, 1.5)
        ui.text(Rect(rect.x, rect.y + 6, rect.width, 32), self._title, 26, tint, MIDDLE, True)
        for index, line in enumerate(self.lines):
            row = Rect(rect.x + 12, rect.y + 39 + 21 * index, rect.width - 24, 21)
            ui.text(row, line, 15, theme.faded(theme.INK, opacity), MIDDLE)


def free_place(
    ui: Ui, camera: OrbitCamera, size: tuple[float, float], stones: Iterable[Vec3], cord: Floats
) -> Rect:
    """Clear of the stones, then of the interface, then of the loop, once the camera has settled."""
    settled = OrbitCamera(camera.size)
    settled.jump(camera.goal)
    spans = zip((ui.width, ui.height), size, _PLACES, strict=True)
    corners = np.stack(
        np.meshgrid(*(np.linspace(_MARGIN, side - own - _MARGIN, count) for side, own, count in spans)),
        axis=-1,
    ).reshape(-1, 2)

    def covered(lows: Floats, highs: Floats) -> Floats:
        overlaps = (corners[:, None] < highs) & (corners[:, None] + size > lows)
        return np.asarray(overlaps.all(axis=2).sum(axis=1))

    spots = settled.optics.pixels(np.reshape(list(stones), (-1, 3))) / ui.scale
    reach = _STONE_REACH * settled.focal_length / settled.now.distance / ui.scale
    boxes = (
        np.reshape([item.pixels for item in ui.items if isinstance(item, RoundedRect)], (-1, 4)) / ui.scale
    )
    loop = settled.optics.pixels(np.pad(cord, ((0, 0), (0, 1)))) / ui.scale
    costs = (
        _STONE_COST * covered(spots - reach, spots + reach)
        + _CONTROL_COST * (covered(boxes[:, :2] - 4, boxes[:, :2] + boxes[:, 2:] + 4) > 0)
        + (_CORD_COST * covered(loop.min(axis=0)[None], loop.max(axis=0)[None]) if len(loop) else 0)
        + np.linalg.norm(corners - ((ui.width - size[0]) / 2, 0), axis=1)
    )
    return Rect(*vec2(corners[costs.argmin()]), *size)
