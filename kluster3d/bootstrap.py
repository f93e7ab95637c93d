"""Installs Kluster 3D into the checkout's own .venv, and then plays or tests it.

    python3 kluster3d/bootstrap.py [ARGUMENTS]    runs `kluster3d ARGUMENTS`
    python3 kluster3d/bootstrap.py test [PYTEST ARGUMENTS]

It needs only the standard library and pip, and leaves the system's Python alone.
"""

import ctypes.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / "python"
DEBIAN_PACKAGES = ["libgl1", "libegl1", "libegl-mesa0", "libgl1-mesa-dri", "xvfb", "xdotool", "glslang-tools"]
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit("Kluster 3D needs Python 3.11, 3.12 or 3.13; run this with one of those.")
    if arguments[:1] != ["test"]:
        install(
            ".[dev]" if (PROGRAMS / "pytest").exists() else ".[bench,photo]" if "bench" in arguments else "."
        )
        return subprocess.call([PYTHON, "-m", "kluster3d", *arguments])
    install_system_packages()
    install(".[dev]")
    commands = [*CHECKS, ["pytest", "--numprocesses=2", *arguments[1:]]]
    return max(abs(subprocess.call([PROGRAMS / name, *words], cwd=ROOT)) for name, *words in commands)


def install(target: str) -> None:
    constraints, stamp = ROOT / ".ci" / "constraints.txt", ENVIRONMENT / "installed.txt"
    wanted = "\n".join(
        [target, str(ROOT), *(file.read_text("utf-8") for file in (ROOT / "pyproject.toml", constraints))]
    )
    if stamp.is_file() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Installing into {ENVIRONMENT}; this takes a minute or two.", file=sys.stderr)
    # With no pip of its own, which Debian leaves out.
    venv.create(ENVIRONMENT, symlinks=sys.platform != "win32")
    command = [
        *pip(),
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-c",
        str(constraints),
        "-e",
        target,
    ]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; pip gives the cause above.")
    stamp.write_text(wanted, "utf-8")


def pip() -> list[str]:
    """The environment's own if Python can supply one, or else this Python's, pointed at it."""
    if subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0:
        return [str(PYTHON), "-m", "pip"]
    return [sys.executable, "-m", "pip", "--python", str(PYTHON)]


def install_system_packages() -> None:
    """OpenGL, an X server and xdotool for the window tests, and the shaders' validator."""
    present = [
        *map(shutil.which, ("Xvfb", "xdotool", "glslangValidator")),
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
