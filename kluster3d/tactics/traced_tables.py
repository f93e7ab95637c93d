"""What the editor and `scan` ask about a tracing: its scene, and the coach's advice."""

from kluster3d.formats.scene import GAME_STONES, GameSection, Scene, SetSection
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.tracing import Tracing
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.record.tracings import problem_with, traced_at
from kluster3d.stones.stances import resting_pose
from kluster3d.tactics.blind_advice import advise_blindly
from kluster3d.tactics.findings import Counsel
from kluster3d.tactics.position import Position
from kluster3d.tactics.search import advise
from kluster3d.tactics.unknown_poles import arrangements_of

_ARRANGEMENTS = 10


def traced_scene(tracing: Tracing, stone_set: SetSection, game: GameSection | None) -> tuple[Scene, bool]:
    """Return a scene with the calmest poles that were found, and whether the table lies still with them."""
    if problem := problem_with(tracing, game):
        raise BadInputError(problem)
    found = arrangements_of(tracing, stone_set, _ARRANGEMENTS)
    return _with_game(found.scenes[0], game), not found.restless


def counsel_on(tracing: Tracing, stone_set: SetSection, game: GameSection) -> Counsel:
    found = arrangements_of(tracing, stone_set, _ARRANGEMENTS)
    records = [GameRecord(set_up(_with_game(scene, game))) for scene in found.scenes]
    known = [stone.pole is not None for stone in tracing.stones]
    if not found.is_nearly_still:
        advice = None
    elif all(known) and not found.restless:
        advice = advise(Position.of(records[0]))
    else:
        advice = advise_blindly(records, knows_faces=any(known))
    if not advice:
        return Counsel(None, None, len(records), found.restless)
    place = advice.place
    shape = records[0].setup.stones[place.stone or 0].shape
    stone = traced_at(resting_pose(shape, place.attitude, vec2(place.at_mm, MM)), shape, any(known))
    return Counsel(advice, stone, len(records), ())


def _with_game(scene: Scene, game: GameSection | None) -> Scene:
    """Give each player as many of the remaining stones as `hand_sizes` says."""
    if not (game and game.hand_sizes):
        return scene.with_values(game=game)
    spare = sorted(set(range(GAME_STONES)) - set(scene.table_ids))
    turns = sorted(((k + 0.5) / size, seat) for seat, size in enumerate(game.hand_sizes) for k in range(size))
    hands = [
        [stone for stone, (_, taker) in zip(spare, turns, strict=False) if taker == seat]
        for seat in range(len(game.players))
    ]
    return scene.with_values(game=game.with_values(hands=hands, hand_sizes=None))
