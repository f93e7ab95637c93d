"""The names of what the course teaches, and of the errors that the coach points out."""

from typing import Literal

# A rule of thumb needs no map and no marked poles.
Rule = Literal["size", "rim", "berth", "feel", "pull"]
# A tool is what a turn may use, beyond laying a stone flat.
Tool = Literal["standing", "leaning", "pushing", "cord"]

# These have had their worth in wins measured. Nobody stands a stone in the games that measure the rules.
Teaching = Literal["size", "rim", "feel", "pull"]

# A flaw is the idea behind an error.
Flaw = Literal[
    "too-near",
    "haste",
    "too-big",
    "wrong-face",
    "facing-a-pole",
    "beside-a-stander",
    "stood-badly",
    "over-the-cord",
    "no-pull",
    "hard-pull",
    "kept-the-biggest",
    "left-room",
    "no-trap",
    "no-squeeze",
]
