"""What self-play found."""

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
        return tuple(
            sum(result.winner == seat for result in self.results) for seat in range(len(self.players))
        )

    @property
    def starter_wins(self) -> int:
        return sum(result.winner == result.first for result in self.results)

    def interval(self, wins: int) -> tuple[float, float]:
        """Wilson's 95 % confidence interval for the rate of so many wins."""
        from scipy.stats import binomtest  # slow to import

        low, high = binomtest(wins, len(self.results)).proportion_ci(method="wilson")
        return float(low), float(high)
