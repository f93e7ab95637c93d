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


def test_quick_runs_every_check_and_the_listed_tests_and_fails_if_one_check_does(monkeypatch):
    commands = []

    def call(command, cwd):
        commands.append(command)
        return 1 if command == ["mypy"] else 0

    monkeypatch.setattr(bootstrap, "program", lambda name: None)
    monkeypatch.setattr(bootstrap.subprocess, "call", call)
    assert bootstrap.check_and_test(["--quick", "-x"]) == 1
    assert commands[:4] == bootstrap.CHECKS
    assert (commands[-1][0], commands[-1][-2:]) == ("pytest", ["@tests/quick.txt", "-x"])


def test_the_quick_tests_exist_and_some_are_in_each_packages_folder():
    lines = (bootstrap.ROOT / "tests/quick.txt").read_text("utf-8").splitlines()
    for line in lines:
        path, _, name = line.partition("::")
        assert (bootstrap.ROOT / path).exists(), line
        if name:
            assert f"def {name}(" in (bootstrap.ROOT / path).read_text("utf-8"), line
    packages = {path.parent.name for path in bootstrap.ROOT.glob("kluster3d/*/__init__.py")}
    assert packages - {line.split("/")[1] for line in lines} == set()
