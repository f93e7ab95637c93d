"""What all screens share: the router, the engine, the settings, and one frame's work."""

import errno
import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import monotonic

from panda3d.core import GraphicsOutput

from kluster3d.app.audio import AudioPlayer
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.corner import CORNER_BOTTOM
from kluster3d.app.gui.painter import Painter
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Bindings, Menu
from kluster3d.app.input.state import Input
from kluster3d.app.render_job import RenderJob, clip_shot, new_photo_path
from kluster3d.app.router import OpenScreen, Router
from kluster3d.app.routes import Route
from kluster3d.engine.client import EngineClient
from kluster3d.engine.intents import OwnPlayers
from kluster3d.files.settings import Settings, load_settings, store_settings
from kluster3d.formats.shot import Shot
from kluster3d.model.display import Display
from kluster3d.model.errors import BadInputError, FileHeldError, NewerFormatError, SaveError
from kluster3d.party.party import Party, Showing
from kluster3d.phrases.remarks import Remarks
from kluster3d.record.game_record import GameRecord
from kluster3d.runtime.child_process import ProcessFailedError, ProcessLostError
from kluster3d.sound.cues import Cue
from kluster3d.text import system_language, tr, use_language
from kluster3d.view.automatic_quality import AutomaticQuality, fitting_quality
from kluster3d.view.viewport import Viewport

ScreenFor = Callable[["Shell", Route], OpenScreen]

_LEAST_SIDE = 200  # pixels; a smaller window shows a corner of screens that are laid out for this


class Shell:
    def __init__(
        self, output: GraphicsOutput, display: Display, engine: EngineClient, screen_for: ScreenFor
    ) -> None:
        self.output, self.engine, self.router = output, engine, Router(partial(screen_for, self))
        self.settings = load_settings()[0]
        self._asked = {key: value for key in ("quality", "language") if (value := getattr(display, key))}
        self.viewport = Viewport(output, "low")
        self._automatic = AutomaticQuality(fitting_quality(output.get_gsg().get_driver_renderer()))
        self.input = Input(Bindings(self.settings.keys))
        self.own_players = OwnPlayers()
        self.ui: Ui | None = None
        self._on_top: OpenScreen | None = None
        self._losses_told = 0
        self.cues: list[Cue] = []  # to be played at the end of this frame
        self.rumble = 0.0  # of this frame, from 0 to 1
        self.render_job: RenderJob | None = None
        self.render_failure: str | None = None  # what the player was last told of a render that failed
        self._waiting_renders: deque[tuple[GameRecord, Shot, Path]] = deque()
        self.browsed_folder = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises where there is none)
        self.party: Party | None = None  # There is none, and no socket, until the host lets phones in.
        self.remarks = Remarks()
        self.hurries = False  # the computer players
        self.last_own_table: OpenScreen | None = None  # the editor, so that leaving it loses nothing
        self.notice: tuple[str, float] | None = None  # and until when
        self._painter = Painter(output)
        self._audio = AudioPlayer(self.viewport.camera)
        self._apply_settings()

    @property
    def in_force(self) -> Settings:
        """The settings under the command line's flags, which are not stored."""
        return self.settings.with_values(**self._asked)

    def change_settings(self, **values: object) -> None:
        self.settings = self.settings.with_values(**values)
        self._asked = {key: value for key, value in self._asked.items() if key not in values}
        self._apply_settings()
        with self.saving():
            store_settings(**values)

    def refresh_top_screen(self) -> None:
        """Have it `appear` again."""
        self._on_top = None

    def notify(self, message: str, seconds: float = 9) -> None:
        self.notice = message, monotonic() + seconds

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A file that cannot be written is told of, and play goes on."""
        try:
            yield
        except (NewerFormatError, SaveError) as error:
            self.tell_not_saved(error)

    def save_clip(self, record: GameRecord) -> None:
        with self.saving():
            self.render(record, clip_shot(self.settings), new_photo_path(".mp4"))

    def render(self, record: GameRecord, shot: Shot, path: Path) -> None:
        """Render it in the background, after any others. The player is told how it ends."""
        self._waiting_renders.append((record, shot, path))
        self._follow_renders()

    def stop_renders(self) -> None:
        self._waiting_renders.clear()
        if self.render_job:
            self.render_job.stop()
            self.render_job = None

    def tell_bad_file(self, error: BadInputError) -> None:
        self.notify(tr("That file cannot be used. {cause}", cause=error), 15)

    def tell_not_saved(self, error: NewerFormatError | SaveError) -> None:
        if isinstance(error, NewerFormatError):
            self.notify(tr("Not saved, because a newer version wrote the file. {cause}", cause=error))
            return
        if isinstance(error, FileHeldError):
            self.notify(
                tr(
                    "Another program has {path} open, so it was saved as {other}.",
                    path=error.path,
                    other=error.kept_as.name,
                )
            )
            return
        cause = tr("The folder is missing or cannot be written to.")
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause = tr("The disk is full.")
        self.notify(
            tr("Could not save {path}. {cause} The last saved version is kept.", path=error.path, cause=cause)
        )

    def frame(self, elapsed_s: float) -> bool:
        """Everything but the drawing itself. Returns whether there is anything new to draw."""
        self.input.next_frame(elapsed_s)
        if self.input.did(Menu.FULL_SCREEN):
            self.change_settings(full_screen=not self.settings.full_screen)
        window_size = self.output.get_x_size(), self.output.get_y_size()
        size = max(_LEAST_SIDE, window_size[0]), max(_LEAST_SIDE, window_size[1])
        self.viewport.camera.size = size
        self._poll_engine()
        self.rumble = 0.0
        self._follow_renders()
        screens = self.router.screens
        screen = screens[-1]
        if screen is not self._on_top:
            self._on_top = screen
            screen.appear()
        self.ui = Ui(size, self.settings.interface_scale, self.input, screen.focus)
        if self.party:
            self.party.receive()
        screen.update(self.ui)
        self.ui.finish()
        if self.party:
            self._serve_phones(self.party, self.ui)
        self._show_notice(self.ui)
        self._audio.play(self.cues)
        self.cues = []
        camera = self.viewport.camera
        if self.settings.reduced_motion:
            camera.jump(camera.goal)
        else:
            camera.ease(elapsed_s)
        if 0 in window_size:
            return False
        table_view = next(filter(None, (screen.table_view() for screen in reversed(screens))), None)
        # A screen that has only just opened has composed nothing yet, so the last picture stays.
        is_composed = self.router.top is screen
        table_changed = is_composed and table_view is not None and self.viewport.show(*table_view)
        interface_changed = self._painter.paint(self.ui.items, window_size)
        return table_changed or interface_changed or not is_composed

    def _serve_phones(self, party: Party, ui: Ui) -> None:
        """Show them what the topmost screen has that has anything for them, and show that they are let in."""
        showings = (screen.for_phones() for screen in reversed(self.router.screens))
        party.showing = next(filter(None, showings), Showing())
        party.send()
        words = tr("Open to phones: {count}", count=sum(guest.is_here for guest in party.guests))
        width = ui.text_width(words, 13) + 20
        badge = Rect(ui.width - 14 - width, CORNER_BOTTOM, width, 24)
        ui.box(badge, theme.GLASS, 12, theme.SAFE, 1)
        ui.text(badge, words, 13, theme.SAFE, MIDDLE)

    def end_party(self) -> None:
        if self.party:
            self.party.close()
        self.party = None

    def _poll_engine(self) -> None:
        """Take in the engine's replies, and tell of an error that has ended it, whatever screen is open."""
        self.engine.poll()
        for loss in self.engine.losses[self._losses_told :]:
            if isinstance(loss, ProcessFailedError):
                self.notify(tr("The engine stopped. ({cause})", cause=loss), 15)
        self._losses_told = len(self.engine.losses)

    def _follow_renders(self) -> None:
        """Tell of the render that has ended, and start the next."""
        job = self.render_job
        if job and (ending := job.ending()):
            self.render_job = None
            self.notify(ending)
            if job.has_failed:
                self.render_failure = ending
        while self._waiting_renders and not self.render_job:
            try:
                self.render_job = RenderJob(*self._waiting_renders.popleft())
            except ProcessLostError as error:
                self.render_failure = tr("It could not be rendered. {cause}", cause=error)
                self.notify(self.render_failure)

    def follow_drawing(self, drawing_s: float) -> None:
        """Take note of how long a frame took to draw. A quality that the player chose never changes."""
        if self._is_quality_automatic:
            self._automatic.follow(drawing_s)
            self.viewport.quality = self._automatic.quality

    def _apply_settings(self) -> None:
        settings = self.in_force
        use_language(system_language() if settings.language == "system" else settings.language)
        self._is_quality_automatic = settings.quality == "auto"
        self.viewport.quality = self._automatic.quality if settings.quality == "auto" else settings.quality
        self.input.bindings = Bindings(settings.keys)
        self._audio.set_volume(0 if settings.mute else settings.volume)

    def _show_notice(self, ui: Ui) -> None:
        if self.notice and monotonic() < self.notice[1]:
            width = min(600, ui.width - 64)
            left = (ui.width - width) / 2
            # It goes below any card of teaching, which the player may still be reading.
            cards = [
                panel.bottom + 20
                for panel in ui.panels
                if panel.x < left + width and panel.right > left and panel.bottom < ui.height / 2
            ]
            rect = Rect(left, max([84, *cards]), width, ui.paragraph_height(self.notice[0], width))
            ui.box(rect.inset(-16, -12), theme.DARK, 10, theme.CAUTION)
            ui.paragraph(rect, self.notice[0], align=MIDDLE)
