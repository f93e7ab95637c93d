"""A table that is being played on: the part that games, sandboxes, drills and lessons share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.shell import Shell
from kluster3d.app.table import pointer_marks
from kluster3d.app.table.aids.panel import Aids
from kluster3d.app.table.connection import TableConnection
from kluster3d.app.table.hints import pointer_hint
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.app.table.presenter import TablePresenter
from kluster3d.app.table.senses import Senses
from kluster3d.app.table.side_view import draw_side_view
from kluster3d.app.table.table_input import TableInput
from kluster3d.app.table.tags import draw_tag
from kluster3d.app.table.toolbar import Toolbar
from kluster3d.engine.frames import Frame
from kluster3d.look.motion.activity import Activity
from kluster3d.model.geometry import MM, Vec2, Vec3, vec2
from kluster3d.model.history import Phase, Turn
from kluster3d.model.stance import Attitude
from kluster3d.model.table import Layout
from kluster3d.phrases.names import shown_name
from kluster3d.record.game_record import GameRecord
from kluster3d.sound import mood
from kluster3d.text import tr
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Overlay

_FINISHED_AFTER_S = 1.6


class LiveTable:
    """Each frame, a screen calls `receive`, `draw`, `control` and `show`."""

    def __init__(
        self,
        shell: Shell,
        record: GameRecord,
        aids: list[str] | None = None,
        saved: bool = False,
        save_as: Path | None = None,
        is_contest: bool = True,
    ) -> None:
        """`aids` are those shown at first, and with None there is no panel. An exercise has no winner."""
        self._shell = shell
        self.is_contest = is_contest
        self.connection = TableConnection(shell, record, saved, save_as)
        self.placement = PlacementController(self.connection)
        self.presenter = TablePresenter(shell, record.setup, record.end, remarks=shell.remarks)
        self.input = TableInput(self.connection, self.placement, self.presenter, shell.viewport.camera)
        self.aids = None if aids is None else Aids(shell.engine, self.connection, self.placement, aids)
        if self.aids and self.presenter.shows_poles:  # from here on, its button decides
            if "poles" not in self.aids.shown:
                self.aids.shown.append("poles")
            self.presenter.shows_poles = False
        self.toolbar = Toolbar(self.placement, expanded=aids is not None)
        self._senses = Senses(shell, record.setup.scene.game)
        self._turn: tuple[int, int] | None = None
        self._turns_seen = len(record.turns)
        self._over_for_s = 0.0
        self._next_in_hand: tuple[int, Attitude] | None = None

    @property
    def frame(self) -> Frame:
        return self.connection.frame

    @property
    def record(self) -> GameRecord:
        return self.connection.record

    @property
    def is_finished(self) -> bool:
        """The game is over, and the players have had a moment to see it."""
        return self._over_for_s > _FINISHED_AFTER_S and self.connection.is_caught_up  # a ruling may reopen it

    def rearrange(self, layout: Layout, in_hand: tuple[int, Attitude] | None = None) -> None:
        self.connection.rearrange(layout)
        self._next_in_hand = in_hand

    def begin_with(self, stone: int, attitude: Attitude) -> None:
        """Before the first frame."""
        self._next_in_hand = stone, attitude

    def receive(self, elapsed_s: float) -> None:
        new = self.connection.receive()
        presenter = self.presenter
        frame = self.frame
        turns = self.record.turns
        begins = new is not None and (frame.table_id, frame.turn_id) != self._turn
        ended = begins and len(turns) > self._turns_seen
        if begins and not ended:  # after a ruling or an edit
            presenter.announcer.clear()
        if new and new.faults:
            presenter.announcer.announce(new.faults, new.lost_stone)
        activity = Activity.of(
            frame.snapshot, frame.tally, frame.pinched_at, frame.load.total if frame.load else 0.0
        )
        presenter.follow(activity, new.knocks if new else (), elapsed_s, elapsed_s)
        if begins:
            self._begin_turn()
        if ended:
            self._mark_end_of(turns[-1])
        if frame.phase is Phase.PLAYING:
            presenter.face_mover()
        self._senses.follow(frame, new is not None, elapsed_s)
        if frame.phase is Phase.OVER and not presenter.announcer.stones:
            self._over_for_s += elapsed_s

    def draw(self, ui: Ui, hint: str | None = None, has_tools: bool = True) -> None:
        frame = self.frame
        if self.is_contest:
            self.presenter.draw_players(ui, frame.seconds_left)
        if frame.by_computer:
            self._draw_computers_doing(ui)
        elif frame.phase is not Phase.OVER and has_tools:
            self.toolbar.draw(
                ui, hint or pointer_hint(ui.input, self.placement, self.input.handles.is_pinned)
            )
            self._draw_side_view(ui)
        if self.aids:
            self.aids.draw(ui, self._shell.viewport.camera)

    def control(self, ui: Ui, claims_press: Callable[[], bool] = bool) -> None:
        if self.aids:
            self.aids.follow_advice()
        self.input.update(ui, claims_press)
        self.connection.ask_for_frame()

    def show(self, ui: Ui, add_to: Callable[[Overlay], Overlay] = lambda overlay: overlay) -> None:
        frame = self.frame
        presenter = self.presenter
        camera = self._shell.viewport.camera
        tint = presenter.movers_tint
        poses = frame.snapshot.stones
        held = frame.snapshot.held
        marks, ghost = pointer_marks.signs(frame, self.placement, tint)
        shown = presenter.motion.shown.stones
        presenter.camera.lean_in(self._lowering_pixel if self._leans_in else None, ui.input.elapsed_s)
        glows = dict.fromkeys(frame.over_line, theme.CAUTION)
        marks += [Mark(Sign.DASHED, vec2(poses[stone].position), 17 * MM, theme.CAUTION) for stone in glows]
        if (hovered := self.input.seated_stone_at_pointer) is not None:
            glows[hovered] = tint
            marks = [Mark(Sign.RING, vec2(shown[hovered].position), 15 * MM, tint)]
        overlay = add_to(self.aids.overlay() if self.aids else Overlay())
        presenter.compose(
            marks,
            glows,
            None if self._shell.settings.reduced_motion else frame.rocking,
            None if presenter.announcer.stones else ghost,
            overlay,
            None if frame.by_computer else self.placement.landing or self.placement.point,
        )
        if held is not None and held in shown:
            at = shown[held].position
            if (ghost or frame.by_computer) and at[:2] == poses[held].position[:2]:
                pointer_marks.draw_plumb_line(ui, camera, at, tint)
            if felt := pointer_marks.upright_feel(frame):
                draw_tag(ui, camera, vec2(at), felt, height=at[2])
            if self._lowering_pixel:
                # Leaning in can bring a stone in play, or a drill's goal, under a panel.
                in_play = [shown[stone].position for stone in poses if stone in shown]
                self._keep_in_sight(ui, in_play + [spot for mark in overlay.marks for spot in mark.rim])
            elif frame.by_computer:
                self._keep_in_sight(ui, [at])
        self.input.handles.draw(ui)
        presenter.draw_announcement(ui)

    def _keep_in_sight(self, ui: Ui, positions: Sequence[Vec3]) -> None:
        pixels = self._shell.viewport.camera.optics.pixels(np.array(positions))
        ui.see_through_panels_at([ui.in_points(pixel) for pixel in pixels.tolist()])

    @property
    def _leans_in(self) -> bool:
        """Whether the player may lean in now. A fault is seen from upright, since it can spread far."""
        settings = self._shell.settings
        return settings.lean_in and not settings.reduced_motion and self.frame.phase is not Phase.FAULT

    @property
    def _lowering_pixel(self) -> Vec2 | None:
        """The pixel at which the player is lowering a stone."""
        placement = self.placement
        camera = self._shell.viewport.camera
        if placement.landing:
            return camera.pixel_of((*placement.landing, 0.0))
        if placement.doing is Target.TABLE:
            return camera.pixel_of((*placement.point, 0.0))
        return None

    def _draw_side_view(self, ui: Ui) -> None:
        placement = self.placement
        attitude = self.placement.attitude
        is_tilted = attitude.stance != "flat" or attitude.tilt_deg or self.input.handles.is_pinned
        if placement.stone is not None and is_tilted:
            poles = self.presenter.shows_poles or bool(self.aids and "poles" in self.aids.shown)
            shape = self.record.setup.stones[placement.stone].shape
            at = placement.landing or placement.point
            draw_side_view(ui, shape, attitude, at, self.frame.snapshot.cord, poles)

    def _mark_end_of(self, turn: Turn) -> None:
        shell = self._shell
        tally = turn.end.tally
        if turn.faults:
            self.presenter.announcer.remark_on_fault(turn, self.frame.lost_stone)
        if turn.klusters:
            shell.cues.append(mood.collapse(sum(len(kluster.stones) for kluster in turn.klusters)))
            if shell.settings.kluster_replay and tally:
                shell.router.open(routes.SlowMotionRoute(self.record))
        elif not turn.faults and self.is_contest:
            self.presenter.announcer.comment_on(turn, self.frame.lost_stone)
        if tally and tally.winners and self.is_contest:
            shell.cues.append(mood.victory())

    def _begin_turn(self) -> None:
        frame = self.frame
        presenter = self.presenter
        self._turn, self._turns_seen, self._over_for_s = (
            (frame.table_id, frame.turn_id),
            len(self.record.turns),
            0.0,
        )
        presenter.make_room()
        just_taken = presenter.announcer.stones
        self.placement.begin_turn(min(frame.available, key=lambda stone: stone in just_taken, default=None))
        if self._next_in_hand:
            (self.placement.stone, self.placement.attitude) = self._next_in_hand
            self._next_in_hand = None

    def _draw_computers_doing(self, ui: Ui) -> None:
        game = self.record.setup.scene.game
        assert game
        name = shown_name(game.players[self.frame.seat or 0])
        words = (
            tr("{name} is thinking…", name=name)
            if self.frame.thinking
            else tr("{name} is playing.", name=name)
        )
        width = min(ui.width - 264, ui.text_width(words) + 48)
        rect = Rect((ui.width - width) / 2, ui.height - 42, width, 32)
        ui.card(rect, theme.GLASS, 18)
        ui.text(rect.inset(12), words, align=MIDDLE)
        shell = self._shell
        hurry = Rect(min(rect.right + 8, ui.width - 124), rect.y, 110, rect.height)
        if ui.button(hurry, tr("Hurry"), shell.hurries, 14, theme.GLASS) or (
            self.input.focus.index is None and ui.input.did(Action.PRESS)
        ):
            shell.hurries = not shell.hurries
        self.connection.hurry(shell.hurries)
