"""How steady each level's hand is."""

from kluster3d.model.levels import Level
from kluster3d.tactics.hand_jitter import HandJitter

HANDS: dict[Level, HandJitter] = {
    "novice": HandJitter(3.0, 5.0),
    "casual": HandJitter(1.8, 3.0),
    "thumb": HandJitter(1.8, 3.0),
    "club": HandJitter(1.5, 2.0),
    "expert": HandJitter(0.7, 1.0),
    "master": HandJitter(0.7, 1.0),
}
