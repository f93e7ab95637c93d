"""From the files and flags of `render` to a finished output."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from kluster3d.cli.inputs import played_record
from kluster3d.cli.progress import progress_bar
from kluster3d.cli.render_flags import Flag
from kluster3d.files.artwork import read_press_profile
from kluster3d.files.brands import read_brand
from kluster3d.files.disk import noting_reads
from kluster3d.files.outputs import Outputs, check_place
from kluster3d.files.saved_shots import save_shot
from kluster3d.files.shots import is_shot, named_in, read_shot
from kluster3d.files.toml_models import checked
from kluster3d.formats.shot import Shot
from kluster3d.model.errors import BadInputError
from kluster3d.studio import rendering
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.options import given_options, impossible_options, without
from kluster3d.studio.output.names import claim_files
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.request import PLAIN, RenderRequest
from kluster3d.studio.simulated.subjects import SIMULATOR, built_in_record
from kluster3d.studio.words.finishing import proofread
from kluster3d.text import use_language

Given = dict[Flag, Any]  # each flag that was given, with the value for its key

_FILE_KEYS = "source", "brand", "music", "press_profile"
_NOT_IN_A_SHOT = "frames", "saved_shot"
_MAKE_A_SEQUENCE = "film.seconds", "film.fps", "film.speed", "film.move", "frames"


def carry_out(out: Path, source: Path | None, shot_file: Path | None, given: Given) -> None:
    values = {flag.key: value for flag, value in given.items()}
    saved_shot = values.get("saved_shot")
    check_place(out)
    _check_saved_shot(saved_shot)
    with noting_reads() as inputs:
        if source and not shot_file and is_shot(source):
            source, shot_file = None, source
        stored = read_shot(shot_file) if shot_file else Shot()
        request, remarks = _request(out, stored, given)
        files = _files(request.shot, shot_file, {**values, "source": source})
        plan = _plan(replace(request, frames=values.get("frames")), files)
    remarks += _idle_keys(plan, request.shot, given) + proofread(plan)
    outputs = Outputs(inputs)
    claim_files(plan, outputs)
    if saved_shot:
        files.pop("brand", None)
        save_shot(plan.shot, saved_shot, files, plan.record, plan.request.kit, outputs)
    warn_of(remarks)
    with progress_bar("Rendering") as show:
        message = rendering.render(plan, show)
    print(message)


def warn_of(remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(f"kluster3d: warning: {remark}", file=sys.stderr)


def _request(out: Path, stored: Shot, given: Given) -> tuple[RenderRequest, list[str]]:
    """Lay the flags over a shot file. Return the request, and a remark on each key that had to be left out.

    A flag that this kind of file cannot follow is refused. A key is not, since one shot serves many outputs.
    """
    values = without(stored, {key for flag in given for key in flag.overrules}).model_dump(exclude_unset=True)
    for key, value in _shot_values(out, given).items():
        table, _, name = key.rpartition(".")
        (values.setdefault(table, {}) if table else values)[name] = value
    request = RenderRequest(out, checked(values, Shot))
    remarks = []
    while impossible := impossible_options(request):
        for key, reason in impossible.items():
            if flag := _flag_for(key, given):
                raise BadInputError(f"{flag} {reason}")
            remarks.append(f"the shot's {key} {reason}, so it is left out")
        request = replace(request, shot=without(request.shot, set(impossible)))
    return request, remarks


def _shot_values(out: Path, given: Given) -> dict[str, Any]:
    values = {flag.key: value for flag, value in given.items()}
    if out.suffix.lower() == ".png" and not values.keys().isdisjoint(_MAKE_A_SEQUENCE):
        values["film.sequence"] = True
    captions = [
        {"text": values.pop(key), "title": is_title}
        for key, is_title in (("captions.title", True), ("captions.text", False))
        if key in values
    ]
    if captions:
        values["captions"] = captions
    # A flag's file is found from where the command runs, and not from the shot, so this only marks the key.
    named = {key: "given" for key in _FILE_KEYS if key in values}
    return {key: value for key, value in values.items() if key not in _NOT_IN_A_SHOT} | named


def _flag_for(key: str, given: Given) -> str | None:
    """Return the flag that set a key, as it was typed."""
    for flag, value in given.items():
        if key in (flag.key, flag.key.partition(".")[0]):
            return f"--no-{flag.name[2:]}" if value is False else flag.name
    return None


def _files(shot: Shot, shot_file: Path | None, flags: dict[str, Any]) -> dict[str, Path]:
    files = {}
    for key in _FILE_KEYS:
        if flags.get(key):
            files[key] = flags[key]
        elif shot_file and (name := getattr(shot, key)):
            files[key] = named_in(shot_file, name)
    return files


def _plan(request: RenderRequest, files: dict[str, Path]) -> RenderPlan:
    """Read all the inputs, so that a fault in any is told before the work begins."""
    shot = request.shot
    source = files.get("source")
    profile = read_press_profile(files["press_profile"]) if "press_profile" in files else None
    request = replace(request, music=files.get("music"), press_profile=profile)
    request.check()
    if source and shot.story in ("how-to-play", "rule-sheet"):
        raise BadInputError(f"--story {shot.story} plays a game of its own; leave out {source}")
    if request.music:
        from kluster3d.studio.film.music import music_for  # slow to import

        music_for(request.music, seconds=1)
    request = replace(request, kit=read_brand(files["brand"]) if "brand" in files else PLAIN)
    record = played_record(source) if source else built_in_record(shot)
    use_language(shot.language)
    return plan_for(Brief(request, record, not source, SIMULATOR))


def _idle_keys(plan: RenderPlan, asked: Shot, given: Given) -> list[str]:
    """Refuse a flag that would do nothing, and return a remark on each key of the shot file that does."""
    remarks = []
    for key in sorted(given_options(asked) & plan.idle.keys()):
        if flag := _flag_for(key, given):
            raise BadInputError(f"{flag} has no effect {plan.idle[key]}; leave it out")
        remarks.append(f"the shot's {key} has no effect {plan.idle[key]}")
    return remarks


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
