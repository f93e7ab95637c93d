"""Head-to-head records and solo bests."""

import hashlib
from collections.abc import Sequence

from kluster3d.files.folders import data_folder
from kluster3d.files.kept_file import KeptFile
from kluster3d.formats.scene import GameSection, TableSection
from kluster3d.formats.scores import SCORES, Score, Scores
from kluster3d.model.levels import Difficulty, level_of
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.difficulty import OLD_PRESETS, difficulty_of

_LARGEST_MB = 20
_ID_DIGITS = 32
_HOUSE_RULES = ("hands", "kluster", "solo_faults", "take_backs", "teaching", "show_poles", "aids")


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
        daily=scene.part_of.daily,
        placed=sum(turn.placed is not None and not turn.faults for turn in record.turns)
        if scene.part_of.daily
        else None,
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


def solo_best(scores: Sequence[Score], difficulty: Difficulty, old_table: bool = False) -> Score | None:
    """Gives a person's best game: the most stones down, then the fewest faults, then the earliest."""
    alike = [
        score
        for score in scores
        if len(score.players) == 1
        and not level_of(score.players[0])
        and score.difficulty == difficulty
        and score.old_table == old_table
    ]
    return max(alike, key=lambda score: (score.stones_down, -score.faults), default=None)
