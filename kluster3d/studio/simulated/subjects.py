"""The simulator that a command uses, and the tables that it shows when it is given no file."""

from functools import lru_cache

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.formats.shot import Shot
from kluster3d.model.display import Aid
from kluster3d.model.geometry import Pose, Vec2, vec2
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import Setup
from kluster3d.studio.arrangements.lifestyle import game_in_progress
from kluster3d.studio.jobs.how_to_play import demonstration
from kluster3d.studio.simulated.chain_search import chain_reaction
from kluster3d.studio.simulated.clump import snapped_clump
from kluster3d.studio.simulating import Simulator
from kluster3d.studio.subject import Subject, still_life
from kluster3d.tactics.findings import PictureAids


def built_in_record(shot: Shot) -> GameRecord:
    """Return the game that a shot with no source shows."""
    if shot.story == "chain-reaction":
        return _played(chain_reaction(shot.generator, shot.seed))
    if shot.story in ("how-to-play", "rule-sheet"):
        return _played(demonstration(shot.generator))
    if shot.framing == "lifestyle" and not (shot.kluster or shot.story):
        return game_in_progress(shot.generator, shot.seed)
    return still_life(shot.generator)


def _played(scene: Scene) -> GameRecord:
    from kluster3d.game.moves import with_moves

    return with_moves(new_record(scene), scene.moves)[0]


def _aids(setup: Setup, subject: Subject, shown: tuple[Aid, ...]) -> PictureAids:
    loop = tuple(map(vec2, subject.snapshot.cord)) if subject.cord_lifts is None else ()
    return _aids_of(setup, tuple(subject.poses.items()), loop, subject.snapshot.held, shown)


@lru_cache(maxsize=1)  # For as long as nothing moves, a renderer gets the very same parts.
def _aids_of(
    setup: Setup,
    poses: tuple[tuple[int, Pose], ...],
    loop: tuple[Vec2, ...],
    held: int | None,
    shown: tuple[Aid, ...],
) -> PictureAids:
    from kluster3d.tactics.picture_aids import picture_aids
    from kluster3d.tactics.still_table import StillTable

    return picture_aids(StillTable(setup.stones, Layout(dict(poses), loop, False), setup.table), shown, held)


SIMULATOR = Simulator(_aids, snapped_clump)
