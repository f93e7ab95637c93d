"""Sharing out the stones."""

from collections.abc import Mapping, Sequence

from kluster3d.model.history import Hand
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import Pole


def even_sizes(stones: int, players: int) -> list[int]:
    return [stones // players + (seat < stones % players) for seat in range(players)]


def deal(strengths: Mapping[int, float], sizes: Sequence[int], seed: int) -> tuple[Hand, ...]:
    """Hands of the given sizes whose stones are, on average, equally strong."""
    rng = RandomStream("deal", seed)
    shuffled = sorted(sorted(strengths), key=lambda _: rng.between(0, 1))
    hands = [[shuffled.pop() for _ in range(size)] for size in sizes]
    while _swap_towards_balance(hands, strengths):
        pass
    return tuple(tuple(sorted(hand)) for hand in hands)


def face_up(seed: int, turn: int, stone: int) -> Pole:
    """The face with which a stone comes to hand. Putting it back and taking it again changes nothing."""
    return "north" if RandomStream("face", seed, turn, stone).sign() > 0 else "south"


def _swap_towards_balance(hands: list[list[int]], strengths: Mapping[int, float]) -> bool:
    """Make the first swap that narrows the gap between two hands. Returns whether there was one."""
    means = [sum(strengths[stone] for stone in hand) / len(hand) for hand in hands]
    for strong, strong_mean in zip(hands, means, strict=True):
        for weak, weak_mean in zip(hands, means, strict=True):
            gap = strong_mean - weak_mean
            for i, given in enumerate(strong):
                for j, taken in enumerate(weak):
                    narrowing = (strengths[given] - strengths[taken]) * (1 / len(strong) + 1 / len(weak))
                    if 1e-9 < narrowing < 2 * gap - 1e-9:
                        strong[i] = taken
                        weak[j] = given
                        return True
    return False
