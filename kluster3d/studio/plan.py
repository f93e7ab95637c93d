"""A plan says what is seen at each moment, and what is written beside it. A job makes it from a brief."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Self

import numpy as np

from kluster3d.formats.shot import Shot
from kluster3d.look.description import Arrangement, Scenery
from kluster3d.look.motion.recorded import RecordedMotion
from kluster3d.look.optics import Optics, shot_optics
from kluster3d.look.solids import Part
from kluster3d.model.geometry import MM
from kluster3d.record.chain_reaction import ChainReaction
from kluster3d.record.game_record import GameRecord
from kluster3d.render.renderer import Assignment, Moment
from kluster3d.studio.camera.following import Follower
from kluster3d.studio.camera.keyframes import CameraPath
from kluster3d.studio.environment import Environment, environment_of
from kluster3d.studio.film.edit import Edit
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.simulating import Simulator, aid_parts
from kluster3d.studio.subject import Subject
from kluster3d.studio.words.page import Page

_SHUTTER = 0.5  # of a frame's time
_LONGEST_SHUTTER_S = 1 / 48  # any longer, and the passes show apart
_STACKS_REACH = 0.11  # beyond the cord
_CLEAN_RIM = 0.05


@dataclass(frozen=True, eq=False)
class Brief:
    request: RenderRequest
    record: GameRecord
    is_built_in: bool = False  # Such a record is there for its end, and is played only if that is asked.
    simulator: Simulator | None = None

    @property
    def shot(self) -> Shot:
        return self.request.shot

    def with_shot(self, shot: Shot) -> Self:
        return replace(self, request=replace(self.request, shot=shot))


@dataclass(frozen=True, eq=False)
class RenderPlan:
    brief: Brief  # Its shot leaves nothing open, so that saving it gives the same again.
    page: Page
    cut: Edit
    opening: Subject  # what is seen first. In a frozen edit that is all
    chain: ChainReaction | None = None
    motion: RecordedMotion | None = None  # of the players' hands
    end_card: "RenderPlan | None" = None
    idle: Mapping[str, str] = field(default_factory=dict)  # why each of these options would have no effect

    @property
    def request(self) -> RenderRequest:
        return self.brief.request

    @property
    def shot(self) -> Shot:
        return self.brief.shot

    @property
    def record(self) -> GameRecord:
        return self.brief.record

    @property
    def frame_count(self) -> int:
        return max(1, round(self.cut.seconds * self.request.fps))

    @cached_property
    def path(self) -> CameraPath:
        return CameraPath(self.shot.camera, Follower(self.record, self.cut))

    @cached_property
    def environment(self) -> Environment:
        shot = self.shot
        meets_page = shot.framing in ("pack", "contents") or shot.layout != "none"
        rim = _CLEAN_RIM + self.page.bleed / min(self.page.picture_size) if meets_page else 0.0
        return environment_of(shot, self.record.setup.scene.table.surface, shot.camera[0], rim)

    @cached_property
    def scenery(self) -> Scenery:
        return self.environment.scenery(
            self.opening, self.record.setup.table.half_size, "poles" in self.shot.show
        )

    @property
    def reach(self) -> float:
        moments = np.linspace(0, self.cut.seconds, 1 if self.cut.frozen else 200).tolist()
        reach = max(self.table(film_s).reach for film_s in moments) + 10 * MM
        return reach + _STACKS_REACH if self.motion and self.record.setup.scene.game else reach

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
        """Return the table at that time of the film, without the hands that move."""
        if self.cut.frozen:
            return self.opening
        return replace(self.opening, snapshot=self.record.snapshot_at(self.cut.record_time(film_s)))

    def subject(self, film_s: float) -> Subject:
        if not self.motion:
            return self.table(film_s)
        shown = self.motion.at(self.cut.clock_time(film_s, self.motion.timeline))
        return replace(self.table(film_s), shown=shown)

    def optics(self, film_s: float) -> Optics:
        """Return the camera at that time. The bleed only widens what it sees."""
        return replace(shot_optics(self.path.at(film_s), self.page.view_size), size=self.page.picture_size)

    def aids(self, film_s: float) -> Sequence[Part]:
        simulator = self.brief.simulator
        if not (simulator and set(self.shot.show) - {"poles"}):
            return ()
        return aid_parts(simulator.aids(self.record.setup, self.table(film_s), self.shot.show))

    def moment(self, film_s: float) -> Moment:
        """Return the span in which a picture's shutter is open. It is never open across a cut."""
        cuts = sorted([-inf, *self.path.cuts, *(take.start_s for take in self.cut.takes[1:]), inf])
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
