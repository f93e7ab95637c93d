"""A cup is a knock-out of two-player games."""

from dataclasses import dataclass

from kluster3d.formats.scene import CupSection


@dataclass(frozen=True)
class Tie:
    """A tie is one game of a cup. Its sides are entrants' numbers, or None while they are undecided."""

    rounds_left: int  # 0 in the final
    slot: int  # within its round, from the top
    sides: tuple[int | None, int | None]
    winner: int | None


def ties_of(entrants: int, won: tuple[int, ...]) -> list[Tie]:
    """Return the games in the order of play. Those who were drawn first may skip the first round."""
    rounds = (entrants - 1).bit_length()
    byes = 2**rounds - entrants
    ties: list[Tie] = []
    through: list[int | None] = [*range(byes)]
    playing: list[int | None] = [*range(byes, entrants)]
    for rounds_left in reversed(range(rounds)):
        for sides in zip(playing[::2], playing[1::2], strict=True):
            winner = sides[won[len(ties)]] if len(ties) < len(won) else None
            ties.append(Tie(rounds_left, len(through), sides, winner))
            through.append(winner)
        playing, through = through, []
    return ties


def players_of(cup: CupSection) -> tuple[str, ...]:
    """Return the names of the two who play now."""
    tie = ties_of(len(cup.entrants), cup.won)[len(cup.won)]
    return tuple(cup.entrants[side] for side in tie.sides if side is not None)


def won_after(cup: CupSection, winners: tuple[int, ...]) -> tuple[int, ...]:
    """Return the cup's results with that of the present game. One that nobody has won is played again."""
    return (*cup.won, *winners[:1])


def is_decided(cup: CupSection, winners: tuple[int, ...]) -> bool:
    return len(won_after(cup, winners)) == len(cup.entrants) - 1
