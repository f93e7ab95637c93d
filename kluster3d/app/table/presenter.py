"""The table as seen and heard, the same in play and in replay."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import dist

import numpy as np

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.corner import CORNER_BOTTOM, Corner
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.router import TableInView
from kluster3d.app.shell import Shell
from kluster3d.app.table.announcer import Announcer
from kluster3d.app.table.appearance import dressed, manner_of
from kluster3d.app.table.camera import CameraController
from kluster3d.app.table.player_chips import draw_chips
from kluster3d.app.table.pole_marks import pole_marks
from kluster3d.app.table.viewer import seat_yaw_deg, viewers_seat
from kluster3d.formats.shot import PosedHand
from kluster3d.look.description import Scenery, StoneStyle, Tint
from kluster3d.look.motion.activity import Activity
from kluster3d.look.motion.table import Manner, TableMotion
from kluster3d.look.pouch import Pouch
from kluster3d.model.geometry import MM, Pose, Vec2, Vec3, vec2, vec3
from kluster3d.model.history import Checkpoint
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.table import Knock, Layout
from kluster3d.phrases.names import shown_name
from kluster3d.phrases.remarks import Remarks
from kluster3d.practice.ladder import rung_of
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import Setup
from kluster3d.sound.cues import RubbingFollower, blows
from kluster3d.sound.mood import room_tone
from kluster3d.text import tr
from kluster3d.view.marks import Mark
from kluster3d.view.table import Overlay, Picture

_LONGEST_LABEL = 14  # letters
_PICKED_WITHIN = 16 * MM
_CARRIED_ABOVE = 45 * MM  # in a photograph, the hand brings such a stone down into the picture


class TablePresenter:
    def __init__(
        self,
        shell: Shell,
        setup: Setup,
        start: Checkpoint,
        hands: bool = True,
        remarks: Remarks | None = None,
    ) -> None:
        self._shell = shell
        self._scene = setup.scene
        self._hands = hands
        self.game = game = setup.scene.game
        reach = np.abs([(0.143, 0.143), *setup.start.layout.cord]).max(axis=0).tolist()
        pouch_at = (-reach[0] - 0.135, reach[1] + 0.135)  # at a corner, where nobody sits
        self.scenery = Scenery(
            lambda stone: setup.stones[stone].shape,
            setup.scene.table.surface,
            setup.table.half_size,
            Pouch(pouch_at),
        )
        self.shows_poles = bool(game and game.show_poles)
        self.announcer = Announcer(game, remarks)
        self.tally = start.tally
        self._viewers_seat = viewers_seat(game, self.tally)
        self.camera = CameraController(
            shell.viewport.camera,
            setup.table.half_size,
            shell.settings.view == "above",
            seat_yaw_deg(game, self._viewers_seat),
        )
        self.snapshot = Snapshot(
            start.time_s, start.layout.stones, None, np.reshape(start.layout.cord, (-1, 2))
        )
        self._rubbing = RubbingFollower(self.snapshot, setup.scene.table.surface)
        self.motion = TableMotion.of(self.scenery.mesh_of, self.tally, self.snapshot.cord, self._manner)
        self.motion.update(Activity(self.snapshot, self.tally), 0.0)
        self._picture = Picture({}, self.snapshot.cord)
        self.make_room()

    @property
    def table_view(self) -> TableInView:
        return dressed(self.scenery, self._shell.settings, rung_of(self._scene)), self._picture

    @property
    def movers_tint(self) -> Tint:
        return theme.player_tint(self.game, self.tally.to_play) if self.game and self.tally else theme.INK

    @property
    def eye(self) -> Vec3:
        """What the hands keep out of the way of. They do not shift about as the player leans in."""
        return vec3(self.camera.upright.eye)

    @property
    def _manner(self) -> Manner:
        return manner_of(self._shell.settings, self.game, self._viewers_seat, self._hands)

    def make_room(self) -> None:
        """Between turns: widen the view to hold the cord and the stacks."""
        cord = self.snapshot.cord
        lying = [pose.position[:2] for pose in self.snapshot.stones.values()]
        stacked = np.reshape([pose.position[:2] for pose in self.motion.stacks.poses().values()], (-1, 2))
        loop = cord if len(cord) else np.array([(0.1, 0.1), (0.1, -0.1), *lying])
        self.camera.keep_in_view(loop, stacked)

    def stacked_stone_at(self, point: Vec2, seat: int) -> int | None:
        """The one that the eye sees before that spot of the table."""
        eye = self._shell.viewport.camera.now.eye
        poses = self.motion.shown.stones

        def miss(stone: int) -> float:
            x, y, z = poses[stone].position
            return dist((x, y), point + (eye[:2] - point) * 1.4 * z / eye[2])  # its upper half is what shows

        own = filter(self.motion.is_stacked, self.tally.hands[seat] if self.tally else ())
        return min((stone for stone in own if miss(stone) < _PICKED_WITHIN), key=miss, default=None)

    def photo_of(self, record: GameRecord) -> routes.PhotoRoute:
        """All that is on the table now, the stones at the seats too."""
        shown = self.motion.shown
        held = self.snapshot.held
        poses = {stone: pose for stone, pose in shown.stones.items() if pose.position[2] < _CARRIED_ABOVE}
        layout = Layout(poses, tuple(map(vec2, self.snapshot.cord)), False)
        pouch = self.scenery.pouch
        return routes.PhotoRoute(
            record.sandbox_at(layout), pouch.at if pouch else None, self._posed_hand(held)
        )

    def face_mover(self) -> None:
        """Takes the view round to the person whose turn it is. While a computer plays, it stays."""
        if not self.camera.is_above or self._shell.settings.turn_to_seat:
            self._viewers_seat = viewers_seat(self.game, self.tally)
            self.camera.sit_at(seat_yaw_deg(self.game, self._viewers_seat))

    def view_button(self, corner: Corner) -> None:
        """Offers the other of the two views."""
        if corner.button(tr("Seat view") if self.camera.is_above else tr("Top view")):
            self.camera.toggle_above()

    def follow(self, activity: Activity, knocks: Sequence[Knock], elapsed_s: float, played_s: float) -> None:
        """`played_s` is the time that has passed for the hands, which in a replay may run slow or fast."""
        self._shell.cues += blows(knocks, self._scene.table.surface)
        self._shell.cues += self._rubbing.follow(activity.snapshot, elapsed_s)
        self._shell.cues.append(room_tone(self._shell.settings.room))
        self.snapshot = activity.snapshot
        self.tally = activity.tally
        self.motion.manner = self._manner
        if any(isinstance(knock.against, int) for knock in knocks):
            self.motion.startle()
        self.motion.update(activity, played_s, self.eye)
        self.announcer.update(self.motion, elapsed_s)

    def compose(
        self,
        marks: Sequence[Mark] = (),
        glows: Mapping[int, Tint] | None = None,
        rocking: Mapping[int, Pose] | None = None,
        ghost: tuple[int, StoneStyle] | None = None,
        overlay: Overlay | None = None,
        pointed_at: Vec2 | None = None,
    ) -> None:
        shown = self.motion.shown
        held = self.snapshot.held
        glows = {**(glows or {}), **dict.fromkeys(self.announcer.lit_stones, theme.ALARM)}
        if held is not None and not self.motion.manner.looks:  # or, high up, it would pass for a lying one
            glows.setdefault(
                held,
                theme.faded(self.movers_tint, round(self.snapshot.stones[held].position[2] / 0.1 - 0.2, 1)),
            )
        poses = {**shown.stones, **(rocking or {})}
        styles = {stone: StoneStyle(pose, glows.get(stone, theme.CLEAR)) for stone, pose in poses.items()}
        overlay = overlay or Overlay()
        if self.shows_poles:
            overlay = replace(overlay, poles=True)
        if overlay.poles:
            lying = [pose for stone, pose in self.snapshot.stones.items() if stone != held]
            coming = [stone[1].pose for stone in (ghost, overlay.advice) if stone]
            marks = [*marks, *pole_marks(lying + coming, self._shell.viewport.camera.goal.yaw_deg)]
        if ghost and ghost[1].opacity <= 0:  # unseen, it would still cut into the stone that has reached it
            ghost = None
        marks = [*self.announcer.marks(), *marks]
        in_sight = self._in_sight(pointed_at) if shown.hands else []
        if overlay.chart and in_sight:  # nor may it hide the danger map
            in_sight += [
                (x * share, y * share, 0.0)
                for x, y in self.snapshot.cord[::8].tolist()
                for share in (0.4, 0.8)
            ]
        self._picture = Picture(
            styles, self.snapshot.cord, marks, ghost, overlay, shown.hands, in_sight, shown.bodies
        )
        self.camera.aim_camera()

    def draw_announcement(self, ui: Ui) -> None:
        self.announcer.draw(ui, self._shell.viewport.camera, self.motion, self.snapshot.cord)

    def draw_players(self, ui: Ui, seconds_left: float | None = None) -> None:
        """Draws each player's chip, and their name by their stones where it may be unclear whose they are."""
        if not self.game or not self.tally:
            return
        draw_chips(ui, self.game, self.tally, seconds_left)
        is_crowded = len(self.game.players) > 2  # Each stack then lies between two players.
        if is_crowded or self.camera.is_above or not self.motion.manner.looks:
            for seat, name in enumerate(map(shown_name, self.game.players)):
                short_name = name if len(name) <= _LONGEST_LABEL else f"{name[:_LONGEST_LABEL]}…"
                label = f"{theme.PLAYER_SYMBOLS[seat]} {short_name}"
                self._seat_label(ui, seat, label, theme.player_tint(self.game, seat))

    def _posed_hand(self, held: int | None) -> PosedHand | None:
        looks = self.motion.manner.looks
        seat = self.tally.to_play if self.tally else 0
        if held is None or not looks:
            return None
        return PosedHand(stone=held, skin=looks[seat].skin, sleeve=looks[seat].sleeve, left=looks[seat].left)

    def _in_sight(self, pointed_at: Vec2 | None) -> list[Vec3]:
        """What no hand may hide: the spot where the held stone would land, and the stones on the table."""
        poses = self.snapshot.stones
        held = self.snapshot.held
        spot = pointed_at or (None if held is None else vec2(poses[held].position))
        return [
            *([(*spot, 0.0)] if spot else []),
            *(pose.position for stone, pose in poses.items() if stone != held),
        ]

    def _seat_label(self, ui: Ui, seat: int, label: str, tint: Tint) -> None:
        x, y = ui.in_points(
            self._shell.viewport.camera.pixel_of((*self.motion.stacks.label_point(seat), 0.0))
        )
        width = min(150, ui.text_width(label, 14, True) + 20)
        if width / 2 < x < ui.width - width / 2 and 0 < y < ui.height:
            y = min(max(y, CORNER_BOTTOM + 64), ui.height - 90)  # clear of the chips and the toolbar
            rect = Rect(x - width / 2, y - 11, width, 22)
            positions = np.reshape([pose.position for pose in self.motion.shown.stones.values()], (-1, 3))
            pixels = self._shell.viewport.camera.optics.pixels(positions).tolist()
            if any(rect.inset(-2, -2).holds(ui.in_points(pixel)) for pixel in pixels):
                return  # A stone is passing on its way to a stack.
            ui.box(rect, theme.faded(theme.GLASS, 0.8), 11)
            ui.text(rect.inset(8), label, 14, tint, MIDDLE, True)
