"""A dispute is voted on. A call is overruled only if everybody who plays agrees."""

from collections.abc import Collection, Sequence

from kluster3d.model.events import Ruling


class Ballot:
    def __init__(self, rulings: Sequence[Ruling], voters: Collection[str]) -> None:
        self.rulings = rulings
        self.votes: dict[str, Ruling | None] = dict.fromkeys(voters)

    def cast(self, voter: str, ruling: Ruling) -> None:
        if voter in self.votes and ruling in self.rulings:
            self.votes[voter] = ruling

    @property
    def awaited(self) -> list[str]:
        return [voter for voter, vote in self.votes.items() if vote is None]

    @property
    def result(self) -> Ruling | None:
        """Gives the ruling, once all have voted."""
        votes = set(self.votes.values())
        if None in votes or not votes:
            return None
        return votes.pop() if len(votes) == 1 else "stands"
