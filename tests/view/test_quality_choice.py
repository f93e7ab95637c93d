import pytest
from desk import Desk

from kluster3d.app import shell
from kluster3d.view.automatic_quality import AutomaticQuality, fitting_quality

FAST_S = 1 / 60
SLOW_S = 1 / 15


@pytest.mark.parametrize(
    ("renderer", "quality"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "low"),
        ("zink (llvmpipe (LLVM 15.0.6, 256 bits))", "low"),
        ("D3D12 (Microsoft Basic Render Driver)", "low"),
        ("AMD Radeon(TM) Graphics", "medium"),
        ("AMD Radeon Graphics (renoir, LLVM 15.0.7, DRM 3.49, 6.1.0)", "medium"),
        ("AMD Radeon(TM) Vega 8 Graphics", "medium"),
        ("AMD Radeon(TM) RX Vega 11 Graphics", "medium"),
        ("AMD Radeon 780M", "medium"),
        ("AMD Radeon R5 Graphics", "medium"),
        ("Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "medium"),
        ("Intel(R) Arc(TM) Graphics", "medium"),
        ("GeForce GT 710/PCIe/SSE2", "medium"),
        ("A chip that nobody has heard of", "medium"),
        ("AMD Radeon RX 6700 XT (navi22, LLVM 15.0.7, DRM 3.49)", "high"),
        ("Radeon (TM) RX 480 Graphics", "high"),
        ("AMD Radeon Pro 5500M OpenGL Engine", "high"),
        ("NVIDIA GeForce RTX 3060/PCIe/SSE2", "high"),
        ("Intel(R) Arc(TM) A770 Graphics", "high"),
        ("Apple M2", "high"),
    ],
)
def test_only_a_chip_that_is_known_to_be_strong_starts_high(renderer, quality):
    assert fitting_quality(renderer) == quality


def after(automatic, frames_s):
    for frame_s in frames_s:
        automatic.follow(frame_s)
    return automatic.quality


def test_slow_frames_take_it_down_one_tier_at_a_time_and_fast_ones_never_up():
    automatic = AutomaticQuality("high")
    assert after(automatic, [FAST_S] * 5000 + [SLOW_S] * 45) == "medium"
    assert after(automatic, [SLOW_S] * 30) == "medium"
    assert after(automatic, [SLOW_S] * 500) == "low"
    assert after(automatic, [FAST_S] * 5000) == "low"


def test_frames_that_crawl_take_it_down_sooner():
    assert after(AutomaticQuality("high"), [0.5] * 13) == "medium"


@pytest.mark.parametrize(
    "frames_s",
    [
        pytest.param([1 / 30] * 600, id="a screen of 30 Hz"),
        pytest.param([FAST_S, 60.0, 1.0, 2.0, 0.5] + [FAST_S] * 300, id="loading"),
        pytest.param(([FAST_S] * 40 + [0.3]) * 60, id="a hitch every second"),
    ],
)
def test_what_is_not_slow_drawing_leaves_it_alone(frames_s):
    assert after(AutomaticQuality("high"), frames_s) == "high"


@pytest.mark.parametrize(("chosen", "drawn"), [("auto", "medium"), ("high", "high")])
def test_the_game_steps_down_only_from_a_quality_that_it_chose_itself(monkeypatch, chosen, drawn):
    monkeypatch.setattr(shell, "fitting_quality", lambda _: "high")
    desk = Desk((320, 240), quality=None)
    desk.shell.change_settings(quality=chosen)
    for _ in range(60):
        desk.shell.follow_drawing(SLOW_S)
    desk.shell.change_settings(mute=True)
    assert desk.shell.viewport.quality == drawn
