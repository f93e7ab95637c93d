"""Builds shader programs from the GLSL in shaders/."""

from functools import cache

from panda3d.core import Shader

from kluster3d.files.assets import asset_folder


def source(name: str, **switches: int) -> str:
    """One stage, whole: its version, its switches, its folder's lighting, and the file itself."""
    path = asset_folder("shaders") / name
    defines = [f"#define {key.upper()} {int(value)}" for key, value in switches.items()]
    texts = [part.read_text(encoding="utf-8") for part in (path.with_name("lighting.glsl"), path)]
    return "\n".join(["#version 150", *defines, *texts])


@cache
def program(vertex: str, fragment: str | None = None, **switches: int) -> Shader:
    stages = source(f"{vertex}.vert", **switches), source(f"{fragment or vertex}.frag", **switches)
    return Shader.make(Shader.SL_GLSL, *stages)
