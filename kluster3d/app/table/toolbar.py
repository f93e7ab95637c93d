"""The held stone's controls, in a low bar at the bottom left, and a hint at the bottom right."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.table.footings import Footing
from kluster3d.app.table.hints import with_way_to_buttons
from kluster3d.app.table.placement import USUAL_HEIGHTS_MM, PlacementController
from kluster3d.app.table.stone_keys import HEIGHTS_MM
from kluster3d.model.stance import Stance
from kluster3d.text import tr

Group = Literal["stone", "face", "stance", "side", "turn", "tilt", "height", "more"]

_GROUPS: tuple[Group, ...] = "more", "stone", "face", "stance", "side", "turn", "tilt", "height"
_TURN = Span(-180, 180, 5)
_TILT = Span(0, 90, 1)
_MARGIN = 10
_PADDING = 5
_GAP = 10
_ROW_HEIGHT = 30
_TEXT_SIZE = 14
_SMALL_TEXT_SIZE = 13
_ARROWS_WIDTH = 60
_SIDE_WIDTH = 28  # for each side that a tablet stands on
_SLIDER_WIDTH = 140
_NARROWEST_HINT = 300
_WIDEST_HINT = 440


class Toolbar:
    """Shows the controls that matter now, and the rest on demand."""

    def __init__(self, placement: PlacementController, expanded: bool) -> None:
        self._placement = placement
        self.is_expanded = expanded
        self.only: Collection[Group] | None = None  # in a lesson
        self.names_sizes = False  # A drill's words ask for the smallest stone or the biggest.

    def draw(self, ui: Ui, hint: str) -> None:
        if ui.input.device == "pad":
            hint = with_way_to_buttons(ui, hint)
        rows = self._rows(ui)
        width = max((sum(row.values()) + _GAP * (len(row) - 1) for row in rows), default=0) + 2 * _PADDING
        height = len(rows) * (_ROW_HEIGHT + _PADDING) + _PADDING
        bar = Rect(_MARGIN, ui.height - _MARGIN - height, width, height)
        if rows:
            ui.panel(bar, theme.GLASS, 10)
        for index, row in enumerate(rows):
            left = bar.x + _PADDING
            top = bar.y + _PADDING + index * (_ROW_HEIGHT + _PADDING)
            for group, group_width in row.items():
                self._draw_group(ui, group, Rect(left, top, group_width, _ROW_HEIGHT))
                left += group_width + _GAP
        _draw_hint(ui, hint, bar)

    def _rows(self, ui: Ui) -> list[dict[Group, float]]:
        """Gives the width of each group, in as many rows as the window needs."""
        rows: list[dict[Group, float]] = []
        room = 0.0
        for group in filter(self._is_shown, _GROUPS):
            width = self._width_of(ui, group)
            if width > room:
                rows.append({})
                room = ui.width - 2 * (_MARGIN + _PADDING)
            rows[-1][group] = width
            room -= width + _GAP
        return rows

    def _is_shown(self, group: Group) -> bool:
        placement = self._placement
        attitude = placement.attitude
        if self.only is not None and group not in self.only:
            return False
        if group == "side":
            return attitude.stance == "edge" and len(self._sides) > 1
        matters: dict[Group, bool] = {
            "turn": attitude.stance != "flat" or attitude.tilt_deg != 0,
            "tilt": attitude.tilt_deg != 0,
            "height": placement.slide_height_mm != USUAL_HEIGHTS_MM[placement.grip],
        }
        return self.is_expanded or matters.get(group, True)

    def _width_of(self, ui: Ui, group: Group) -> float:
        def labelled(*labels: str) -> float:
            return sum(ui.text_width(label, _TEXT_SIZE, True) + 20 for label in labels)

        match group:
            case "more":
                return max(labelled(tr("More")), labelled(tr("Less")))
            case "stone":
                return _caption_width(ui, self._stone_caption, Action.NEXT_STONE) + _ARROWS_WIDTH
            case "face":
                return _caption_width(ui, "", Action.FLIP) + labelled(tr("Flip"))
            case "stance":
                return _caption_width(ui, "", Action.STANCE) + labelled(*self._stance_names.values())
            case "side":
                return _caption_width(ui, tr("Side")) + _SIDE_WIDTH * len(self._sides)
        return _SLIDER_WIDTH

    def _draw_group(self, ui: Ui, group: Group, rect: Rect) -> None:
        placement = self._placement
        attitude = placement.attitude
        match group:
            case "more":
                if ui.button(rect, tr("Less") if self.is_expanded else tr("More"), size=_TEXT_SIZE):
                    self.is_expanded = not self.is_expanded
            case "stone":
                earlier, later = _after_caption(ui, rect, self._stone_caption, Action.NEXT_STONE).split(
                    1, 1, gap=4
                )
                if ui.button(earlier, "‹", size=22):
                    placement.choose_next(-1)
                if ui.button(later, "›", size=22):
                    placement.choose_next(1)
            case "face":
                if ui.button(_after_caption(ui, rect, "", Action.FLIP), tr("Flip"), size=_TEXT_SIZE):
                    placement.flip()
            case "stance":
                rect = _after_caption(ui, rect, "", Action.STANCE)
                stance = ui.choice(rect, self._stance_names, attitude.stance, _TEXT_SIZE)
                if stance != attitude.stance:
                    placement.footing = Footing(stance)
            case "side":
                numbers = {footing: str(index + 1) for index, footing in enumerate(self._sides)}
                rect = _after_caption(ui, rect, tr("Side"))
                placement.footing = ui.choice(rect, numbers, placement.footing, _TEXT_SIZE)
            case "turn":
                caption = tr("Turn {angle}°", angle=round(attitude.yaw_deg))
                rect = _below_caption(ui, rect, caption, Action.TURN_LEFT, Action.TURN_RIGHT)
                placement.attitude = replace(attitude, yaw_deg=ui.slider(rect, attitude.yaw_deg, _TURN))
            case "tilt":
                tilt_deg = round(placement.tilt_deg)
                caption = tr("Tilt {angle}°", angle=tilt_deg)
                rect = _below_caption(ui, rect, caption, Action.TILT_BACK, Action.TILT_FORWARD)
                wanted_deg = ui.slider(rect, tilt_deg, _TILT, key_step=5)
                if wanted_deg != tilt_deg:
                    placement.tilt_deg = wanted_deg
            case "height":
                height_mm = placement.slide_height_mm
                caption = tr("Slide at {height} mm", height=round(height_mm))
                rect = _below_caption(ui, rect, caption, Action.LOWER, Action.RAISE)
                placement.slide_height_mm = ui.slider(rect, height_mm, HEIGHTS_MM[placement.grip])

    @property
    def _stone_caption(self) -> str:
        by_size = self._placement.by_size if self.names_sizes else []
        names = {by_size[0]: tr("Smallest stone"), by_size[-1]: tr("Biggest stone")} if by_size[1:] else {}
        return names.get(self._placement.stone or 0, tr("Stone"))

    @property
    def _stance_names(self) -> dict[Stance, str]:
        """The stances that the stone has, and the one that it is in, which a hint may have chosen."""
        names: dict[Stance, str] = {
            "flat": tr("Flat"),
            "edge": tr("Edge"),
            "end": tr("End"),
            "slant": tr("Slant"),
        }
        offered = {footing.stance for footing in (*self._placement.footings, self._placement.footing)}
        return {stance: name for stance, name in names.items() if stance in offered}

    @property
    def _sides(self) -> list[Footing]:
        return [footing for footing in self._placement.footings if footing.stance == "edge"]


def _draw_hint(ui: Ui, hint: str, bar: Rect) -> None:
    """Draws it beside the bar if there is room, and else above it. A press goes through it."""
    room = ui.width - bar.right - 2 * _MARGIN
    bottom = bar.bottom
    if room < _NARROWEST_HINT:
        room = ui.width - 2 * _MARGIN
        bottom = bar.y - _PADDING
    text_width = min(room - 2 * _GAP, _WIDEST_HINT, ui.text_width(hint, _SMALL_TEXT_SIZE) + 4)
    width = text_width + 2 * _GAP
    height = ui.paragraph_height(hint, text_width, _SMALL_TEXT_SIZE) + 2 * _PADDING
    rect = Rect(ui.width - _MARGIN - width, bottom - height, width, height)
    ui.card(rect, theme.GLASS, 10)
    ui.paragraph(rect.inset(_GAP, _PADDING), hint, _SMALL_TEXT_SIZE, theme.INK, MIDDLE)


def _keys_of(ui: Ui, *actions: Action) -> str:
    return " ".join(ui.input.bindings.name(action, ui.input.device == "pad") for action in actions)


def _caption_width(ui: Ui, caption: str, *actions: Action) -> float:
    widths = (
        ui.text_width(caption, _SMALL_TEXT_SIZE),
        ui.text_width(_keys_of(ui, *actions), _SMALL_TEXT_SIZE, True),
    )
    return sum(width + _PADDING for width in widths if width)


def _after_caption(ui: Ui, rect: Rect, caption: str, *actions: Action) -> Rect:
    """Draws a caption and its keys at the left, and gives the room that is left."""
    width = _caption_width(ui, caption, *actions)
    words = rect._replace(width=width - _PADDING)
    ui.text(words, caption, _SMALL_TEXT_SIZE, theme.FAINT)
    ui.text(words, _keys_of(ui, *actions), _SMALL_TEXT_SIZE, theme.ORANGE, RIGHT, bold=True)
    return Rect(rect.x + width, rect.y, rect.width - width, rect.height)


def _below_caption(ui: Ui, rect: Rect, caption: str, *actions: Action) -> Rect:
    """Draws a caption and its keys along the top, and gives the room that is left."""
    keys = _keys_of(ui, *actions)
    keys_width = min(rect.width / 2, ui.text_width(keys, 12, True))
    line = rect._replace(height=13)
    ui.text(line._replace(width=rect.width - keys_width - 4), caption, 12, theme.FAINT)
    ui.text(
        line._replace(x=rect.right - keys_width, width=keys_width), keys, 12, theme.ORANGE, RIGHT, bold=True
    )
    return Rect(rect.x, line.bottom + 2, rect.width, rect.height - line.height - 2)
