"""Every sentence of the course either only asks for something, or is tested.

A sentence about a drill's table names one of its claims, which `test_drills.py` plays. One about the way to
solve it is held against both of its solutions. One about magnets in general has a test of its own here.
"""

import re
from functools import cache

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
from kluster3d.model.geometry import MM, Pose, axes_of
from kluster3d.model.loop import Loop
from kluster3d.model.strength import reach_of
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


def in_general(test):
    return lambda drill, case: callable(globals()[test])


ONLY_ASKS = {
    "Set any stone down without a fault.",
    "Set a stone down without a fault.",
    "Set a stone down in the dashed ring.",
    "Leave a stone standing.",
    "Leave a stone standing, without a fault.",
    "Leave a stone leaning on the cord, at 6° to 40°.",
    "Play so that your opponent’s answer is a fault.",
    "Click a stone in your stack to take it.",
    "Hold the button until your stone touches the table, and then let go.",
    "Hold the button until it touches the table, and then let go.",
    "Hold the button until it touches the table, and steer against the pull.",
    "Hold the button, and slide slowly at it from the side away from the larger ring.",
    "Draw back before you let go.",
    "Bring it near slowly.",
    "Turn it a little at a time.",
    "Lower it slowly, and lift it away if a neighbour stirs.",
    "Count the gaps.",
    "Lay your stone where it fills one and spoils the other.",
    "Find the longest stretch of cord with no stone beside it.",
    "Watch where your opponent answers, and try again with your stone turned by a quarter.",
    "Tip the ringed stone flat with your stone’s field, and then set yours down.",
    "Tip the ringed stone flat without making a kluster, and then set yours down.",
    "Once the other has fallen, lift yours away.",
    "Make room with the cord, without pushing stones together.",
    "Stop before it comes tight round the stones at the rim.",
    "Use the cord as well as a stone.",
    "Set Slide, under More, to 70 mm, which is 4 fingers.",
    "Hold the button over that stone, and right-click to lift away.",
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
    "If yours was pulled down, the two will push each other on the table.": [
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
    "Push the ringed stone into the larger ring with your biggest stone’s field, and then set yours down.": [
        biggest
    ],
    "With the wrong face up, it snaps.": [claims("other-face-faults")],
    "The widest gap will not do.": [gaps_fail],
    "Feel the stones round each gap, and keep nearest to one that pushes.": [claims("neighbour-pushes")],
    "A standing stone’s poles are its two broad faces.": [
        in_general("test_a_tablets_poles_are_its_broad_faces")
    ],
    "Look for a gap that only lying stones border.": [claims("only-lying-stones-border-it")],
    "Little room is left.": [claims("little-room-is-left")],
    "Both the spot and the face matter.": [gaps_fail, claims("other-face-faults")],
    "Its turn matters.": [claims("turn-matters")],
    "Take your smallest stone, and choose a side for it to stand on.": [smallest, standing],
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
    "This one compares three gaps.": [against("casual")],
    "Stand your biggest stone about 3 fingers from the gap that will be widest.": [
        biggest,
        standing,
        claims("stands-three-fingers-from-the-gap"),
    ],
    "Laid flat on that spot, it would catch nobody.": [claims("flat-there-will-not-do")],
    "A stone that falls flat is no fault.": [in_general("test_a_stone_that_falls_flat_is_no_fault")],
    "Hold your smallest stone flat above it, and lower it slowly to about 3 fingers.": [
        smallest,
        claims("hovers-at-three-fingers"),
    ],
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


def snaps(stance, distance_mm, poles, remanence_t=None, pairs=40):
    """Gives the share of careful placements that fault so far from one stone, over random pairs."""
    random = np.random.default_rng(0)
    stone_set = {"generator": 3, "remanence_t": remanence_t}
    faults = []
    for _ in range(pairs):
        lying, held = random.choice(24, 2, replace=False).tolist()
        table = [stone(0, 0, id=lying, stance=stance, yaw_deg=random.uniform(-180, 180))]
        game = {"players": ["A"], "hands": [[held]], "grip": "real"}
        start = at_rest(played(set=stone_set, cord={"shape": "none"}, stones=table, game=game).record)
        faults += [not try_quickly(start, [Place(at_mm=(distance_mm, 0), pole=pole)]).clean for pole in poles]
    return np.mean(faults)


def test_lying_stones_are_safe_at_54_mm_and_those_that_push_at_46(figure):
    shares = snaps("flat", 54, ("north", "south")), snaps("flat", 46, ["north"]), snaps("flat", 46, ["south"])
    figure(f"Snaps at 54 mm, and at 46 mm with like and with opposite faces: {np.round(shares, 2)}")
    assert (shares[0], shares[1], shares[2] > 0.5) == (0, 0, True)


def test_a_standing_stone_snaps_far_less_often_at_58_mm_than_at_54(figure):
    near, far = (snaps("edge", distance_mm, ("north", "south")) for distance_mm in (54, 58))
    figure(f"Snaps beside a standing stone: {near:.0%} at 54 mm, and {far:.0%} at 58 mm")
    assert 3 * far < near < 6 * far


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
