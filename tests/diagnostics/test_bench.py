"""`bench --beside`, with a stand-in for the script that does the timed work."""

import json

import pytest

from kluster3d.diagnostics import play_rows, release_rows

PROBE = """
import sys, kluster3d
for line in sys.stdin:
    print(getattr(kluster3d, "SECONDS", 0.5), flush=True)
"""
LAUNCH_PROBE = "import kluster3d; print(*getattr(kluster3d, 'WAITS', (1, 3)))"
PLAY_PROBE = """
import json, kluster3d
frames = dict.fromkeys(["carrying", "sliding", "orbiting", "leaning"], getattr(kluster3d, "SECONDS", 0.5))
print(json.dumps(frames | {"idle_percent": 4}))
"""


@pytest.fixture
def other_release(tmp_path, monkeypatch):
    monkeypatch.setattr(release_rows, "_PROBE", tmp_path / "probe.py")
    (tmp_path / "probe.py").write_text(PROBE)
    (tmp_path / "launch_probe.py").write_text(LAUNCH_PROBE)
    monkeypatch.setattr(play_rows, "_PROBE", tmp_path / "play_probe.py")
    (tmp_path / "play_probe.py").write_text(PLAY_PROBE)
    (tmp_path / "old" / "kluster3d").mkdir(parents=True)
    return tmp_path / "old" / "kluster3d" / "__init__.py"


def test_each_side_is_timed_in_its_own_release(run, other_release):
    other_release.write_text("SECONDS, WAITS = 1.25, (6, 4)")
    rows = json.loads(run("bench --beside old --json")[1])["rows"]
    assert [(row["value"], row["met"]) for row in rows] == [
        (2.5, False),
        (2.5, True),
        (2.5, False),
        (2.5, True),
        (0.75, False),
        (0.4, True),
        *[(0.4, True)] * 4,
        (4, True),
    ]


def test_a_release_that_does_not_run_is_named(run, other_release):
    other_release.write_text("raise SystemExit")
    status, _, errors = run("bench --beside old")
    assert status
    assert "the release in old could not be timed" in errors


def test_a_folder_with_no_release_is_refused(run):
    status, _, errors = run("bench --beside .")
    assert status
    assert "is no checkout of Kluster 3D" in errors
