"""The computer characters stand on a ladder. Each has a table, and beating one opens the next."""

from dataclasses import dataclass

from kluster3d.formats.progress import Learner
from kluster3d.formats.scene import CordSection, EventSection, GameSection, Scene, SetSection, TableSection
from kluster3d.model.display import RoomName
from kluster3d.model.furnishings import CordShape, Surface
from kluster3d.model.levels import BOT_PREFIX, Level, level_of
from kluster3d.practice.ratings import chance_to_solve

FIRST_GAME_RATING = 800
_FIRST_STEP = 96  # points that a first game can gain or lose
_LEAST_STEP = 32
_GAMES_TO_HALVE_STEP = 6


@dataclass(frozen=True)
class Rung:
    rating: int
    room: RoomName
    surface: Surface
    shape: CordShape
    cord_mm: float
    cord_colour: str


RUNGS: dict[Level, Rung] = {
    "novice": Rung(700, "living-room", "felt", "circle", 740, "#F2C230"),
    "casual": Rung(950, "cafe", "oak", "oval", 790, "#2F8F5B"),
    "thumb": Rung(1150, "living-room", "oak", "wavy", 790, "#2D6FD0"),
    "club": Rung(1300, "cafe", "slate", "circle", 720, "#D23A2E"),
    "expert": Rung(1450, "studio", "glass", "oval", 860, "#EDEDED"),
    "master": Rung(1630, "white-studio", "slate", "wavy", 720, "#8A4FD6"),
}


def ladder_scene(player: str, level: Level, seed: int) -> Scene:
    rung = RUNGS[level]
    return Scene(
        set=SetSection(generator=3, seed=seed),
        table=TableSection(surface=rung.surface),
        cord=CordSection(shape=rung.shape, length_mm=rung.cord_mm),
        game=GameSection(players=(player, BOT_PREFIX + level), grip="real", first=seed % 2),
        event=EventSection(ladder=True),
    )


def rung_of(scene: Scene) -> Rung | None:
    level = level_of(scene.game.players[-1]) if scene.game and scene.part_of.ladder else None
    return RUNGS[level] if level else None


def results_of(learner: Learner) -> list[tuple[Level, bool]]:
    """Return each of a learner's games on the ladder: against whom, and whether they won."""
    games = (game for game in learner.games if game.ladder and game.against)
    return [(level, game.won) for game in games if (level := level_of(game.against[-1]))]


def open_levels(learner: Learner) -> list[Level]:
    """Return those that a learner has beaten, and the one above them."""
    levels = list(RUNGS)
    beaten = [levels.index(level) for level, has_won in results_of(learner) if has_won]
    return levels[: max(beaten, default=-1) + 2]


def game_ratings(learner: Learner) -> list[int]:
    """Return a learner's rating at first, and after each game on the ladder, by Elo's method."""
    ratings = [float(FIRST_GAME_RATING)]
    for games, (level, has_won) in enumerate(results_of(learner)):
        step = max(_LEAST_STEP, _FIRST_STEP / (1 + games / _GAMES_TO_HALVE_STEP))
        ratings.append(ratings[-1] + step * (has_won - chance_to_solve(ratings[-1], RUNGS[level].rating)))
    return list(map(round, ratings))
