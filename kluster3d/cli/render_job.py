"""From the `render` command's files and flags to a finished output."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kluster3d.cli.inputs import played_record
from kluster3d.cli.progress import progress_bar
from kluster3d.files.brands import read_brand
from kluster3d.files.disk import noting_reads
from kluster3d.files.outputs import Outputs, check_place
from kluster3d.files.saved_shots import save_shot
from kluster3d.files.shots import is_shot, named_in, read_shot
from kluster3d.files.toml_models import checked
from kluster3d.formats.shot import Shot
from kluster3d.model.errors import BadInputError
from kluster3d.studio import rendering
from kluster3d.studio.output.names import claim_files
from kluster3d.studio.plan import RenderPlan
from kluster3d.studio.remarks import refuse_idle_flags, refuse_missing_glyphs, suited, warnings_of
from kluster3d.studio.request import PLAIN, RenderRequest
from kluster3d.studio.simulated.subjects import SIMULATOR, built_in_record
from kluster3d.text import use_language

# A flag also sets aside these keys of a shot file, which would contradict it.
_OVERRULES = {
    "framing": ["camera", "arranged_for"],
    "at_s": ["kluster"],
    "kluster": ["at_s"],
    "surface": ["backdrop", "transparent", "crop"],
    "backdrop": ["surface", "transparent", "crop"],
    "room": ["room_in_model"],
    "size": ["size_mm", "dpi", "bleed_mm", "draft"],
    "size_mm": ["size", "draft"],
}


@dataclass(frozen=True)
class Files:
    out: Path
    source: Path | None
    shot: Path | None
    brand: Path | None
    saved_shot: Path | None


def carry_out(files: Files, flags: dict[str, Any], frames: range | None) -> None:
    """Render what the command asks for. `flags` are laid out as a shot is, with None for those not given."""
    check_place(files.out)
    _check_saved_shot(files.saved_shot)
    with noting_reads() as inputs:
        plan, source, left_out = _planned(files, flags, frames)
    outputs = Outputs(inputs)
    claim_files(plan, outputs)
    if files.saved_shot:
        save_shot(plan.shot, files.saved_shot, source, plan.record, plan.request.kit, outputs)
    for warning in (*left_out, *warnings_of(plan)):
        print(f"kluster3d: warning: {warning}", file=sys.stderr)
    with progress_bar("Rendering") as show:
        message = rendering.render(plan, show)
    print(message)


def _planned(
    files: Files, flags: dict[str, Any], frames: range | None
) -> tuple[RenderPlan, Path | None, Sequence[str]]:
    """Read all the inputs. Return the plan, its source, and remarks on what a shot file asked in vain."""
    source = files.source
    shot_file = files.shot
    brand = files.brand
    if source and not shot_file and is_shot(source):
        source, shot_file = None, source
    stored, left_out = suited(RenderRequest(files.out, read_shot(shot_file) if shot_file else Shot()))
    if shot_file:
        source = source or (named_in(shot_file, stored.source) if stored.source else None)
        brand = brand or (named_in(shot_file, stored.brand) if stored.brand else None)
    shot = checked(_overridden(stored.model_dump(exclude_unset=True), flags), Shot)
    RenderRequest(files.out, shot, frames=frames).check()
    if source and shot.story == "how-to-play":
        raise BadInputError(f"--story how-to-play plays a game of its own; leave out {source}")
    request = RenderRequest(files.out, shot, read_brand(brand) if brand else PLAIN, frames)
    record = played_record(source) if source else built_in_record(shot)
    use_language(shot.language)
    plan = RenderPlan(request, record, not source, SIMULATOR)
    refuse_idle_flags(plan, checked(_overridden({}, flags), Shot))
    refuse_missing_glyphs(plan)
    return plan, source, left_out


def _overridden(stored: dict[str, Any], flags: dict[str, Any]) -> dict[str, Any]:
    tables = [key for key, value in flags.items() if isinstance(value, dict)]
    given = [
        key
        for table in (flags, *(flags[name] for name in tables))
        for key, value in table.items()
        if value is not None
    ]
    stale = {key for flag in given for key in _OVERRULES.get(flag, ())}

    def merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        kept = {key: value for key, value in old.items() if key not in stale}
        return kept | {key: value for key, value in new.items() if value is not None}

    return merged(stored, flags | {table: merged(stored.get(table, {}), flags[table]) for table in tables})


def _check_saved_shot(path: Path | None) -> None:
    if not path:
        return
    Outputs().claim(path)
    if path.suffix.lower() != ".toml" or (path.is_file() and not is_shot(path)):
        raise BadInputError(f"--save-shot takes a new .toml file, or a shot file to replace; not {path}")
    if not path.parent.is_dir():
        raise BadInputError(f"--save-shot: there is no folder {path.parent}; make it first")
    if path.is_file():
        read_shot(path)  # a newer version's must stay
