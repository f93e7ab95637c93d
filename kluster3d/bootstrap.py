"""Installs Kluster 3D into the checkout's own .venv, and then plays or tests it.

    python3 kluster3d/bootstrap.py [ARGUMENTS]    runs `kluster3d ARGUMENTS`
    python3 kluster3d/bootstrap.py test [--quick] [PYTEST ARGUMENTS]

`test` runs the checks and then the tests. With `--quick` it runs only the tests that tests/quick.txt lists.

It needs only the standard library and pip, and leaves the system's Python alone. If that Python is too new
for the physics engine, uv finds or fetches another.
"""

import ctypes.util
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / "python"
DEBIAN_PACKAGES = [
    "libgl1",
    "libegl1",
    "libegl-mesa0",
    "libgl1-mesa-dri",
    "xvfb",
    "xdotool",
    "glslang-tools",
    "chromium",
]
OLDEST = (3, 11)
NEWEST = (3, 13)  # pybullet has no wheels for a later one
PROGRESS = "Collecting", "Building", "Installing", "Successfully installed"  # of pip's many lines
WITHOUT_WHEELS = {
    "macos-x86_64": (
        "Kluster 3D cannot be installed with an Intel Python on macOS: Numba and pybullet have no wheels "
        "for it. On Apple silicon, run this with an arm64 Python."
    ),
    "win-arm64": (
        "Kluster 3D cannot be installed with an Arm Python on Windows: fast-simplification has no wheels "
        "for it. Install the x86-64 Python, which Windows can emulate, and run this with that."
    ),
}
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
QUICK_TESTS = "@tests/quick.txt"  # pytest reads its arguments from a file whose name follows an @


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST:
        sys.exit("Kluster 3D needs Python 3.11 or later; run this with one.")
    refuse_platform_without_wheels()
    if arguments[:1] != ["test"]:
        install(".[dev]" if program("pytest") else ".[bench,photo]" if "bench" in arguments else ".")
        return subprocess.call([PYTHON, "-m", "kluster3d", *arguments])
    install_system_packages()
    install(".[dev]")
    return check_and_test(arguments[1:])


def check_and_test(arguments: list[str]) -> int:
    """Run every check and the tests, even after one has failed, and return the worst status."""
    # Under PYTHONDONTWRITEBYTECODE, each of the tests' many processes would compile the source again.
    compiling = ["python", "-m", "compileall", "-q", "kluster3d"]
    chosen = [QUICK_TESTS if word == "--quick" else word for word in arguments]
    testing = ["pytest", "--numprocesses=2", "--dist=worksteal", *chosen]
    statuses = [
        subprocess.call([program(name) or name, *words], cwd=ROOT)
        for name, *words in (*CHECKS, compiling, testing)
    ]
    return max(map(abs, statuses))  # a status is negative after a signal


def refuse_platform_without_wheels() -> None:
    """Say so at once, since pip would spend minutes on a build that fails."""
    # A Mac's Python may be built for both processors, and on Windows the machine may be emulating this one.
    name = f"macos-{platform.machine()}" if sys.platform == "darwin" else sysconfig.get_platform()
    if name in WITHOUT_WHEELS:
        sys.exit(WITHOUT_WHEELS[name])


def program(name: str) -> str | None:
    return shutil.which(name, path=PROGRAMS)


def install(target: str) -> None:
    constraints = ROOT / ".ci" / "constraints.txt"
    stamp = ENVIRONMENT / "installed.txt"
    wanted = "\n".join(
        [target, str(ROOT), *(file.read_text("utf-8") for file in (ROOT / "pyproject.toml", constraints))]
    )
    if stamp.is_file() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Installing into {ENVIRONMENT}; this takes a minute or two.", file=sys.stderr)
    make_environment()
    command = [*pip(), "install", "--disable-pip-version-check", "-c", str(constraints), "-e", target]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, errors="replace"
    ) as installing:
        for line in installing.stdout or ():
            if line.startswith(PROGRESS):
                print(" ", line.partition(" (from")[0].strip()[:72], file=sys.stderr)
    if installing.returncode:
        sys.exit("The install failed; pip gives the cause above.")
    stamp.write_text(wanted, "utf-8")


def make_environment() -> None:
    """With no pip of its own, which Debian leaves out."""
    if program("python") and subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode == 0:
        return
    if sys.version_info[:2] <= NEWEST:
        venv.create(ENVIRONMENT, symlinks=sys.platform != "win32")
        return
    wanted = ">={}.{},<{}.{}".format(*OLDEST, NEWEST[0], NEWEST[1] + 1)
    print(f"The physics engine needs Python {wanted}; finding or fetching one.", file=sys.stderr)
    with TemporaryDirectory() as folder:
        venv.create(folder, symlinks=sys.platform != "win32")
        python = Path(folder, PROGRAMS.name, "python")
        steps = (
            [*pip(python), "install", "--quiet", "uv"],
            [str(python), "-m", "uv", "venv", "--clear", "--python", wanted, str(ENVIRONMENT)],
        )
        if any(subprocess.call(step, stdout=sys.stderr) for step in steps):
            sys.exit(
                "No such Python could be had; the cause is above. Install Python 3.13, and run this again."
            )


def pip(python: Path = PYTHON) -> list[str]:
    """The environment's own if Python can supply one, or else this Python's, pointed at it."""
    if subprocess.run([python, "-m", "ensurepip"], capture_output=True).returncode == 0:
        return [str(python), "-m", "pip"]
    return [sys.executable, "-m", "pip", "--python", str(python)]


def install_system_packages() -> None:
    """OpenGL, an X server and xdotool for the window tests, the shaders' validator, and a browser."""
    present = [
        *map(shutil.which, ("Xvfb", "xdotool", "glslangValidator", "chromium")),
        *map(ctypes.util.find_library, ("GL", "EGL", "EGL_mesa")),
    ]
    if sys.platform != "linux" or all(present):
        return
    root = [] if os.geteuid() == 0 else ["sudo"]
    if shutil.which("apt-get") and all(map(shutil.which, root)):
        apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet=2"]
        subprocess.call([*apt, "update"])
        if subprocess.call([*apt, "install", "--no-install-recommends", *DEBIAN_PACKAGES]) == 0:
            return
    sys.exit(
        f"The tests need these packages, or your distribution's like of them: {' '.join(DEBIAN_PACKAGES)}"
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
