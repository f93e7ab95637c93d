"""These values hold what self-play found."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameResult:
    number: int
    seed: int  # `play --seed` deals the same stones
    first: int
    winner: int | None
    turns: int
    faults: tuple[int, ...]
    stones_left: tuple[int, ...]
    failures: tuple[str, ...]  # turns in which a player failed, and the novice moved for it


@dataclass(frozen=True)
class Study:
    players: tuple[str, ...]
    results: tuple[GameResult, ...]

    @property
    def wins(self) -> tuple[int, ...]:
        """Return how many games each seat won."""
        winners = [result.winner for result in self.results]
        return tuple(winners.count(seat) for seat in range(len(self.players)))

    @property
    def starter_wins(self) -> int:
        """Return how many games were won by the player who started."""
        return sum(1 for result in self.results if result.winner == result.first)

    def interval(self, wins: int) -> tuple[float, float]:
        """Return Wilson's 95 % confidence interval for the rate of so many wins."""
        from scipy.stats import binomtest  # slow to import

        low, high = binomtest(wins, len(self.results)).proportion_ci(method="wilson")
        return float(low), float(high)
