"""The difficulties. Each is a preset of ordinary scene values, so no file stores its name."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass

from kluster3d.formats.scene import DEFAULT_CORD_MM, MOST_PLAYERS, Scene
from kluster3d.model.errors import BadInputError
from kluster3d.model.levels import Difficulty
from kluster3d.model.stance import Grip


@dataclass(frozen=True)
class Preset:
    generator: int
    grip: Grip
    cords_mm: tuple[float, float, float]  # These are for up to two players, for three and for four.

    def cord_length_mm(self, players: int = 2) -> float:
        """Return less cord for more players, or the starter would be out before room ran short."""
        return self.cords_mm[min(max(players, 2), MOST_PLAYERS) - 2]


PRESETS: dict[Difficulty, Preset] = {
    "gentle": Preset(1, "steady", (DEFAULT_CORD_MM, DEFAULT_CORD_MM, DEFAULT_CORD_MM)),
    "classic": Preset(3, "real", (790.0, 690.0, 600.0)),
    "tight": Preset(3, "real", (720.0, 630.0, 550.0)),
}
# A stored game on one of these tables is still ranked, apart from those on the present ones.
OLD_PRESETS: dict[Difficulty, Preset] = {
    "classic": Preset(2, "real", (880.0, 750.0, 640.0)),
    "tight": Preset(2, "real", (760.0, 660.0, 570.0)),
}


def preset_of(difficulty: Difficulty) -> Preset:
    if not isinstance(difficulty, str) or difficulty not in PRESETS:
        raise BadInputError(f"there is no difficulty {difficulty!r:.60}; choose from {', '.join(PRESETS)}")
    return PRESETS[difficulty]


def difficulty_of(scene: Scene, presets: Mapping[Difficulty, Preset] = PRESETS) -> Difficulty | None:
    """Return the name of the preset whose stones, grip and cord a scene has, if there is one."""
    game = scene.game
    cord = scene.cord
    if not game or cord.points_mm or cord.shape == "none":
        return None
    if scene.set.meshes or scene.set.remanence_t is not None:
        return None
    players = len(game.players)
    own = (scene.set.generator, set(map(game.grip_of, range(players))), cord.length_mm)
    for name, preset in presets.items():
        if own == (preset.generator, {preset.grip}, preset.cord_length_mm(players)):
            return name
    return None


def new_game_values(
    players: object, seed: int, difficulty: Difficulty, cord_length_mm: float | None
) -> dict[str, dict[str, object]]:
    """Return the tables of a new game's scene."""
    preset = preset_of(difficulty)
    count = len(players) if isinstance(players, Sized) else 0  # The scene refuses what is no list.
    length_mm = preset.cord_length_mm(count) if cord_length_mm is None else cord_length_mm
    return {
        "set": {"generator": preset.generator, "seed": seed},
        "cord": {"length_mm": length_mm},
        "game": {"players": players, "grip": preset.grip},
    }
