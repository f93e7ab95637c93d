"""A study's design is all that decides its games."""

from collections.abc import Sequence
from dataclasses import dataclass

from kluster3d.api.lineup import Lineup
from kluster3d.api.players import Player
from kluster3d.api.time_limit import checked_limit
from kluster3d.files.toml_models import checked
from kluster3d.formats.scene import Scene
from kluster3d.model.errors import BadInputError
from kluster3d.model.levels import Difficulty
from kluster3d.model.random_stream import RandomStream
from kluster3d.rules.difficulty import new_game_values


@dataclass(frozen=True)
class StudyDesign:
    lineup: Lineup
    scene: Scene
    facts: dict[str, object]  # two studies with the same facts have the same games

    @staticmethod
    def of(
        players: Sequence[Player | str],
        seed: int,
        cord_length_mm: float | None,
        difficulty: Difficulty,
        move_seconds: float | None,
    ) -> "StudyDesign":
        if isinstance(players, str):
            raise BadInputError(f"players is a list, such as [{players!r}]")
        lineup = Lineup.of(players, checked_limit(move_seconds))
        values = new_game_values(lineup.names, seed, difficulty, cord_length_mm)
        scene = checked(values, Scene)
        # As the scene holds them, so that a cord of 400 and one of 400.0 are one study.
        tables = scene.model_dump(mode="json", include={table: set(keys) for table, keys in values.items()})
        return StudyDesign(lineup, scene, tables | {"code": lineup.digests})

    def scene_of(self, number: int) -> Scene:
        """Return one game's scene, which has its own stones and its own starter."""
        study = self.scene
        assert study.game
        seed = RandomStream("selfplay", study.set.seed, number).index(10**9)
        first = number % len(self.lineup.names)
        return study.with_values(
            set=study.set.with_values(seed=seed), game=study.game.with_values(first=first)
        )
