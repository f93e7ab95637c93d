"""Playing a drill or a puzzle."""

from dataclasses import dataclass, replace

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.router import TableInView
from kluster3d.app.screens.play import feedback
from kluster3d.app.screens.play.exercises import Exercise, Try
from kluster3d.app.screens.play.stages import draw_stages
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.shell import Shell
from kluster3d.app.table.aids.drawings import chart_of, drag_strokes
from kluster3d.app.table.card import SHARE_BELOW_CARD, show_card
from kluster3d.app.table.ghosts import ghost_at, ghost_of
from kluster3d.app.table.latest_answer import LatestAnswer
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.table.pole_marks import pole_marks
from kluster3d.app.table.tags import draw_tag
from kluster3d.engine.queries import JudgeDrill, PlaySolution
from kluster3d.files.progress import kept_progress
from kluster3d.formats.scene import Drag, Place
from kluster3d.look.description import StoneStyle
from kluster3d.model.geometry import Pose
from kluster3d.model.history import Phase
from kluster3d.model.stance import Attitude
from kluster3d.phrases.names import shown_name
from kluster3d.record.game_record import GameRecord
from kluster3d.sound import mood
from kluster3d.tactics.findings import Attempt
from kluster3d.text import tr
from kluster3d.view.diagrams import Chart
from kluster3d.view.table import Overlay


@dataclass(frozen=True)
class _Earlier:
    """What the last try hands on to the next."""

    aids: list[str] | None = None
    in_hand: tuple[int, Attitude] | None = None
    slide_height_mm: float | None = None
    aimed: tuple[int, Pose] | None = None
    helped: bool = False


class DrillScreen(TableScreen):
    is_practice = True

    def __init__(
        self, shell: Shell, exercise: Exercise, start: GameRecord, earlier: _Earlier | None = None
    ) -> None:
        self._kept = earlier = earlier or _Earlier(_first_aids(exercise))
        super().__init__(shell, LiveTable(shell, start, earlier.aids, is_contest=False))
        self._exercise = exercise
        self._start = start
        self._goal = exercise.task.goal
        self.attempt = Attempt("open")
        self._noted: str | None = None  # what storing the try came to, once it is stored
        self._verdicts = LatestAnswer[Attempt](shell.engine)
        self._chart: Chart | None = None
        self._hinting = self._has_seen_hint = self._hands_over_a_stone = False
        self._drags = drag_strokes(move for move in exercise.task.solution if isinstance(move, Drag))
        self._set_up_table(earlier)

    def update(self, ui: Ui) -> None:
        table = self.table
        placement = self.table.placement
        table.receive(ui.input.elapsed_s)
        is_placing = (placement.doing or placement.landing) and not placement.is_feeling
        if is_placing and placement.stone is not None and not table.record.turns:
            in_hand = placement.stone, placement.attitude
            self._kept = replace(self._kept, in_hand=in_hand, slide_height_mm=placement.slide_height_mm)
        self._hand_over_the_hints_stone()
        self._note_a_puzzles_fault()
        self._judge()
        self._card(ui)
        draw_stages(ui, self.shell, self._exercise)
        is_open = self.attempt.outcome == "open"
        if is_open:
            table.draw(ui, has_tools=not self._has_had_its_turn)
        if not is_open or self._has_had_its_turn:
            placement.stone = None
        self.draw_corner(ui)
        if self.is_on_top:
            table.control(ui, lambda: not is_open or self._has_had_its_turn)
        table.show(ui, self._with_goal if is_open else self._with_result)
        cause = self.attempt.cause if self._shows_table_before else None
        for stone, at in cause.spots.items() if cause else ():
            if cause and stone != cause.played:
                draw_tag(ui, self.shell.viewport.camera, at, str(stone))

    def table_view(self) -> TableInView:
        """After a fault, the stones are put back to show what happened."""
        scenery, picture = super().table_view()
        if not self._shows_table_before or not self.attempt.before:
            return scenery, picture
        stones = {stone: StoneStyle(pose) for stone, pose in self.attempt.before.stones.items()}
        poses = [style.pose for style in stones.values()] + [
            aimed[1] for aimed in (self.attempt.aimed,) if aimed
        ]
        marks = pole_marks(poses, self.shell.viewport.camera.goal.yaw_deg)
        return scenery, replace(picture, stones=stones, hands=(), marks=marks)

    @property
    def _opponent(self) -> str | None:
        game = self._exercise.task.scene.game
        return shown_name(game.players[1]) if game and len(game.players) > 1 else None

    @property
    def _has_had_its_turn(self) -> bool:
        """Tells whether the one turn against an opponent has been played."""
        return bool(self._opponent and self.table.record.turns)

    @property
    def _shows_table_before(self) -> bool:
        return self.attempt.outcome == "fault" and self.attempt.before is not None

    def _set_up_table(self, earlier: _Earlier) -> None:
        table = self.table
        table.presenter.camera.share = SHARE_BELOW_CARD
        table.toolbar.names_sizes = True
        table.toolbar.is_expanded = True
        if table.aids:
            table.aids.offers_hint = False
            table.aids.wants_room = not self._goal.room_under_cm2
        elif self._exercise.path:  # as at a real table
            table.presenter.shows_poles = False
        if earlier.in_hand and earlier.slide_height_mm is not None:
            table.begin_with(*earlier.in_hand)
            table.placement.slide_height_mm = earlier.slide_height_mm

    def _card(self, ui: Ui) -> None:
        exercise = self._exercise
        result = self.attempt.outcome
        text = exercise.words.lesson or tr("Set the stone down without a fault.")
        if result != "open":
            text = f"{feedback.attempt_words(self.attempt, self._goal, self._opponent)} {self._noted or ''}"
        elif self._has_had_its_turn:
            text = tr("Your turn is over. The verdict is coming…")
        elif self._hinting:
            text += " " + (exercise.words.hint or tr("The green stone shows one way."))
        buttons = [
            Button(tr("Hint"), self._toggle_hint),
            *([] if exercise.path else [Button(tr("Solution"), self._show_solution)]),
            Button(tr("Try again"), self._try_again, result not in ("open", "solved")),
            Button(
                tr("Now without aids") if self._aids_go_next else tr("Next"), self._go_on, result == "solved"
            ),
        ]
        show_card(ui, exercise.heading, text, result == "solved", buttons)
        if result == "solved" and exercise.stage == "bare" and exercise.path:
            ui.panel(panel := Rect(14, 58, 84, 34), theme.GLASS, 10)
            ui.stars(panel.inset(12), self._stars)

    @property
    def _stars(self) -> int:
        """They are earned without aids, and with the hint shown only the first."""
        earned = self.attempt.stars * (self._exercise.stage == "bare")
        return min(earned, 1) if self._has_seen_hint else earned

    @property
    def _aids_go_next(self) -> bool:
        return self._exercise.stage == "aids" and self.attempt.outcome == "solved"

    @property
    def _hinted(self) -> Place | None:
        places = [move for move in self._exercise.task.solution if isinstance(move, Place)]
        return next(iter(places[len(self.table.record.turns) :]), None) if self._hinting else None

    def _hand_over_the_hints_stone(self) -> None:
        """Once the hand is free, it takes the stone that the hint shows, turned the same way."""
        placement = self.table.placement
        if self._hands_over_a_stone and (move := self._hinted) and placement.ready and not placement.doing:
            self._hands_over_a_stone = False
            if move.stone is not None and move.stone in self.table.frame.available:
                placement.choose(move.stone)
            placement.attitude = move.attitude

    def _with_goal(self, overlay: Overlay) -> Overlay:
        overlay = replace(overlay, marks=feedback.goal_marks(self._goal, self.table.frame.layout))
        if move := self._hinted:
            ghost = ghost_of(self._start.setup, move, self.table.placement.stone or 0)
            return replace(overlay, advice=ghost, poles=True, strokes=[*overlay.strokes, self._drags])
        aimed = self._kept.aimed
        return replace(overlay, advice=ghost_at(aimed, theme.CAUTION)) if aimed else overlay

    def _with_result(self, _: Overlay) -> Overlay:
        attempt = self.attempt
        layout = self.attempt.before or self.table.frame.layout
        return Overlay(
            chart=self._chart,
            poles=True,
            marks=feedback.goal_marks(self._goal, layout)
            + feedback.attempt_marks(attempt, self.table.record),
            advice=ghost_at(attempt.aimed, theme.INK) if attempt.aimed and attempt.before else None,
        )

    def _judge(self) -> None:
        """After each turn, until there is an outcome."""
        record = self.table.record
        if self.attempt.outcome != "open" or not record.turns or self.table.frame.phase is Phase.FAULT:
            return
        attempt = self._verdicts.ask(JudgeDrill(self._goal, record))
        if attempt and self._verdicts.is_current and attempt.outcome != "open":
            self.attempt = attempt
            solved = attempt.outcome == "solved"
            self._chart = chart_of(attempt.ground) if attempt.ground else None
            self.table.presenter.announcer.clear()
            self.table.aids = None
            self.table.connection.set_speed(0.0)  # An opponent would play on.
            self.shell.cues += [mood.victory()] * solved
            self._note(Try(record.end.time_s if solved else None, self._stars, self._kept.helped))

    def _note_a_puzzles_fault(self) -> None:
        """It is stored before the verdict, or leaving and trying again would both escape the miss."""
        is_own = any(fault.player == 0 for fault in self.table.frame.faults)
        if is_own and not self._exercise.path:
            self._note(Try(None, 0, self._kept.helped))
            self._kept = replace(self._kept, helped=True)

    def _note(self, made: Try) -> None:
        if self._noted is not None:
            return
        self._noted = ""
        if trouble := kept_progress().load()[1]:
            self.shell.notify(trouble.notice)
        with self.shell.saving():
            self._noted = self._exercise.note(made)

    def _toggle_hint(self) -> None:
        if self.attempt.outcome != "open":
            self._try_again()._toggle_hint()
        self._hinting = not self._hinting
        self._has_seen_hint = True
        self._hands_over_a_stone = self._hinting
        self._kept = replace(self._kept, helped=True)

    def _try_again(self) -> "DrillScreen":
        has_missed = self.attempt.outcome not in ("open", "solved")
        kept = replace(self._kept, aimed=self.attempt.aimed or self._kept.aimed)
        self.close()
        again = DrillScreen(
            self.shell, self._exercise, self._start, replace(kept, helped=kept.helped or has_missed)
        )
        self.shell.router.push(again)
        return again

    def _go_on(self) -> None:
        path = self._exercise.path
        following = (
            routes.DrillRoute(path, "bare") if path and self._aids_go_next else self._exercise.following
        )
        if following:
            self.shell.router.open(following)
        else:
            self.close()

    def _show_solution(self) -> None:
        self._kept = replace(self._kept, helped=True)
        self.shell.router.open(routes.ReplayRoute(PlaySolution(self._start, self._exercise.task.solution)))


def _first_aids(exercise: Exercise) -> list[str] | None:
    """A drill that hides the poles is about feeling them, so no aid gives them away unasked."""
    goal = exercise.task.goal
    game = exercise.task.scene.game
    if exercise.stage != "aids":
        return None
    room = ["room"] * bool(goal.room_under_cm2 or goal.room_over_cm2)
    return [*room, "danger"] if game and game.show_poles else []
