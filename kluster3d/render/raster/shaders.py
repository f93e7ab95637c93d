"""Builds shader programs from the GLSL in shaders/."""

import re
from functools import cache
from typing import NamedTuple

from panda3d.core import Shader

from kluster3d.look import hematite
from kluster3d.render import tone_curve
from kluster3d.runtime.assets import asset_folder

STUDIO = 3  # the tier above the window's three qualities

_SWITCHES = (
    "tier",
    "kind",
    "coloured",
    "relief",
    "two_sided",
    "mirrored",
    "shaded",
    "see_through",
    "headless",
)
_CONSTANTS = {
    "GAIN": tone_curve.GAIN,
    "KNEE": tone_curve.KNEE,
    "TOE": tone_curve.TOE,
    "WASH": tone_curve.WASH,
    "POLISHED": hematite.POLISHED,
    "SATIN": hematite.SATIN,
}


class _Program(NamedTuple):
    name: str
    tier: int
    shader: Shader


_programs: list[_Program] = []


def source(name: str, **switches: int) -> str:
    """Return the whole text of one stage. A switch that is not given is 0."""
    settings = dict.fromkeys(_SWITCHES, 0) | switches
    values = _CONSTANTS | {switch.upper(): int(setting) for switch, setting in settings.items()}
    defines = [f"#define {key} {value}" for key, value in values.items()]
    return "\n".join(["#version 150", *defines, _text(name)])


@cache
def program(vertex: str, fragment: str | None = None, **switches: int) -> Shader:
    """Return the program of two stages, which share a name unless `fragment` is given."""
    files = f"{vertex}.vert", f"{fragment or vertex}.frag"
    shader = Shader.make(Shader.SL_GLSL, source(files[0], **switches), source(files[1], **switches))
    _programs.append(_Program(" with ".join(files), switches.get("tier", 0), shader))
    return shader


def failed_programs(highest_tier: int) -> list[str]:
    """Return the names of the programs up to that tier that the driver could not compile or link."""
    return [made.name for made in _programs if made.tier <= highest_tier and made.shader.get_error_flag()]


@cache
def _text(name: str) -> str:
    text = (asset_folder("shaders") / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda found: _text(found[1]), text)
