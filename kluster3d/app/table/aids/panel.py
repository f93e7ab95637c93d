"""The aids that make the field visible, and their panel."""

from dataclasses import replace

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.table.aids import drawings, load_tags, room_plot
from kluster3d.app.table.aids.words import advice_words, aid_words
from kluster3d.app.table.connection import TableConnection
from kluster3d.app.table.ghosts import ghost_of
from kluster3d.app.table.latest_answer import LatestAnswer
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.engine import queries
from kluster3d.engine.client import EngineClient
from kluster3d.model.geometry import MM, tilt_deg
from kluster3d.model.stance import STANDS_FROM_DEG
from kluster3d.model.table import Layout
from kluster3d.tactics.findings import CM2, Advice, StoneLoad, TiltRow
from kluster3d.text import tr
from kluster3d.view.camera import OrbitCamera
from kluster3d.view.diagrams import Strokes
from kluster3d.view.table import Overlay

_WIDTH = 232
_TOP = 102
_ABOVE_TOOLBAR = 92
_FOLDED = 38.0
_BUTTONS = 164.0  # the panel's height without its legends
_IN_PLAY_BELOW = 60 * MM  # a higher stone is shown as it would land


class _Answers:
    def __init__(self, engine: EngineClient) -> None:
        self.danger = LatestAnswer(engine, drawings.chart_of)
        self.lines = LatestAnswer(engine, drawings.line_strokes)
        self.filings = LatestAnswer(engine, drawings.filing_strokes)
        self.loads = LatestAnswer(engine, _with_arrows)
        self.room = LatestAnswer[float](engine)
        self.plot = LatestAnswer[list[TiltRow]](engine)
        self.advice = LatestAnswer(engine, _with_drags)
        self.reaches = LatestAnswer(engine, drawings.reach_strokes)


class Aids:
    def __init__(
        self, engine: EngineClient, table: TableConnection, placement: PlacementController, shown: list[str]
    ) -> None:
        self._table = table
        self._placement = placement
        self.shown = shown  # the latest first, so that its legend has room
        self._open = self.offers_hint = True
        tally = table.record.end.tally
        self.wants_room = bool(tally and len(tally.hands) == 1)  # alone, the room that is left is your own
        self._answers = _Answers(engine)
        self._loads: dict[int, StoneLoad] = {}
        self._advice: Advice | None = None  # that is on show
        self._followed: Advice | None = None

    def follow_advice(self) -> None:
        """Take the stone that a new hint names, and turn it as the hint has it."""
        advice = self._advice
        placement = self._placement
        if advice and advice is not self._followed and not placement.doing and advice.place.stone is not None:
            placement.choose(advice.place.stone)
            if placement.stone == advice.place.stone:
                placement.attitude = advice.place.attitude
                self._followed = advice

    def overlay(self) -> Overlay:
        """Asks for whatever is out of date, and returns the newest answers."""
        stone = self._placement.stone
        answers = self._answers
        shown = self.shown
        lying = replace(self._table.frame.layout, settled=True)
        whole = self._with_held_stone(lying)
        strokes = []
        self._advice = None
        if "lines" in shown:
            strokes.append(answers.lines.ask(queries.FieldLines(whole)))
        if "poles" in shown and (standing := _standing(whole)).stones:
            strokes.append(answers.reaches.ask(queries.Reaches(standing)))
        if "filings" in shown:
            strokes.append(answers.filings.ask(queries.Filings(whole)))
        if {"arrows", "strain"} & set(shown) and (found := answers.loads.ask(queries.StoneLoads(whole))):
            self._loads = found[0]
            strokes += [found[1]] * ("arrows" in shown)
        overlay = Overlay([part for part in strokes if part], poles="poles" in shown)
        return (
            overlay if stone is None or stone in lying.stones else self._for_held_stone(overlay, lying, stone)
        )

    def _for_held_stone(self, overlay: Overlay, lying: Layout, stone: int) -> Overlay:
        placement = self._placement
        answers = self._answers
        shown = self.shown
        attitude = placement.attitude
        at = placement.landing or placement.point
        if "danger" in shown:
            overlay = replace(overlay, chart=answers.danger.ask(queries.Danger(lying, stone, attitude)))
        if "room" in shown and placement.target() is Target.TABLE:
            answers.room.ask(queries.RoomAfter(lying, stone, attitude, at))
            answers.plot.ask(queries.RoomByTilt(lying, stone, attitude.pole, at))
        if "hint" in shown and self._table.frame.pinched_at is None:
            found = answers.advice.ask(queries.Advise(lying, None if self._table.frame.tally else stone))
            if found and answers.advice.is_current:
                self._advice, arrows = found
                ghost = ghost_of(self._table.record.setup, self._advice.place)
                overlay = replace(overlay, advice=ghost, strokes=[*overlay.strokes, arrows])
        return overlay

    def _with_held_stone(self, lying: Layout) -> Layout:
        snapshot = self._table.frame.snapshot
        placement = self._placement
        if snapshot.held is None or snapshot.held != placement.stone:
            return lying
        pose = snapshot.stones[snapshot.held]
        if pose.position[2] >= _IN_PLAY_BELOW:
            if placement.target() is not Target.TABLE:
                return lying
            pose = placement.resting()
        return replace(lying, stones={**lying.stones, snapshot.held: pose})

    def draw(self, ui: Ui, camera: OrbitCamera) -> None:
        if "strain" in self.shown:
            load_tags.draw_strains(ui, camera, self._loads.values())
        if "arrows" in self.shown:
            load_tags.draw_weights(ui, camera, self._loads.values(), "strain" in self.shown)
        words = {aid: names for aid, names in aid_words().items() if aid != "hint" or self.offers_hint}
        inner = Rect(22, _TOP + 6, _WIDTH - 16, 26)
        legends = (
            self._legends(ui, inner.width, ui.height - _ABOVE_TOOLBAR - _TOP - _BUTTONS) if self._open else []
        )
        height = _BUTTONS + sum(height for _, _, height in legends) if self._open else _FOLDED
        ui.panel(Rect(14, _TOP, _WIDTH, height), theme.GLASS, 10)
        self._open ^= ui.button(
            inner, tr("Aids") + ("  ▲" if self._open else "  ▼"), size=14, fill=theme.CLEAR
        )
        if height == _FOLDED:
            return
        for index, (aid, (label, _)) in enumerate(words.items()):
            rect = inner._replace(y=inner.y + 30 * (1 + index // 2)).split(1, 1, gap=4)[index % 2]
            on = aid in self.shown
            if not ui.button(rect, f"✓ {label}" if on else label, on, 13):
                continue
            if on:
                self.shown.remove(aid)
            else:
                self.shown.insert(0, aid)
        top = _TOP + _BUTTONS - 4
        for aid, legend, height in legends:
            ui.paragraph(inner._replace(y=top), legend, 13)
            top += height
            if aid == "room" and (plot := self._answers.plot).answer:
                room_plot.draw(
                    ui,
                    inner._replace(y=top - room_plot.HEIGHT),
                    plot.answer,
                    plot.is_current,
                    self.wants_room,
                )

    def _legends(self, ui: Ui, width: float, room: float) -> list[tuple[str, str, float]]:
        """As many as fit, each with its height."""
        legends = []
        answers = self._answers
        for aid in self.shown:
            legend = aid_words()[aid][1]
            if aid == "room" and answers.room.answer is not None:
                legend = tr(
                    "Set down here, it leaves {area} cm² safe for the next stone.",
                    area=round(answers.room.answer / CM2),
                )
            if aid == "hint" and self._placement.stone is None:
                legend = tr("There is no stone left to give a hint for.")
            elif aid == "hint" and answers.advice.is_current:
                legend = advice_words(answers.advice.answer and answers.advice.answer[0])
            height = (
                ui.paragraph_height(legend, width, 13)
                + 6
                + room_plot.HEIGHT * bool(aid == "room" and answers.plot.answer)
            )
            if (room := room - height) > 0:
                legends.append((aid, legend, height))
        return legends


def _with_arrows(loads: dict[int, StoneLoad]) -> tuple[dict[int, StoneLoad], Strokes]:
    return loads, drawings.arrow_strokes(loads.values())


def _with_drags(advice: Advice | None) -> tuple[Advice, Strokes] | None:
    return (advice, drawings.drag_strokes(advice.drags)) if advice else None


def _standing(layout: Layout) -> Layout:
    poses = {
        stone: pose for stone, pose in layout.stones.items() if tilt_deg(pose.orientation) > STANDS_FROM_DEG
    }
    return Layout(poses, (), True)
