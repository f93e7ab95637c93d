"""What a picture may need of the simulation. The window has none, and asks its engine instead."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from kluster3d.look.aids import danger_parts, field_line_parts, filing_parts
from kluster3d.look.solids import Part
from kluster3d.model.display import Aid
from kluster3d.model.geometry import Pose
from kluster3d.record.setup import Setup
from kluster3d.studio.subject import Subject
from kluster3d.tactics.findings import PictureAids


@dataclass(frozen=True)
class Simulator:
    aids: Callable[[Setup, Subject, tuple[Aid, ...]], PictureAids]
    clump: Callable[[Setup, int], dict[int, Pose]] | None = None  # for a seed; only a pack shot has one


@lru_cache(maxsize=1)
def aid_parts(aids: PictureAids) -> list[Part]:
    """Poles are not among them, but go with their stones."""
    lines = field_line_parts(*aids.field_lines) if aids.field_lines else []
    return (
        danger_parts(aids.danger, aids.pitch) + lines + (filing_parts(*aids.filings) if aids.filings else [])
    )
