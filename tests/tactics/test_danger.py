import magpylib
import numpy as np
import pytest
from tables import NO_CORD, kinds, place, played, slow, stone, tilt_deg

from kluster3d.diagnostics import tactics_rows
from kluster3d.model.geometry import MM, UPRIGHT
from kluster3d.model.stance import Attitude
from kluster3d.stones.generators import GENERATORS
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics.danger import danger_map, room, room_after
from kluster3d.tactics.field import field_at, field_lines, stone_loads
from kluster3d.tactics.findings import Verdict
from kluster3d.tactics.reach import reaches
from kluster3d.tactics.still_table import StillTable
from kluster3d.tactics.tilts import room_by_tilt

TWO = {"hands": [[10, 11], [12, 13]]}
CROWD = [stone(-70, 40), stone(60, 60, pole="south"), stone(70, -50), stone(-60, -60, stance="edge")]


def situation(**scene):
    game = played(**scene)
    return StillTable.of(game.record, game.world.layout())


def test_the_map_calls_open_ground_safe_and_a_stone_or_the_cord_a_fault():
    table = situation(stones=[stone(60, 0)])
    chart = danger_map(table, table.stones[1], UPRIGHT)
    verdicts = [chart.verdict_at((x * MM, 0)) for x in (-60, 55, -142, -200)]
    assert verdicts == [Verdict.SAFE, Verdict.FAULT, Verdict.FAULT, Verdict.FAULT]


def test_the_room_of_an_empty_loop_is_its_area_less_a_rim():
    assert room(situation()) == pytest.approx(np.pi * (134 * MM) ** 2, rel=0.05)


@pytest.mark.parametrize(
    ("generator", "positions"), [(1, 4), (3, 16), *(slow(generator, 24) for generator in GENERATORS)]
)
def test_the_map_agrees_with_the_simulation(generator, positions, figure):
    """The marks are those of `kluster3d bench`. The first is met narrowly, so a small sample can miss it."""
    agreement, wrongly_safe, marginal, _ = tactics_rows.measure(positions, generator)
    figure(f"generator {generator}: {agreement.value:.1f} % {agreement.detail}")
    assert agreement.value >= 90, agreement
    assert wrongly_safe.value <= 3, wrongly_safe
    assert marginal.value <= 20


def test_a_standing_stone_leaves_less_room_than_a_flat_one_and_a_tilt_that_falls_does_not():
    table = situation()
    turns = (Attitude(), Attitude("edge"), Attitude(tilt_deg=35))
    flat, standing, fallen = (
        room_after(table, 0, orientation_of(table.stones[0].shape, a), (0, 0)) for a in turns
    )
    assert standing < 0.9 * flat
    assert fallen == pytest.approx(flat, rel=0.02)


def test_the_plot_marks_the_tilts_that_really_last():
    rows = room_by_tilt(situation(), 0, (0, 0), "north")
    assert [row.lasts for row in rows] == [True, False, False, True, True]


def test_the_field_is_magpylibs():
    table = situation(stones=[stone(0, 0, stance="edge", yaw_deg=30)], cord=NO_CORD)
    pose, magnet = table.layout.stones[0], table.stones[0]
    north = pose.carry(np.array([(0, 0, 1.0)]))[0] - pose.position
    exact = magpylib.magnet.TriangularMesh.from_ConvexHull(
        points=pose.carry(magnet.shape.vertices[:642]), polarization=north * magnet.remanence_t
    )
    points = np.array([(20, 5, 10), (-10, 40, 0.3), (120, 0, 30)]) * MM
    errors = np.linalg.norm(field_at(table, points) - exact.getB(points), axis=1)
    assert (errors < 0.03 * np.linalg.norm(exact.getB(points), axis=1)).all()


def test_field_lines_run_along_the_field():
    table = situation(stones=CROWD)
    segments, sides = field_lines(table)
    ways, fields = (segments[:, 1] - segments[:, 0]) * sides[:, None], field_at(table, segments.mean(axis=1))
    cosines = (ways * fields).sum(axis=1) / np.linalg.norm(ways, axis=1) / np.linalg.norm(fields, axis=1)
    assert len(cosines) > 200
    assert np.percentile(cosines, 5) > 0.98


def test_strain_passes_its_limit_where_stones_begin_to_move():
    def strain(distance_mm):
        game = played(stones=[stone(0, 0), stone(distance_mm, 0, pole="south")])
        return stone_loads(StillTable.of(game.record))[0].sliding, "kluster" in kinds(game)

    (near, snapped), (far, stayed_snapped) = strain(41), strain(48)
    assert (near > 1 > far, snapped, stayed_snapped) == (True, True, False)


def test_nothing_moves_just_outside_a_standing_stones_outline_and_it_topples_well_inside():
    """A stone that snaps may end in any pose, so a kluster counts as toppling."""
    stones = [stone(0, 0, stance="edge"), stone(0, 125)]
    segments, sides = reaches(situation(stones=stones))
    assert (len(segments), sides[segments[:, 0, 0].argmax()]) == (40, 1)
    for point in segments[::10, 0, :2][[0, 2, 3]] / MM:
        outside, inside = (played(stones=stones, moves=[place(*point * share)]) for share in (1.05, 0.5))
        assert (kinds(outside), tilt_deg(outside, 0) > 80) == (["placed"], True)
        assert "kluster" in kinds(inside) or tilt_deg(inside, 0) < 80
