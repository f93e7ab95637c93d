import json

import pytest

from kluster3d.diagnostics import doctor


@pytest.fixture
def only(monkeypatch):
    return lambda *names: monkeypatch.setattr(doctor, "CHECKS", names)


def test_a_sound_install_with_no_display_has_no_fault(run):
    status, out, err = run("doctor --json")
    states = {name: check["state"] for name, check in json.loads(out)["checks"].items()}
    assert (status, err, states.pop("window"), states.pop("sound") != "fault") == (0, "", "note", True)
    assert set(states.values()) == {"ok"}


@pytest.mark.parametrize(
    ("check", "variable", "cure"),
    [
        ("folders", "KLUSTER3D_HOME", "Set KLUSTER3D_HOME"),
        ("rendering", "__EGL_VENDOR_LIBRARY_FILENAMES", "driver"),
    ],
)
def test_a_fault_is_told_with_its_cure(run, only, monkeypatch, check, variable, cure):
    only(check)
    monkeypatch.setenv(variable, __file__)
    status, out, _ = run("doctor")
    assert (status, "fault" in out, cure in out) == (1, True, True)


def test_a_broken_library_is_named(run, only, monkeypatch, tmp_path):
    only("physics")
    (tmp_path / "pybullet.py").write_text("raise ImportError('pybullet is broken')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "pybullet is broken" in run("doctor")[1]
