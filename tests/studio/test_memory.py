"""The largest renders stay within 2 GB, and what a film does to save memory spoils nothing after it."""

import subprocess
import sys
from time import sleep

import pytest
from xdriver import megabytes

from kluster3d.look.table.surfaces import top_material
from kluster3d.render.raster.material_maps import material_maps

MOST_MB = 2000


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        "-o a.png --size 8192x8192 --depth 16 --transparent --samples 2",
        "-o a.mp4 --story chain-reaction",
    ],
)
def test_a_large_render_takes_under_2_gb(flags, tmp_path, figure):
    command = [sys.executable, "-m", "kluster3d", "render", *flags.split()]
    peak_mb = 0
    with subprocess.Popen(command, cwd=tmp_path) as program:
        while program.poll() is None:
            peak_mb = max(peak_mb, megabytes(program.pid))
            sleep(0.05)
    figure(f"{flags}: {peak_mb:.0f} MB")
    assert program.returncode == 0
    assert peak_mb < MOST_MB


def test_after_a_film_another_window_still_gets_whole_textures(run):
    assert run("render -o a.mp4 --size 160x90 --samples 1 --seconds 1 --fps 2")[::2] == (0, "")
    assert material_maps(top_material("oak", True))["colour_map"].has_ram_image()
