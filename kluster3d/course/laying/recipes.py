"""Each drill of the course and each theme of puzzles has a recipe, by which its positions are found."""

from kluster3d.course.laying import lying, room, standing
from kluster3d.course.laying.finding import Recipe
from kluster3d.formats.drill import Claim
from kluster3d.formats.puzzle import Theme

_NONE = range(1)
_ONE = range(1, 2)
_SOME = range(1, 99)
_SEVERAL = range(2, 99)

RECIPES = {
    "first-gap": Recipe(lying.in_the_widest_gap, range(6, 10), _NONE),
    "big-first": Recipe(lying.with_the_biggest, range(3, 7), _NONE),
    "small-last": Recipe(lying.with_the_smallest, range(8, 20)),
    "hug-the-cord": Recipe(lying.at_the_rim, range(7, 20)),
    "pole-by-feel": Recipe(lying.in_a_ring_with_one_face, range(2, 6), _NONE),
    "false-gap": Recipe(lying.away_from_the_widest_gap, range(4, 20), _SOME),
    "make-room": Recipe(room.pulling_out, range(7, 13)),
    "like-poles": Recipe(lying.in_a_ring_with_one_face, range(3, 7), _NONE),
    "feel-in-a-crowd": Recipe(lying.with_one_face, range(7, 20)),
    "push-by-repulsion": Recipe(lying.pushing, range(1, 5)),
    "two-guards": Recipe(lying.away_from_the_widest_gap, range(5, 20), _SEVERAL),
    "last-gap": Recipe(lying.with_one_face, range(12, 20)),
    "stand-up": Recipe(standing.anywhere, range(6, 12)),
    "stand-beside": Recipe(standing.in_a_ring, range(1, 4)),
    "firm-side": Recipe(standing.on_the_firm_side, range(1, 6)),
    "stand-in-a-crowd": Recipe(standing.in_a_ring, range(5, 8)),
    "slip-in": Recipe(standing.where_none_lies, range(2, 12), _SOME),
    "last-stand": Recipe(standing.in_a_ring, range(8, 20)),
    "lean-on-cord": Recipe(lying.leaning, range(2, 6)),
    "lean-to-fit": Recipe(lying.leaning_to_fit, range(7, 20)),
    "take-room": Recipe(room.taking_the_last_place, range(5, 20), opponent="casual"),
    "first-trap": Recipe(standing.as_a_trap, range(4, 11), opponent="novice"),
    "aim-the-pole": Recipe(standing.aimed_as_a_trap, range(4, 10), opponent="novice"),
    "second-trap": Recipe(standing.as_a_trap, range(7, 20), opponent="casual"),
    "defuse": Recipe(standing.defusing, range(3, 9), _ONE),
    "defuse-one-of-two": Recipe(standing.defusing, range(5, 12), _SEVERAL),
    "open-a-corner": Recipe(room.pulling_out, range(10, 20)),
    "squeeze": Recipe(room.squeezing, range(6, 20), opponent="casual"),
    "undo-a-squeeze": Recipe(room.undoing_a_squeeze, range(6, 20)),
    "room-to-stand": Recipe(room.pulling_out_to_stand, range(6, 20)),
}

THEME_RECIPES: dict[Theme, Recipe] = {
    "last-gap": Recipe(lying.in_the_last_gap, range(9, 20)),
    "stand-it": Recipe(standing.anywhere, range(7, 20)),
    "trap": Recipe(standing.as_a_trap, range(6, 20), opponent="novice"),
    "defuse": Recipe(standing.defusing, range(4, 20), range(1, 20)),
    "make-room": Recipe(room.pulling_out, range(7, 20)),
}
# These are what each theme's words claim.
THEME_CLAIMS: dict[Theme, tuple[Claim, ...]] = {
    "last-gap": ("little-room-is-left",),
    "stand-it": ("turn-matters",),
    "trap": (),
    "defuse": (),
    "make-room": ("none-lies-anywhere",),
}
