import pytest

from kluster3d import bootstrap


@pytest.fixture
def pretend(monkeypatch):
    def be(system, build, machine):
        monkeypatch.setattr(bootstrap.sys, "platform", system)
        monkeypatch.setattr(bootstrap.sysconfig, "get_platform", lambda: build)
        monkeypatch.setattr(bootstrap.platform, "machine", lambda: machine)
        monkeypatch.setattr(bootstrap, "install", lambda target: bootstrap.sys.exit("installing"))

    return be


@pytest.mark.parametrize(
    ("system", "build", "machine", "message"),
    [
        ("darwin", "macosx-10.9-universal2", "x86_64", "Intel Python on macOS"),
        ("win32", "win-arm64", "ARM64", "Arm Python on Windows"),
        ("darwin", "macosx-10.9-universal2", "arm64", "installing"),
        ("win32", "win-amd64", "ARM64", "installing"),
    ],
)
def test_a_python_with_no_wheels_is_refused_before_any_install(pretend, system, build, machine, message):
    pretend(system, build, machine)
    with pytest.raises(SystemExit, match=message):
        bootstrap.main([])
