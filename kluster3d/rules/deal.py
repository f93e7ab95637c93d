"""The stones are shared out by the game's seed, into hands of equal strength."""

from collections.abc import Mapping, Sequence
from itertools import permutations, product

from kluster3d.model.history import Hand
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Pole

_LEAST_GAIN = 1e-9  # in strength; a smaller gain is rounding, and could swap two stones back and forth


def even_sizes(stones: int, players: int) -> list[int]:
    """Return how many stones each seat gets. Any that are left over go to the first seats."""
    each, left_over = divmod(stones, players)
    return [each + 1 if seat < left_over else each for seat in range(players)]


def deal(strengths: Mapping[int, float], sizes: Sequence[int], seed: int) -> tuple[Hand, ...]:
    """Return hands of the given sizes whose stones are, on average, equally strong."""
    rng = RandomStream("deal", seed)
    shuffled = sorted(sorted(strengths), key=lambda _: rng.between(0, 1))
    hands = [[shuffled.pop() for _ in range(size)] for size in sizes]
    while _swap_towards_balance(hands, strengths):
        pass
    return tuple(tuple(sorted(hand)) for hand in hands)


def face_up(seed: int, turn: int, stone: int) -> Pole:
    """Return the face with which a stone comes to hand. Putting it back to take it again changes nothing."""
    return "north" if RandomStream("face", seed, turn, stone).sign() > 0 else "south"


def _swap_towards_balance(hands: list[list[int]], strengths: Mapping[int, float]) -> bool:
    """Make the first swap that narrows the gap between two hands, and tell whether there was one."""
    means = [sum(strengths[stone] for stone in hand) / len(hand) for hand in hands]
    for (strong, strong_mean), (weak, weak_mean) in permutations(zip(hands, means, strict=True), 2):
        gap = strong_mean - weak_mean
        for given, taken in product(strong, weak):
            narrowing = (strengths[given] - strengths[taken]) * (1 / len(strong) + 1 / len(weak))
            if _LEAST_GAIN < narrowing < 2 * gap - _LEAST_GAIN:
                strong[strong.index(given)] = taken
                weak[weak.index(taken)] = given
                return True
    return False
