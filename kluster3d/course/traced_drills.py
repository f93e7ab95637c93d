"""Makes a drill of a position that a player has set up."""

from kluster3d.course.goals import solves
from kluster3d.formats.drill import Drill, Goal, Words
from kluster3d.formats.scene import GameSection, SetSection
from kluster3d.game.look_ahead import at_rest
from kluster3d.model.errors import BadInputError
from kluster3d.model.levels import BOT_PREFIX
from kluster3d.model.tracing import Tracing
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.tactics.position import Position
from kluster3d.tactics.search import advise
from kluster3d.tactics.traced_tables import traced_scene
from kluster3d.text import tr

_OPPONENT = BOT_PREFIX + "thumb"


def traced_drill(tracing: Tracing, stone_set: SetSection, game: GameSection, words: Words) -> Drill:
    """Return a drill that asks the mover for one clean turn. The search finds its solution."""
    assert game.hand_sizes
    sizes = game.hand_sizes[game.first], game.hand_sizes[(game.first + 1) % len(game.hand_sizes)]
    duel = GameSection(players=("Learner", _OPPONENT), hand_sizes=sizes, grip=game.grip)
    scene, lies_still = traced_scene(tracing, stone_set, duel)
    start = at_rest(GameRecord(set_up(scene)))
    advice = advise(Position.of(start)) if lies_still else None
    if not advice or not solves(advice.moves, Goal(), start):
        raise BadInputError(tr("A drill needs a solution, and no safe move was found."))
    return Drill(**dict(words), scene=scene, solution=tuple(advice.moves))
