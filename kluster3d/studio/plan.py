"""Settles all that a request leaves open: the moment, the subject, the camera and the environment."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import cos, inf, radians

import numpy as np

from kluster3d.files.brands import BrandKit
from kluster3d.formats.shot import Camera, PosedHand
from kluster3d.look.description import Arrangement
from kluster3d.look.motion.recorded import RecordedMotion
from kluster3d.look.motion.table import Manner
from kluster3d.look.optics import Optics, shot_optics
from kluster3d.look.pouch import Pouch
from kluster3d.look.solids import Part
from kluster3d.model.display import shape_of
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM, Floats, vec2, vec3
from kluster3d.model.table import BEAT_S
from kluster3d.record.chain_reaction import ChainReaction, biggest_chain_reaction
from kluster3d.record.game_record import GameRecord
from kluster3d.render.renderer import Assignment, Moment
from kluster3d.studio.arrangements.lifestyle import with_company
from kluster3d.studio.arrangements.lineup import lineup
from kluster3d.studio.arrangements.pack import pack
from kluster3d.studio.arrangements.posed_hand import settled, with_hand
from kluster3d.studio.camera.following import Follower
from kluster3d.studio.camera.framing import Composition, focus_points
from kluster3d.studio.camera.keyframes import CameraPath, dolly, turntable
from kluster3d.studio.defaults import ARRANGED, with_defaults
from kluster3d.studio.environment import environment_of
from kluster3d.studio.film.edit import Edit, frozen_cut, has_action, kluster_cut, playing_cut, ramped_cut
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.simulating import Simulator, aid_parts
from kluster3d.studio.stories import highlights, how_to_play
from kluster3d.studio.subject import Subject
from kluster3d.studio.words.page import Page
from kluster3d.studio.words.prints import box_print, pouch_print
from kluster3d.studio.words.style import Style
from kluster3d.tactics.findings import PictureAids

_SHUTTER = 0.5  # of a frame's time
_LONGEST_SHUTTER_S = 1 / 48  # any longer, and the passes show apart
_STACKS_REACH = 0.11  # beyond the cord
_CLEAN_RIM = 0.05


class RenderPlan:
    def __init__(
        self,
        request: RenderRequest,
        record: GameRecord,
        posed: bool = False,
        simulator: Simulator | None = None,
    ) -> None:
        """A `posed` record is a built-in one. It is there for its end, and is played only if asked."""
        self.asked = request.shot
        self.record = record
        self.style = _style(request.kit)
        self.posed = posed
        self._simulator = simulator
        self._aids_seen = object()
        self._aids = PictureAids()
        self.request = request = with_defaults(request, not posed)
        self.shot = shot = request.shot
        for at_s in (shot.at_s, *(key.at_s for key in shot.ramp)):
            if at_s is not None and at_s > record.end.time_s + BEAT_S / 2:
                raise BadInputError(f"there is no moment at {at_s:g} s: it ends at {record.end.time_s:.3f} s")
        footed = bool(request.kit.logo or request.kit.brand.price) and not shot.story
        self.page = Page(request.size, request.bleed, shot.layout, footed)
        self.chain = self._chain_reaction()
        self._direct()
        self._arranged = self._arrangement()
        self.cut = self._cut(posed)
        self._motion: RecordedMotion | None = None
        self._frozen: Subject | None = None
        self._pouch = self._arranged.pouch if self._arranged else self._plain_pouch()
        self._aim()
        rim = 0.0
        if shot.framing == "pack" or shot.layout != "none":
            rim = _CLEAN_RIM + self.page.bleed / min(self.page.picture_size)
        self.environment = environment_of(shot, record.setup.scene.table.surface, self.shot.camera[0], rim)
        self._add_hands(posed)
        self.scenery = self.environment.scenery(
            self.table(0), record.setup.table.half_size, "poles" in shot.show
        )

    @property
    def frame_count(self) -> int:
        return max(1, round(self.cut.seconds * self.request.fps))

    @property
    def page_colour(self) -> str:
        return self.shot.staging.backdrop or self.request.kit.brand.colours.background

    @property
    def reach(self) -> float:
        moments = np.linspace(0, self.cut.seconds, 1 if self.cut.frozen else 200).tolist()
        reach = max((self._frozen or self.table(film_s)).reach for film_s in moments) + 10 * MM
        if self._motion and not self._frozen and self.record.setup.scene.game:
            reach += _STACKS_REACH
        return reach

    def assignment(self) -> Assignment:
        """Return what a renderer needs to know before it begins."""
        request = self.request
        staging = self.shot.staging
        return Assignment(
            scenery=self.scenery,
            size=self.page.picture_size,
            finish=self.environment.finish,
            bits=self.shot.output.depth,
            passes=request.passes,
            reach=self.reach,
            film=request.is_film,
            draft=self.shot.output.draft,
            key_times=tuple(map(self.time_of, range(self.frame_count + 1))),
            frozen=self.cut.frozen,
            # A viewer frames all that a model holds, so the room is there only for those who ask.
            with_room=bool(staging.room) and staging.room_in_model and not self.scenery.seamless,
        )

    def time_of(self, frame: int) -> float:
        return float(frame / self.request.fps)

    def table(self, film_s: float) -> Subject:
        """Return the table at that time of the film, with no hands."""
        if self._arranged:
            return replace(self._arranged, pouch=self._pouch)
        return Subject(
            self.record.setup.stones, self.record.snapshot_at(self.cut.record_time(film_s)), self._pouch
        )

    def subject(self, film_s: float) -> Subject:
        if self._frozen or not self._motion:
            return self._frozen or self.table(film_s)
        shown = self._motion.at(self.cut.clock_time(film_s, self._motion.timeline))
        return replace(self.table(film_s), shown=shown)

    def optics(self, film_s: float) -> Optics:
        """Return the camera at that time. The bleed only widens what it sees."""
        return replace(shot_optics(self._path.at(film_s), self.page.view[2:]), size=self.page.picture_size)

    def aids(self, film_s: float) -> Sequence[Part]:
        """Return the aids' parts, which are the very same objects for as long as nothing moves."""
        if not (self._simulator and set(self.shot.show) - {"poles"}):
            return ()
        table = self.table(film_s)
        if (seen := (table.poses, table.snapshot.cord.tobytes())) != self._aids_seen:
            self._aids_seen = seen
            self._aids = self._simulator.aids(self.record.setup, table, self.shot.show)
        return aid_parts(self._aids)

    def moment(self, film_s: float) -> Moment:
        """Return the span in which a picture's shutter is open. It is never open across a cut."""
        cuts = sorted([-inf, *self._path.cuts, *(take.start_s for take in self.cut.takes[1:]), inf])
        after = bisect_right(cuts, film_s)
        open_s = min(_SHUTTER / float(self.request.fps), _LONGEST_SHUTTER_S) if self.request.is_film else 0.0

        def within(share: float) -> tuple[Arrangement, Optics]:
            time_s = min(max(film_s + (share - 0.5) * open_s, cuts[after - 1]), cuts[after] - 1e-6)
            return replace(self.subject(time_s).arrangement, aids=self.aids(film_s)), self.optics(time_s)

        return within

    def whole_film(self, share: float) -> tuple[Arrangement, Optics]:
        """Return the things and the camera at that share of a model's animation. Aids cannot be animated."""
        film_s = self.time_of(round(share * self.frame_count))
        arrangement = self.subject(film_s).arrangement
        if self.cut.frozen:
            arrangement = replace(arrangement, aids=self.aids(0))
        return arrangement, self.optics(film_s)

    def _chain_reaction(self) -> ChainReaction | None:
        if self.shot.story in ("chain-reaction", "highlights"):
            return biggest_chain_reaction(self.record, f"--story {self.shot.story}")
        if self.shot.kluster and not self.shot.story:
            return biggest_chain_reaction(self.record, "--kluster")
        return None

    def _direct(self) -> None:
        if self.shot.story == "how-to-play":
            self.shot = how_to_play.directed(self.shot, self.record, self.page.view[2:])
        elif self.shot.story and self.chain:
            self.shot = highlights.directed(self.shot, self.chain, self.page.view[2:])

    def _arrangement(self) -> Subject | None:
        shot = self.shot
        setup = self.record.setup
        if shot.framing not in ARRANGED or shot.story:
            return None
        shape = shot.staging.arranged_for or shape_of(self.page.view[2:])
        self.shot = shot.changed("staging", arranged_for=shape)
        pouch = self._plain_pouch()
        if shot.framing == "lineup":
            subject = lineup(setup.stones, shape)
            return replace(subject, pouch=pouch or subject.pouch)
        printed = box_print(self.style) if self.style.brand.box else None
        assert self._simulator and self._simulator.clump
        clump = self._simulator.clump(setup, shot.seed)
        return pack(setup, shape, shot.seed, clump, pouch.at if pouch else None, printed)

    def _plain_pouch(self) -> Pouch | None:
        at_mm = self.shot.staging.pouch_at_mm
        return Pouch(vec2(at_mm, MM)) if at_mm else None

    def _aim(self) -> None:
        """Give the shot the camera's keyframes, and no move that would make others of them."""
        keyframes = self._keyframes()
        move = "still" if len(keyframes) == 1 and self.request.is_film else None
        self.shot = self.shot.with_values(camera=[key.model_dump() for key in keyframes]).changed(
            "film", move=move
        )
        if self.request.is_film and len(keyframes) > 1 and (self.cut.frozen or self.request.is_model):
            self.shot = self.shot.changed("film", seconds=self.cut.seconds)
        self._path = CameraPath(self.shot.camera, Follower(self.record, self.cut))
        if self._pouch:
            upside_down = cos(self._pouch.heading - radians(keyframes[0].yaw_deg)) < 0
            self._pouch = replace(self._pouch, printed=pouch_print(self.style, upside_down))

    def _add_hands(self, posed: bool) -> None:
        """Add the players' own hands, or where they have nothing to do, one that is posed."""
        shot = self.shot
        request = self.request
        cut = self.cut
        hand = shot.hand
        company = shot.framing == "lifestyle" and cut.frozen
        alone = shot.output.transparent or shot.staging.backdrop or self._arranged
        lifeless = cut.frozen and not request.is_still  # a hand would stand stock-still on a turntable
        usual = bool(hand or company or shot.story or not (alone or lifeless))
        wanted = usual if shot.staging.hands is None else shot.staging.hands
        optics = self.optics(cut.seconds / 2)
        game = self.record.setup.scene.game
        played = has_action(self.record) and not self._arranged and not company
        played &= not (posed and cut.frozen and not self.chain)
        near = shot.framing in ("macro", "low")  # these would show only a fingertip
        roomy = company or (posed and not near)
        if wanted and cut.frozen and (hand or (not played and (roomy or shot.staging.hands))):
            hand = settled(hand or PosedHand(), self.table(0), optics)
            self.shot = shot.with_values(hand=hand)
            self._frozen = with_hand(self.table(0), hand, optics)
        elif wanted and played:
            self._motion = RecordedMotion(self.record, Manner(resting=bool(game)), vec3(optics.eye))
            self._frozen = self.subject(0) if cut.frozen else None
        if company:
            self._frozen = with_company(self._frozen or self.table(0), wanted)

    def _cut(self, posed: bool) -> Edit:
        shot = self.shot
        record = self.record
        film = self.shot.film
        moving = (not self.request.is_still or bool(film.stills_s)) and not self._arranged
        seconds = film.seconds if not self.request.is_still or film.stills_s else None
        if moving and shot.ramp:
            return ramped_cut(record, shot.ramp, shot.at_s or 0.0, seconds)
        if self.chain and moving and film.speed != 0:
            return kluster_cut(self.chain, film.speed, seconds)
        if self.chain:
            return frozen_cut(self.chain.formed_s, seconds)
        speed = film.speed
        if speed is None:
            speed = 0.0 if posed or shot.framing == "lifestyle" else 1.0
        if moving and speed and has_action(record):
            return playing_cut(record, shot.at_s or 0.0, speed, seconds)
        last_key_s = shot.camera[-1].time_s if shot.camera else 0.0
        return frozen_cut(record.end.time_s if shot.at_s is None else shot.at_s, seconds or last_key_s)

    def _keyframes(self) -> list[Camera]:
        shot = self.shot
        cut = self.cut
        given = self.shot.camera
        asked = self.shot.film.move
        if shot.framing == "lifestyle" or (self.chain and not cut.frozen):
            usual = "dolly"
        else:
            usual = "turntable" if cut.frozen else "still"
        move = (asked or usual) if self.request.is_film else "still"
        if given and (shot.story or not (asked or (len(given) == 1 and move == "turntable"))):
            return list(given)
        whole = shot.output.transparent or bool(shot.staging.backdrop) or not (cut.frozen or self.chain)
        framing = shot.framing or ("macro" if self.chain else "hero")
        composition = Composition(
            framing, self.table(cut.seconds), self._focus_points(), whole, shot.layout != "none"
        )
        camera = given[0] if given else composition.camera(self.page.view[2:], revolving=move == "turntable")
        if move == "turntable":
            return turntable(
                camera, np.array(camera.target_mm) * MM if given else composition.pivot, cut.seconds
            )
        return dolly(camera, cut.seconds) if move == "dolly" else [camera]

    def _focus_points(self) -> Floats:
        if not self.chain or self._arranged:
            return focus_points(self.table(self.cut.seconds))
        tables = [self.table(share * self.cut.seconds).poses for share in (0.1, 0.5, 1)]
        points = [
            poses[stone].position for poses in tables for stone in self.chain.kluster.stones if stone in poses
        ]
        return np.array(points) if points else focus_points(self.table(0))


@lru_cache(maxsize=2)
def _style(kit: BrandKit) -> Style:
    """Return the same style for the same kit, so that photo mode keeps its prints."""
    return Style(kit)
