"""The simulator that a command uses, and the tables that it shows when it is given no file."""

from collections.abc import Collection

from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Scene
from kluster3d.formats.shot import Shot
from kluster3d.model.display import Aid
from kluster3d.model.geometry import vec2
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import Setup
from kluster3d.studio.arrangements.lifestyle import game_in_progress
from kluster3d.studio.simulated.chain_search import chain_reaction
from kluster3d.studio.simulated.clump import snapped_clump
from kluster3d.studio.simulating import Simulator
from kluster3d.studio.stories.how_to_play import demonstration
from kluster3d.studio.subject import Subject, still_life
from kluster3d.tactics.findings import PictureAids


def built_in_record(shot: Shot) -> GameRecord:
    """Return the game that a shot with no source shows."""
    if shot.story == "chain-reaction":
        return _played(chain_reaction(shot.generator, shot.seed))
    if shot.story == "how-to-play":
        return _played(demonstration(shot.generator))
    if shot.framing == "lifestyle" and not (shot.kluster or shot.story):
        return game_in_progress(shot.generator)
    return still_life(shot.generator)


def _played(scene: Scene) -> GameRecord:
    from kluster3d.game.moves import with_moves

    return with_moves(new_record(scene), scene.moves)[0]


def _aids(setup: Setup, subject: Subject, shown: Collection[Aid]) -> PictureAids:
    from kluster3d.tactics.picture_aids import picture_aids
    from kluster3d.tactics.still_table import StillTable

    loop = tuple(map(vec2, subject.snapshot.cord)) if subject.cord_lifts is None else ()
    situation = StillTable(setup.stones, Layout(subject.poses, loop, False), setup.table)
    return picture_aids(situation, shown, subject.snapshot.held)


SIMULATOR = Simulator(_aids, snapped_clump)
