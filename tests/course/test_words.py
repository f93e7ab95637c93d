"""Every sentence of the course either only asks for something, or is tested.

A sentence about a drill's table names one of its claims, which `test_drills.py` plays. One about the way to
solve it is held against both of its solutions. One about magnets in general has a test of its own here.
"""

import re
from functools import cache
from math import dist

import numpy as np
import pytest
from tables import place, played, stone

from kluster3d import Game
from kluster3d.course.cases import Case
from kluster3d.files.drills import all_drills, shipped_path
from kluster3d.files.opening import new_record
from kluster3d.formats.scene import Place
from kluster3d.game.calibration import remanence_for
from kluster3d.game.look_ahead import at_rest, try_move, try_quickly
from kluster3d.model.geometry import MM, Pose, axes_of, tilt_deg
from kluster3d.model.loop import Loop
from kluster3d.model.strength import reach_of
from kluster3d.model.thumb import FEELING_HEIGHT, FINGER, TIPPING_HEIGHT
from kluster3d.phrases.flaws import flaw_words
from kluster3d.physics.state import magnetic_loads
from kluster3d.stones.stances import orientation_of, resting_pose
from kluster3d.tactics.position import FLAT

DRILLS = {path.stem: drill for path, drill in all_drills()[0].items()}


def sentences_of(drill):
    return re.split(r"(?<=\.) ", f"{drill.lesson} {drill.hint}")


@cache
def cases_of(name):
    return [Case(task, at_rest(new_record(task.scene))) for task in DRILLS[name].tasks]


def claims(*names):
    return lambda drill, case: set(names) <= set(drill.claims)


def volume_rank(case):
    hand = sorted(case.position.hand, key=lambda one: case.start.setup.stones[one].shape.volume)
    return hand.index(case.place.stone)


def smallest(drill, case):
    return volume_rank(case) == 0


def biggest(drill, case):
    return volume_rank(case) == 2


def flat(drill, case):
    return (len(case.task.solution), case.place.stance) == (1, "flat")


def standing(drill, case):
    return case.place.stance == "edge"


def gaps_fail(drill, case):
    return drill.chapter > 1  # The check of such a drill plays the widest gap.


def against(level):
    return lambda drill, case: case.task.scene.game.players[1] == f"bot:{level}"


def cord_areas(case):
    pulled = try_move(case.start, case.task.solution[:1]).record
    return [Loop(np.array(record.end.layout.cord)).area for record in (case.start, pulled)]


def draws_the_cord_in(drill, case):
    before, after = cord_areas(case)
    return after < before


def pulls_a_dent_out(drill, case):
    before, after = cord_areas(case)
    return after > before


def raises_its_outer_end(drill, case):
    shape = case.start.setup.stones[case.place.stone].shape
    length = axes_of(orientation_of(shape, case.place.attitude))[0]
    is_outwards = length[:2] @ case.place.at_mm > 0
    return is_outwards and np.degrees(np.arcsin(length[2])) == pytest.approx(20, abs=3)


def has_a_standing_neighbour(drill, case):
    return min(case.task.scene.stones, key=lambda one: dist(one.at_mm, case.place.at_mm)).stance == "edge"


def one_face_tips_it_and_neither_faults(drill, case):
    hover = case.task.solution[0]
    path_mm = [(*hover.path_mm[-1][:2], TIPPING_HEIGHT / MM)]
    trials = [try_move(case.start, [hover.with_values(path_mm=path_mm, pole=face.pole)]) for face in FLAT]
    tilts = [tilt_deg(trial.record.end.layout.stones[case.task.goal.flatten].orientation) for trial in trials]
    return all(trial.clean for trial in trials) and min(tilts) < 5


def in_general(test):
    return lambda drill, case: callable(globals()[test])


ONLY_ASKS = {
    "Set any stone down without a fault.",
    "Set a stone down without a fault.",
    "Set a stone down in the dashed ring.",
    "Leave a stone standing.",
    "Find a place to leave a stone standing, without a fault.",
    "Leave a stone leaning on the cord, at 6° to 40°.",
    "Play so that your opponent’s answer is a fault.",
    "Click a stone in your stack to take it.",
    "Hold the button until your stone touches the table, and then let go.",
    "Hold the button until it touches the table, and then let go.",
    "Hold the button until it touches the table, and steer against the pull.",
    "Hold the button, and slide slowly at it from the side away from the dashed ring.",
    "Draw back before you let go.",
    "Bring it near slowly.",
    "Lower it slowly, and lift it away if a neighbour stirs.",
    "Do not just take the safest spot.",
    "Lay your stone where it spoils all the room that is left.",
    "Find the longest stretch of cord with no stone beside it.",
    "Tip the ringed stone flat with your stone’s field, and then set yours down.",
    "Tip the ringed stone flat without making a kluster, and then set yours down.",
    "Make room with the cord, and set a stone down.",
    "Make room with the cord, without pushing stones together.",
    "Stop before it comes tight round the stones at the rim.",
    "Use the cord as well as a stone.",
    "If not, flip yours.",
}

EVIDENCE = {
    "Keep 3 fingers, or 54 mm, from the middle of every lying stone.": [
        in_general("test_lying_stones_are_safe_at_54_mm_and_those_that_push_at_46")
    ],
    "The widest gap is safe here, with any stone.": [claims("widest-gap-is-safe")],
    "Your biggest stone needs most room.": [claims("biggest-needs-most-room")],
    "Pick it from your stack, and play it while there is half a stone’s length to spare.": [biggest],
    "There is no safe place left for your biggest.": [claims("biggest-lies-nowhere")],
    "Take your smallest stone, and lower it slowly.": [smallest],
    "Take your smallest stone.": [smallest],
    "The only safe places are along the rim.": [claims("only-the-rim-is-left")],
    "Lay a stone with its long side along the cord, and just clear of it.": [
        claims("lies-just-clear-of-the-cord"),
    ],
    "Lay your smallest stone in the dashed ring.": [smallest, flat],
    "With one face up the nearest stone pushes it, and with the other it snaps.": [
        claims("neighbour-pushes", "other-face-faults")
    ],
    "Hold the button over that stone, and yours stops 4 fingers above it.": [
        lambda drill, case: pytest.approx(4) == FEELING_HEIGHT / FINGER
    ],
    "The poles are hidden, so hold the button over a lying stone to feel it.": [
        lambda drill, case: not case.task.scene.game.show_poles
    ],
    "If yours is pulled down, the two will push each other on the table.": [
        in_general("test_a_stone_that_pulls_from_below_pushes_from_the_side")
    ],
    "The widest gap can snap here, because a standing stone guards it.": [claims("widest-gap-is-guarded")],
    "Give a standing stone more room than a lying one: 58 mm, or about 3 stones’ lengths.": [
        in_general("test_a_standing_stone_snaps_far_less_often_at_58_mm_than_at_54")
    ],
    "That makes a snap rarer than at 54 mm.": [
        in_general("test_a_standing_stone_snaps_far_less_often_at_58_mm_than_at_54")
    ],
    "No stone can lie safely in the loop as it is.": [claims("none-lies-anywhere")],
    "Pull the cord out, and lay your smallest stone in the bulge.": [smallest],
    "Pinch the cord where it is furthest from any stone.": [claims("pinches-far-from-stones")],
    "Pull it out by a stone’s length, or 25 mm at most.": [claims("pulls-a-stones-length")],
    "Side by side, like faces push apart and opposite faces pull together.": [
        in_general("test_side_by_side_like_faces_push_and_opposite_faces_pull")
    ],
    "If it is pulled towards the nearest stone, lift it away and flip it.": [
        claims("neighbour-pushes", "other-face-faults")
    ],
    "Push the ringed stone into the dashed ring with your biggest stone’s field, and then set yours down.": [
        biggest
    ],
    "With the wrong face up, it snaps.": [claims("other-face-faults")],
    "The middle of the widest gap will not do.": [gaps_fail],
    "Feel the stones round each gap, and keep nearest to one that pushes.": [claims("neighbour-pushes")],
    "A standing stone’s poles are its two broad faces.": [
        in_general("test_a_tablets_poles_are_its_broad_faces")
    ],
    "Look for a gap that only lying stones border.": [claims("only-lying-stones-border-it")],
    "Little room is left.": [claims("little-room-is-left")],
    "Both the spot and the face matter.": [gaps_fail, claims("other-face-faults")],
    "Its turn matters.": [claims("turn-matters")],
    "Choose Edge, and stand your smallest stone in the dashed ring.": [smallest, standing],
    "Beside a standing stone, stand yours parallel to it.": [
        has_a_standing_neighbour,
        claims("turned-to-suit-the-nearest"),
    ],
    "Crosswise, the two snap far more often.": [
        in_general("test_two_standing_stones_snap_far_more_often_crosswise_than_parallel")
    ],
    "Go by the nearest stone: point a narrow end at it if it lies, and stand parallel to it if it stands.": [
        claims("turned-to-suit-the-nearest")
    ],
    "With hidden poles, a broad face towards a lying stone is a gamble.": [
        in_general("test_one_broad_face_snaps_at_a_lying_stone_where_the_other_and_an_end_do_not")
    ],
    "Point a narrow end at the gap that will be widest.": [claims("points-an-end-at-the-gap")],
    "A stone that is laid there snaps more often than one before a broad face.": [
        in_general("test_a_standing_stone_catches_one_face_before_its_pole_and_both_at_its_end")
    ],
    "Stand your smallest stone in the dashed ring.": [smallest, standing],
    "Stand your biggest stone in the dashed ring.": [biggest, standing],
    "Not every side of it will do.": [claims("side-matters")],
    "Go through its sides, and take the one on which it stands lowest and broadest.": [claims("stands-low")],
    "Lying flat will not do there, so stand your smallest.": [
        claims("none-lies-in-the-ring"),
        smallest,
        standing,
    ],
    "Half a centimetre too far, it is out.": [claims("further-out-is-out")],
    "Tilt a flat stone by 20°, and turn its raised end outwards.": [raises_its_outer_end],
    "Set it down with that end just over the cord.": [claims("lies-on-the-cord")],
    "No stone can lie safely clear of the cord.": [claims("none-lies-clear-of-the-cord")],
    "Lay your smallest with its long side on the cord.": [smallest, flat],
    "Put your stone’s edge on the middle of the cord.": [claims("lies-on-the-cord")],
    "One flat stone is enough.": [flat],
    "They take a gap that looks wide.": [against("novice")],
    "This opponent compares three gaps.": [against("casual")],
    "Stand your biggest stone about 3 fingers from the gap that will be widest.": [
        biggest,
        standing,
        claims("stands-three-fingers-from-the-gap"),
    ],
    "Laid flat on that spot, it would catch nobody.": [claims("flat-there-will-not-do")],
    "A stone that falls flat is no fault.": [in_general("test_a_stone_that_falls_flat_is_no_fault")],
    "Take your smallest stone, flat.": [smallest],
    "Hold the button over the ringed one, and yours stops about 3 fingers above it.": [
        claims("hovers-at-three-fingers"),
        lambda drill, case: round(TIPPING_HEIGHT / FINGER) == 3,
    ],
    "If it stays up, flip yours and try again.": [one_face_tips_it_and_neither_faults],
    "Draw the cord in over one gap, and lay your smallest stone in the other.": [smallest, draws_the_cord_in],
    "Without the pull, that stone would catch nobody.": [claims("stone-alone-will-not-do")],
    "Your opponent has drawn the cord in.": [pulls_a_dent_out],
    "Pull the dent out again, and lay your smallest stone where it was.": [smallest, pulls_a_dent_out],
    "None can stand safely in the loop as it is, so make room with the cord first.": [
        claims("none-stands-anywhere")
    ],
    "Pull the cord out by a stone’s length, and stand your smallest stone in the bulge.": [
        claims("pulls-a-stones-length"),
        smallest,
        standing,
    ],
}


@pytest.mark.parametrize("name", DRILLS)
def test_each_sentence_that_says_something_is_true_of_both_positions(name):
    drill = DRILLS[name]
    untrue = [
        (sentence, number)
        for sentence in sentences_of(drill)
        if sentence not in ONLY_ASKS
        for number, case in enumerate(cases_of(name))
        if not all(holds(drill, case) for holds in EVIDENCE[sentence])
    ]
    assert untrue == []


def test_no_sentence_is_listed_that_no_drill_has():
    assert {sentence for drill in DRILLS.values() for sentence in sentences_of(drill)} == {
        *ONLY_ASKS,
        *EVIDENCE,
    }


def test_no_lesson_names_a_side_of_the_window_or_an_aid_since_the_view_turns_and_the_aids_go():
    words = " ".join(f"{drill.lesson} {drill.hint}" for drill in DRILLS.values())
    sides = r"(?:lower|upper) (?:left|right)|(?:left|right) side|from below"
    assert re.findall(rf"{sides}|\bmap\b|[Ss]train|green|arrows|letter|side view|cm²", words) == []


def test_each_of_the_coachs_lessons_links_to_a_drill_of_the_course():
    assert [words.drill for words in flaw_words().values() if not shipped_path(words.drill).is_file()] == []


def snaps(its_stance, distance_mm, poles, remanence_t=None, pairs=40, its_yaw_deg=None, **own):
    """Gives the share of careful placements that fault so far from one stone, over random pairs.

    With no turn, a standing stone's north pole points along x, which is from that stone to the new one.
    """
    random = np.random.default_rng(0)
    stone_set = {"generator": 3, "remanence_t": remanence_t}
    faults = []
    for _ in range(pairs):
        lying, held = random.choice(24, 2, replace=False).tolist()
        yaw_deg = random.uniform(-180, 180) if its_yaw_deg is None else its_yaw_deg
        table = [stone(0, 0, id=lying, stance=its_stance, yaw_deg=yaw_deg)]
        game = {"players": ["A"], "hands": [[held]], "grip": "real"}
        start = at_rest(played(set=stone_set, cord={"shape": "none"}, stones=table, game=game).record)
        moves = [Place(at_mm=(distance_mm, 0), pole=pole, **own) for pole in poles]
        faults += [not try_quickly(start, [move]).clean for move in moves]
    return np.mean(faults)


def test_lying_stones_are_safe_at_54_mm_and_those_that_push_at_46(figure):
    shares = snaps("flat", 54, ("north", "south")), snaps("flat", 46, ["north"]), snaps("flat", 46, ["south"])
    figure(f"Snaps at 54 mm, and at 46 mm with like and with opposite faces: {np.round(shares, 2)}")
    assert (shares[0], shares[1], shares[2] > 0.5) == (0, 0, True)


def test_a_standing_stone_snaps_far_less_often_at_58_mm_than_at_54(figure):
    near, far = (snaps("edge", distance_mm, ("north", "south")) for distance_mm in (54, 58))
    figure(f"Snaps beside a standing stone: {near:.0%} at 54 mm, and {far:.0%} at 58 mm")
    assert 3 * far < near < 6 * far


def test_two_standing_stones_snap_far_more_often_crosswise_than_parallel(figure):
    def share(turns):
        return np.mean(
            [
                snaps("edge", 56, ["north"], pairs=10, its_yaw_deg=its, stance="edge", yaw_deg=its + turn)
                for its in (0, 90)
                for turn in turns
            ]
        )

    parallel, crosswise = share((0, 180)), share((-90, 90))
    figure(f"Snaps of two standing stones at 56 mm: {parallel:.0%} parallel, and {crosswise:.0%} crosswise")
    assert crosswise > 0.2 + 2 * parallel


def test_one_broad_face_snaps_at_a_lying_stone_where_the_other_and_an_end_do_not(figure):
    unlike, end_on, like = (snaps("flat", 50, ["north"], stance="edge", yaw_deg=yaw) for yaw in (0, 90, 180))
    figure(f"Snaps of a standing stone 50 mm from a lying one: {unlike:.0%}, {end_on:.0%} and {like:.0%}")
    assert max(unlike, end_on) < 0.2 < 0.5 < like


def test_a_standing_stone_catches_one_face_before_its_pole_and_both_at_its_end(figure):
    before_pole, at_end = (
        [snaps("edge", 50, [face.pole], its_yaw_deg=yaw_deg) for face in FLAT] for yaw_deg in (0, 90)
    )
    figure(
        f"Snaps of each face 50 mm from a standing stone: {before_pole} before its pole, {at_end} at its end"
    )
    assert min(before_pole) < 0.2 < 0.5 < max(before_pole)
    assert min(at_end) > 0.5


@pytest.mark.parametrize("snap_mm", [30, 35, 55])
def test_at_another_strength_the_lessons_distances_keep_a_snap_rare(snap_mm):
    remanence_t = remanence_for(snap_mm, 3)
    lying_mm, standing_mm = (round(usual_mm * reach_of(remanence_t)) for usual_mm in (54, 58))
    lying, near, far = (
        snaps(stance, distance_mm, ("north", "south"), remanence_t)
        for stance, distance_mm in (("flat", lying_mm), ("edge", lying_mm), ("edge", standing_mm))
    )
    assert lying < 0.05
    assert far < 0.05 or far < near / 2


TABLETS = played(set={"generator": 3}).setup.stones


def force_on_the_held_stone(face, position):
    lying = resting_pose(TABLETS[0].shape, FLAT[0], (0, 0))
    held = Pose(position, orientation_of(TABLETS[1].shape, face))
    return magnetic_loads(TABLETS, {0: lying, 1: held})[1][0]


def test_side_by_side_like_faces_push_and_opposite_faces_pull():
    like, opposite = (force_on_the_held_stone(face, (50 * MM, 0, 4.5 * MM))[0] for face in FLAT)
    assert opposite < 0 < like


@pytest.mark.parametrize("face", FLAT)
def test_a_stone_that_pulls_from_below_pushes_from_the_side(face):
    is_pulled_down = force_on_the_held_stone(face, (0, 0, 72 * MM))[2] < 0
    assert is_pulled_down == (force_on_the_held_stone(face, (50 * MM, 0, 4.5 * MM))[0] > 0)


def test_a_tablets_poles_are_its_broad_faces():
    """A stone's own z axis runs from its south pole to its north."""
    assert {int(np.ptp(TABLETS[one].shape.hull, axis=0).argmin()) for one in range(24)} == {2}


def test_a_stone_that_falls_flat_is_no_fault():
    game = Game.from_scene(
        {"set": {"generator": 3}, "game": {}, "moves": [place(0, 0, stance="edge", tilt_deg=50)]}
    )
    (lying,) = game.stones.values()
    assert (lying.tilt_deg < 5, game.report()["faults"]) == (True, [0, 0])
