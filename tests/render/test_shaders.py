import re
import subprocess
from itertools import product

import pytest

from kluster3d.render.raster.shaders import source
from kluster3d.runtime.assets import asset_folder

FOLDER = asset_folder("shaders")


@pytest.mark.parametrize(
    "path", sorted([*FOLDER.glob("*.vert"), *FOLDER.glob("*.frag")]), ids=lambda p: p.name
)
def test_every_shader_is_valid_glsl_150_at_every_tier_with_each_switch(path, tmp_path):
    named = set(re.findall(r"[A-Z_]{4,}", " ".join(re.findall(r"#(?:el)?if .*", source(path.name)))))
    flags = sorted(name.lower() for name in named - {"TIER", "STUDIO", "KIND"})
    choices = [{}, dict.fromkeys(flags, 1), *({flag: 1} for flag in flags)]
    files = []
    for tier, kind, switches in product(range(4), range(4 if "KIND" in named else 1), choices):
        text = source(path.name, tier=tier, kind=kind, **switches)
        assert text.startswith("#version 150")
        files.append(tmp_path / f"tier-{tier}-kind-{kind}-choice-{choices.index(switches)}{path.suffix}")
        files[-1].write_text(text, "utf-8")
    # The validator compiles each file by itself, and takes far longer to start than to compile one.
    done = subprocess.run(["glslangValidator", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
