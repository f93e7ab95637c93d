"""A match keeps the score over several games."""

from collections.abc import Sequence

from kluster3d.formats.scene import GameScore, MatchSection, Scene, Scoring
from kluster3d.model.history import Tally
from kluster3d.model.random_stream import RandomStream
from kluster3d.rules.cup import is_decided, players_of, won_after
from kluster3d.rules.turns import seats_with


def result_of(tally: Tally) -> GameScore:
    return GameScore(stones_left=tuple(map(len, tally.hands)), winners=tuple(sorted(tally.winners)))


def game_points(result: GameScore, scoring: Scoring) -> list[int]:
    """Return each seat's points for one game: one for a win, or a penalty for each stone left."""
    if scoring == "wins":
        return [1 if seat in result.winners else 0 for seat in range(len(result.stones_left))]
    return [0 if seat in result.winners else left for seat, left in enumerate(result.stones_left)]


def totals(results: Sequence[GameScore], scoring: Scoring) -> list[int]:
    """Return each seat's points over several games."""
    return [sum(column) for column in zip(*(game_points(result, scoring) for result in results), strict=True)]


def leaders(results: Sequence[GameScore], scoring: Scoring) -> list[int]:
    """Return the seats with the best total. If there are several at the end, they share the match."""
    return seats_with(max if scoring == "wins" else min, totals(results, scoring))


def next_starters(result: GameScore) -> list[int]:
    """Return the seats with most stones left. If there are several, the youngest player starts."""
    return seats_with(max, result.stones_left)


def next_seed(scene: Scene) -> int:
    """Return the seed of the next game, which follows from this game's."""
    if scene.stones and not scene.part_of.crowded:
        return scene.set.seed  # Stones that start on the table would not fit their places in new shapes.
    return RandomStream("next game", scene.set.seed).index(1_000_000)


def next_game(scene: Scene, result: GameScore, starter: int) -> Scene:
    """Return the scene of the next game of a match or a cup, or else of a rematch."""
    assert scene.game
    event = scene.part_of
    game = scene.game.with_values(first=starter)
    changes: dict[str, object] = {"set": scene.set.with_values(seed=next_seed(scene)), "moves": ()}
    if event.crowded:
        game = game.with_values(hands=None)
        changes["stones"] = ()
    if event.cup and not is_decided(event.cup, result.winners):
        cup = event.cup.with_values(won=won_after(event.cup, result.winners))
        game = game.with_values(players=players_of(cup), first=next_seed(scene) % 2)
        return scene.with_values(game=game, event=event.with_values(cup=cup), **changes)
    if scene.event:
        changes["event"] = event.with_values(cup=None, daily=None)
    match = scene.match or MatchSection()
    played = (*match.played, result) if len(match.played) + 1 < match.games else ()
    return scene.with_values(game=game, match=match.with_values(played=played), **changes)


def goes_on(scene: Scene, winners: tuple[int, ...]) -> bool:
    """Tell whether a match or a cup has another game after this one."""
    if cup := scene.part_of.cup:
        return not is_decided(cup, winners)
    match = scene.match or MatchSection()
    return len(match.played) + 1 < match.games
