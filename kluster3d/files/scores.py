"""Head-to-head records, solo bests and the daily table."""

import hashlib
from collections.abc import Sequence
from datetime import date, datetime

from kluster3d.files.folders import data_folder
from kluster3d.files.kept_file import KeptFile
from kluster3d.formats.scene import GameSection, Scene, TableSection
from kluster3d.formats.scores import SCORES, Score, Scores
from kluster3d.model.levels import USUAL_DIFFICULTY, Difficulty, level_of
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.difficulty import OLD_PRESETS, difficulty_of, new_game_values

_LARGEST_MB = 20
_ID_DIGITS = 32
_HOUSE_RULES = ("hands", "kluster", "solo_faults", "take_backs", "teaching", "show_poles", "aids")
_DAILY_SEED_FORM = "%Y%m%d"


def kept_scores() -> KeptFile[Scores]:
    return KeptFile(data_folder() / "scores.toml", SCORES, _LARGEST_MB)


def load_scores() -> Sequence[Score]:
    return kept_scores().load()[0].games


def score_of(record: GameRecord) -> Score:
    scene = record.setup.scene
    tally = record.end.tally
    assert scene.game and tally
    old_difficulty = difficulty_of(scene, OLD_PRESETS)
    difficulty = (old_difficulty or difficulty_of(scene)) if _may_set_a_record(record) else None
    return Score(
        id=_score_id(record),
        players=scene.game.players,
        winners=tuple(sorted(tally.winners)),
        difficulty=difficulty,
        old_table=bool(difficulty and old_difficulty),
        seed=scene.set.seed,
        stones_down=max((len(turn.end.layout.stones) for turn in record.turns), default=0),
        faults=sum(tally.faults),
    )


def _score_id(record: GameRecord) -> str:
    """Names the game and the position before its last turn, which no ruling on that turn changes.

    The position tells apart the endings of one saved game that is played on more than once.
    """
    scene = record.setup.scene
    assert scene.game
    start = record.turns[-1].start if record.turns else record.setup.start
    stones = [(int(stone), *map(float, pose.position)) for stone, pose in start.layout.stones.items()]
    facts = record.setup.identity, scene.set.seed, scene.game.players, int(start.beat), sorted(stones)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:_ID_DIGITS]


def _may_set_a_record(record: GameRecord) -> bool:
    scene = record.setup.scene
    return (
        all(getattr(scene.game, rule) == GameSection.model_fields[rule].default for rule in _HOUSE_RULES)
        and scene.table.model_dump() == TableSection().model_dump()
        and not scene.stones
        and not scene.moves
        and not any(turn.ruling in ("waived", "void") for turn in record.turns)
    )


def head_to_head(scores: Sequence[Score], players: Sequence[str]) -> list[int] | None:
    """Gives each one's wins in the games of just these players, or None if two share a name."""
    names = [name.casefold() for name in players]
    if len(set(names)) < len(names):
        return None
    winners = [
        player.casefold()
        for score in scores
        if sorted(name.casefold() for name in score.players) == sorted(names)
        for seat, player in enumerate(score.players)
        if seat in score.winners
    ]
    return [winners.count(name) for name in names]


def solo_best(
    scores: Sequence[Score], difficulty: Difficulty, seed: int | None = None, old_table: bool = False
) -> Score | None:
    """Gives a person's best game: the most stones down, then the fewest faults, then the earliest."""
    alike = [
        score
        for score in scores
        if len(score.players) == 1
        and not level_of(score.players[0])
        and score.difficulty == difficulty
        and score.old_table == old_table
        and seed in (None, score.seed)
    ]
    return max(alike, key=lambda score: (score.stones_down, -score.faults), default=None)


def daily_seed(day: date) -> int:
    """Gives a seed such as 20270131, which no random game has."""
    return int(day.strftime(_DAILY_SEED_FORM))


def is_daily_seed(seed: int) -> bool:
    try:
        day = datetime.strptime(str(seed), _DAILY_SEED_FORM).date()
    except ValueError:
        return False
    return daily_seed(day) == seed  # strptime also takes a month or a day of one digit


def daily_scene(day: date, player: str) -> Scene:
    """Gives the solo game that is the same for everybody on that day."""
    return Scene.model_validate(new_game_values([player], daily_seed(day), USUAL_DIFFICULTY, None))


def is_daily_table(scene: Scene) -> bool:
    """Tells whether this is the daily table of any day."""
    is_solo = scene.game is not None and len(scene.game.players) == 1
    is_match = scene.match is not None and scene.match.games > 1
    is_usual = USUAL_DIFFICULTY in (difficulty_of(scene), difficulty_of(scene, OLD_PRESETS))
    return is_solo and not is_match and is_usual and is_daily_seed(scene.set.seed)
