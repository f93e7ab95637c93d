"""What the mover hears and feels: the load on the stone, stones that shiver, and a last stone's nerves."""

from collections.abc import Sequence

from kluster3d.app.shell import Shell
from kluster3d.engine.frames import Frame
from kluster3d.formats.scene import GameSection
from kluster3d.model.history import Phase
from kluster3d.model.levels import level_of
from kluster3d.sound import mood

_JOLT_S = 0.25


class Senses:
    def __init__(self, shell: Shell, game: GameSection | None) -> None:
        self._shell = shell
        self._game = game
        self._clock_s = self._jolt_until_s = 0.0

    def follow(self, frame: Frame, is_new: bool, elapsed_s: float) -> None:
        shell = self._shell
        before_s = self._clock_s
        self._clock_s += elapsed_s
        poses = frame.snapshot.stones
        held = frame.snapshot.held
        if frame.load and held is not None:
            strain = mood.strain_share(frame.load.total)
            shell.cues += mood.tension(frame.load.total, poses[held].position)
            shell.cues += [mood.shiver(pose.position, strain) for pose in frame.rocking.values()][:1]
            shell.rumble = 0.0 if frame.by_computer else strain
        if is_new and any(isinstance(knock.against, int) for knock in frame.knocks):
            self._jolt_until_s = self._clock_s + _JOLT_S
        if self._clock_s < self._jolt_until_s:
            shell.rumble = 1.0
        if _is_last_stone(frame):
            shell.cues += mood.heartbeats(before_s, self._clock_s)
        if shell.settings.pad_each and self._game and frame.seat is not None:
            shell.input.only_pad = pad_of(frame.seat, self._game, shell.input.pads)


def pad_of(seat: int, game: GameSection, pads: Sequence[int]) -> int | None:
    """The people take the gamepads in order, if there is one for each. None leaves all of them in play."""
    people = [own for own, name in enumerate(game.players) if not level_of(name)]
    return pads[people.index(seat)] if seat in people and 1 < len(people) <= len(pads) else None


def _is_last_stone(frame: Frame) -> bool:
    if not frame.tally or frame.phase not in (Phase.PLAYING, Phase.SETTLING):
        return False
    is_down = frame.phase is Phase.SETTLING
    return len(frame.tally.hands) > 1 and len(frame.tally.hands[frame.tally.to_play]) + is_down == 1
