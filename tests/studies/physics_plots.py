"""Draws the two plots of docs/physics.md. Run it with `python -m tests.studies.physics_plots`."""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from kluster3d.diagnostics.reference import exact_load
from kluster3d.formats.scene import TableStone
from kluster3d.game.calibration import snaps, threshold
from kluster3d.model.geometry import MM, Pose
from kluster3d.physics.state import magnetic_loads
from kluster3d.stones.generators import generated_stone

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
FIGURE_SIZE = (7, 4)  # inches
DOTS_AN_INCH = 110
NEAREST_MM = 26  # centre to centre, where the search for the snapping distance starts
FURTHEST_MM = 90  # and where it ends
OAK_FRICTION = 0.35
GRAVITY = 9.81  # m/s²

UPRIGHT = Pose((0, 0, 0)).orientation
FLIPPED = (1.0, 0.0, 0.0, 0.0)
# The axis along which two stones are parted, and the second stone's orientation.
ARRANGEMENTS = {"stacked": (2, UPRIGHT), "end to end, opposite faces up": (0, FLIPPED)}

FLAT = {"stance": "flat", "yaw_deg": 45}
EDGE = {"stance": "edge"}
STANCE_PAIRS = {
    "flat and flat, like poles up": (FLAT, FLAT),
    "flat and flat, opposite poles up": (FLAT, FLAT | {"pole": "south"}),
    "flat, and on edge side-on": (FLAT, EDGE | {"yaw_deg": 90}),
    "flat, and on edge pole-on": (FLAT, EDGE),
    "flat, and on end pole-on": (FLAT, {"stance": "end"}),
    "on edge, side by side, poles opposed": (EDGE | {"yaw_deg": 90}, EDGE | {"yaw_deg": -90}),
    "on edge, like poles facing": (EDGE, EDGE | {"pole": "south"}),
    "on edge, opposite poles facing": (EDGE, EDGE),
}


def poses_apart(stones, axis, orientation, gap_mm):
    """Give the poses of two stones with that gap between them along an axis."""
    touching = stones[0].shape.vertices[:, axis].max() - stones[1].shape.vertices[:, axis].min()
    position = np.eye(3)[axis] * (touching + gap_mm * MM)
    return {0: Pose((0, 0, 0)), 1: Pose(tuple(position), orientation)}


def kernel_force(stones, poses):
    force, _ = magnetic_loads(stones, poses)[1]
    return np.linalg.norm(force)


def exact_force(stones, poses):
    force, _ = exact_load(stones[0], poses[0], stones[1], poses[1])
    return np.linalg.norm(force)


def force_against_gap(exact_points):
    """Give the figure that compares the game's force with magpylib's."""
    stones = [generated_stone(0, 0), generated_stone(0, 1)]
    line_gaps_mm = np.geomspace(0.3, 200, 200)
    circle_gaps_mm = np.geomspace(0.3, 200, exact_points)
    figure = Figure(figsize=FIGURE_SIZE, layout="constrained")
    axes = figure.subplots()
    for label, arrangement in ARRANGEMENTS.items():
        forces = [kernel_force(stones, poses_apart(stones, *arrangement, gap)) for gap in line_gaps_mm]
        exact = [exact_force(stones, poses_apart(stones, *arrangement, gap)) for gap in circle_gaps_mm]
        (line,) = axes.loglog(line_gaps_mm, forces, label=label)
        axes.plot(circle_gaps_mm, exact, "o", color=line.get_color(), fillstyle="none")
    friction = OAK_FRICTION * stones[1].shape.mass * GRAVITY
    axes.axhline(friction, color="grey", linestyle=":", label="friction on oak")
    axes.set(xlabel="gap (mm)", ylabel="force (N)", title="Lines: the kernel. Circles: magpylib.")
    axes.legend()
    return figure


def snapping_distance_mm(first, second, pair):
    """Give the distance from which the numbered pair of stones snaps together, in those two stances."""

    def stays_apart(distance_mm):
        here = TableStone(id=2 * pair, **first)
        there = TableStone(id=2 * pair + 1, at_mm=(distance_mm, 0), **second)
        return not snaps(here, there, None)

    return threshold(stays_apart, NEAREST_MM, FURTHEST_MM)


def snapping_by_stance(stance_pairs, pairs):
    """Give the figure of snapping distances, and print their medians."""
    figure = Figure(figsize=FIGURE_SIZE, layout="constrained")
    axes = figure.subplots()
    for label, (first, second) in stance_pairs.items():
        distances = [snapping_distance_mm(first, second, pair) for pair in range(pairs)]
        print(f"{label}: median {np.median(distances):.0f} mm")
        axes.barh(label, np.median(distances), color="#f0a060")
        axes.plot(distances, [label] * pairs, "k.")
    axes.invert_yaxis()
    axes.set(
        xlim=(NEAREST_MM, FURTHEST_MM),
        xlabel="snapping distance, centre to centre (mm)",
        title=f"Bars: median. Dots: {pairs} pairs.",
    )
    return figure


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.physics_plots", description=__doc__)
    parser.add_argument("--draft", type=Path, metavar="FOLDER", help="draw a few points, into this folder")
    options = parser.parse_args(arguments)
    if options.draft:
        force = force_against_gap(exact_points=1)
        snapping = snapping_by_stance(dict(list(STANCE_PAIRS.items())[:2]), pairs=1)
    else:
        force = force_against_gap(exact_points=12)
        snapping = snapping_by_stance(STANCE_PAIRS, pairs=9)
    folder = options.draft or PICTURES
    folder.mkdir(parents=True, exist_ok=True)
    force.savefig(folder / "force.png", dpi=DOTS_AN_INCH)
    snapping.savefig(folder / "snapping.png", dpi=DOTS_AN_INCH)


if __name__ == "__main__":
    main()
