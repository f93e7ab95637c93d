from itertools import combinations, pairwise

import numpy as np
import pytest
import trimesh
from hand_checks import from_cord, from_stone, gaps_mm, pad_gaps_mm, skin_points
from recordings import FIRST, whole_game
from tables import laid, place, stone

from kluster3d import selfplay
from kluster3d.app.table.appearance import manner_of
from kluster3d.files.recordings import read_recording
from kluster3d.files.settings import Settings
from kluster3d.game.feedback import held_load
from kluster3d.game.moves import playing
from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.skeleton import PALM, capsules
from kluster3d.look.motion.recorded import RecordedMotion
from kluster3d.look.motion.seats import SEAT_LOOKS
from kluster3d.look.motion.stacks import Stacks
from kluster3d.look.motion.still import holding_hand
from kluster3d.look.motion.table import Manner
from kluster3d.model.geometry import MM, axes_of
from kluster3d.model.stance import Attitude
from kluster3d.stones.stances import resting_pose

EYE = (0.0, -0.52, 0.67)
SQUASH_MM = 1.5  # flesh gives, and the mesh does not


def mesh_of(record):
    return lambda stone_id: record.setup.stones[stone_id].shape


def frames(record, manner=Manner(), step_s=1 / 30):  # noqa: B008
    recorded = RecordedMotion(record, manner)
    motion = recorded.motion_at(0.0, EYE)
    for clock_s in np.arange(step_s, recorded.timeline.length_s + 2.5, step_s).tolist():
        activity = recorded.activity(clock_s)
        yield activity, motion.update(activity, step_s, EYE), motion


def measured(record, every):
    """The least gap of any hand's mesh to anything, and the pads' gaps to each stone that is held low."""
    least, pads = [], []
    for number, (activity, shown, _) in enumerate(frames(record)):
        table, held = activity.snapshot, activity.snapshot.held
        is_low = held is not None and table.stones[held].position[2] < 45 * MM
        assert not is_low or shown.stones[held] == table.stones[held]
        if number % every or not shown.hands:
            continue
        skins = [skin_points(hand) for hand in shown.hands]
        gaps = [gaps_mm(skin, shown.stones, table.cord, mesh_of(record)) for skin in skins]
        least += [min(gap.values()) for gap in gaps]
        if is_low and not any(event.time_s < table.time_s + 0.05 for event in faults_now(record, table)):
            pads.append(
                min(max(pad_gaps_mm(skin, mesh_of(record)(held), table.stones[held])) for skin in skins)
            )
    return least, pads


def faults_now(record, table):
    return record.turns[record.turn_at(table.time_s)].faults


def test_throughout_a_game_the_pads_touch_the_held_stone_and_the_hand_passes_through_nothing():
    least, pads = measured(whole_game(), every=2)
    assert len(pads) > 25
    assert (min(least) > -SQUASH_MM, max(pads) < 0.5) == (True, True)


def test_from_a_seat_no_fingertip_dips_into_the_table_which_would_cut_it_flat():
    record = whole_game()
    manner = manner_of(Settings(), record.setup.scene.game, viewers_seat=0)
    hands = {hand for _, shown, _ in frames(record, manner, step_s=0.1) for hand in shown.hands}
    lowest = [skin_points(hand, detail=0)[0][:, 2].min(initial=1) for hand in hands]
    assert 0 < min(lowest) < MM


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_same_holds_in_every_frame_of_the_computers_games(players, tmp_path, figure):
    selfplay(
        ["bot:club", "bot:novice", "bot:novice", "bot:club"][:players], 1, seed=players, recordings=tmp_path
    )
    least, pads = measured(read_recording(next(tmp_path.glob("*.kluster"))), every=1)
    figure(f"{len(least)} hands, {-min(least):.1f} mm deep; {len(pads)} pinches, {max(pads):.1f} mm off")
    assert (min(least) > -SQUASH_MM, max(pads) < 0.5) == (True, True)


def test_release_1s_recording_has_hands_that_touch_and_pass_through_nothing():
    least, pads = measured(read_recording(FIRST / "game.kluster"), every=2)
    assert (min(least) > -SQUASH_MM, max(pads) < 0.5) == (True, True)


def test_every_stone_is_fetched_and_gathered_by_hand_and_the_game_ends_with_none_in_sight():
    moved_alone, before = set(), {}
    for activity, shown, motion in frames(whole_game()):
        known = {*activity.snapshot.stones, *(s for hand in motion.hands for s in hand.stones)}
        moved_alone |= {
            s
            for s, pose in shown.stones.items()
            if s not in known and abs(pose.position[2] - before.get(s, pose).position[2]) > 2 * MM
        }
        before = shown.stones
    assert (moved_alone, shown.hands) == (set(), ())
    assert all(motion.is_stacked(s) for hand in whole_game().end.tally.hands for s in hand)


def test_the_cord_is_dragged_between_the_fingertips():
    gaps = []
    for activity, _, motion in frames(whole_game()):
        if (task := activity.tasks.get(0)) and task.cord_at and task.begun and motion.hands[0].progress == 1:
            points, _, tips = skin_points(motion.hands[0].shown)
            gaps.append(max(from_cord(points[tip], activity.snapshot.cord).min() for tip in tips))
    assert len(gaps) > 3
    assert max(gaps) < 2 * MM


def test_a_moment_of_a_film_is_the_same_whatever_was_asked_before_and_follows_on_from_the_last():
    in_order, afresh = (RecordedMotion(whole_game(), Manner(resting=True), EYE) for _ in range(2))
    start_s = in_order.timeline.turn_starts[6]
    film = [in_order.at(start_s + frame / 240) for frame in range(-20, 21)]
    for frame in (40, 3, 21):
        again = afresh.at(start_s + (frame - 20) / 240)
        assert again.stones == film[frame].stones
        assert all(
            np.array_equal(a.bones, b.bones) for a, b in zip(again.hands, film[frame].hands, strict=True)
        )
    joints = np.array([[capsules(hand.bones)[0][:18] for hand in shown.hands] for shown in film])
    assert np.abs(np.diff(joints, axis=0)).max() < 8 * MM


def test_a_still_table_is_shown_by_the_very_same_objects():
    recorded = RecordedMotion(whole_game(), Manner())
    motion = recorded.motion_at(0.4, EYE)
    shown = [motion.update(recorded.activity(0.4), 0.1, EYE) for _ in range(40)]
    assert shown[-1] is shown[-10]
    assert shown[-1].hands


@pytest.mark.parametrize("manner", [Manner(reduced=True), Manner(looks=(), reduced=True)])
def test_with_reduced_motion_a_stone_is_where_the_simulation_has_it_or_in_its_stack(manner):
    for activity, shown, _ in frames(whole_game(), manner, step_s=0.1):
        table = activity.snapshot
        if table.held is not None and not any(task.cord_at for task in activity.tasks.values()):
            assert (shown.stones[table.held], len(shown.hands)) == (
                table.stones[table.held],
                bool(manner.looks),
            )
        elif not activity.tasks:
            assert shown.hands == ()


def test_a_recordings_strain_follows_the_simulated_load():
    game = laid(stones=[stone(0, 0)], moves=[place(42, 0)])
    loads = {}
    for _ in playing(game, game.setup.scene.moves):
        if load := held_load(game.world):
            loads[game.world.time_s] = load.total
    game.stop()
    recorded, time_s = RecordedMotion(game.record, Manner()), list(loads)[-5]
    task = recorded.activity(recorded.timeline.clock_time(time_s)).tasks[0]
    assert task.load == pytest.approx(loads[time_s], rel=0.25)


@pytest.mark.parametrize(("generator", "players"), [(1, 2), (2, 1), (2, 4)])
def test_stacked_stones_stand_on_the_table_and_touch_pole_to_pole_clear_of_cord_and_other_stacks(
    generator, players
):
    record = laid(set={"generator": generator}, game={"players": list("ABCD")[:players]}).record
    meshes, cord = mesh_of(record), np.array(record.end.layout.cord)
    stacks = Stacks.dealt(meshes, record.end.tally.hands, cord).holding(
        [tuple(range(24)), *[()] * (players - 1)]
    )
    poses, rows = stacks.poses(), stacks.by_seat[0]
    points = {s: pose.carry(meshes(s).vertices) for s, pose in poses.items()}
    assert [corners[:, 2].min() for corners in points.values()] == pytest.approx([0] * 24, abs=1e-6)
    assert min(np.hypot(*corners[:, :2].T).min() for corners in points.values()) > 170 * MM
    for a, b in (pair for row in rows for pair in pairwise(row)):
        assert abs(from_stone(points[a], meshes(b), poses[b]).min()) < 0.8 * MM
        assert axes_of(poses[a].orientation)[2] @ axes_of(poses[b].orientation)[2] > 0.99
    for one, other in combinations(rows, 2):
        assert min(from_stone(points[a], meshes(b), poses[b]).min() for a in one for b in other) > 8 * MM


@pytest.mark.parametrize("stance", ["flat", "edge", "end"])
@pytest.mark.parametrize("size_mm", [(20, 14, 8), (40, 30, 12), (9, 7, 5)])
def test_an_own_mesh_with_sharp_edges_is_pinched_on_the_table(stance, size_mm, tmp_path):
    trimesh.creation.box(size_mm).export(tmp_path / "block.stl")
    record = laid(set={"meshes": [str(tmp_path / "block.stl")]}).record
    meshes, cord = mesh_of(record), np.array(record.end.layout.cord)
    poses = {0: resting_pose(meshes(0), Attitude(stance, yaw_deg=25), (0.05, 0.0))}
    skin = skin_points(holding_hand(meshes, poses, 0, cord, 0.0, HandLook(), EYE))
    assert min(gaps_mm(skin, poses, cord, meshes).values()) > -SQUASH_MM
    assert max(pad_gaps_mm(skin, meshes(0), poses[0])) < 0.5


@pytest.mark.parametrize("look", SEAT_LOOKS[:2])
def test_a_hand_turns_away_from_hiding_stones(look):
    record = laid().record
    meshes, cord, eye = mesh_of(record), np.array(record.end.layout.cord), np.array((0, 0, 0.8))
    held = {0: resting_pose(meshes(0), Attitude(), (0.0, 0.0))}
    wrist = holding_hand(meshes, held, 0, cord, 0.0, look).bones[PALM, 3, :3]
    behind = eye + (wrist - eye) * eye[2] / (eye[2] - wrist[2])
    poses = held | {
        k: resting_pose(meshes(k), Attitude(), tuple(behind[:2] * (0.5 + 0.25 * k))) for k in (1, 2, 3)
    }
    turned = holding_hand(meshes, poses, 0, cord, 0.0, look, tuple(eye)).bones[PALM, 3, :3]
    assert np.linalg.norm(turned - wrist) > 35 * MM
