"""The difficulties. Each is a preset of ordinary scene values, so no file stores its name."""

from collections.abc import Sized
from dataclasses import dataclass

from kluster3d.formats.scene import DEFAULT_CORD_MM, MOST_PLAYERS, Scene
from kluster3d.model.errors import BadInputError
from kluster3d.model.levels import Difficulty
from kluster3d.model.stance import Grip


@dataclass(frozen=True)
class Preset:
    generator: int
    grip: Grip
    cords_mm: tuple[float, float, float]  # for up to two players, for three and for four

    def cord_length_mm(self, players: int = 2) -> float:
        """More players have smaller hands. On one cord, the starter would be out before room ran short."""
        return self.cords_mm[min(max(players, 2), MOST_PLAYERS) - 2]


PRESETS: dict[Difficulty, Preset] = {
    "gentle": Preset(1, "steady", (DEFAULT_CORD_MM, DEFAULT_CORD_MM, DEFAULT_CORD_MM)),
    "classic": Preset(2, "real", (880.0, 750.0, 640.0)),
    "tight": Preset(2, "real", (760.0, 660.0, 570.0)),
}


def preset_of(difficulty: Difficulty) -> Preset:
    if not isinstance(difficulty, str) or difficulty not in PRESETS:
        raise BadInputError(f"there is no difficulty {difficulty!r:.60}; choose from {', '.join(PRESETS)}")
    return PRESETS[difficulty]


def difficulty_of(scene: Scene) -> Difficulty | None:
    """None if the scene departs from every preset in stones, grip or cord."""
    game = scene.game
    cord = scene.cord
    if not game or cord.points_mm or cord.shape == "none" or scene.set.meshes:
        return None
    grips = set(map(game.grip_of, range(len(game.players))))
    own = scene.set.generator, grips.pop(), cord.length_mm
    usual = {name: (p.generator, p.grip, p.cord_length_mm(len(game.players))) for name, p in PRESETS.items()}
    is_plain = not grips and scene.set.remanence_t is None
    return next((name for name in PRESETS if is_plain and usual[name] == own), None)


def new_game_values(
    players: object, seed: int, difficulty: Difficulty, cord_length_mm: float | None
) -> dict[str, dict[str, object]]:
    """Return the tables of a new game's scene."""
    preset = preset_of(difficulty)
    count = len(players) if isinstance(players, Sized) else 0  # the scene refuses what is no list
    length_mm = preset.cord_length_mm(count) if cord_length_mm is None else cord_length_mm
    return {
        "set": {"generator": preset.generator, "seed": seed},
        "cord": {"length_mm": length_mm},
        "game": {"players": players, "grip": preset.grip},
    }
