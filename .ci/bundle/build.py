"""Builds a folder that a player unpacks and double-clicks: python3 .ci/bundle/build.py linux|windows

Run it on x86-64 Linux, with micromamba on the PATH. The folder holds a whole Python from conda-forge and
the ordinary wheels, so the program runs there just as it does in a checkout.
"""

import json
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import embedded

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TOOLS = ROOT / "build" / "tools"
PYTHON = "3.11"
SYSTEMS = {  # conda's platform, uv's, where packages go, and the archive's kind
    "linux": ("linux-64", "x86_64-manylinux_2_28", f"lib/python{PYTHON}/site-packages", "gztar"),
    "windows": ("win-64", "x86_64-pc-windows-msvc", "Lib/site-packages", "zip"),
}
UNUSED_IN_RUNTIME = [
    *(
        "conda-meta",
        "include",
        "share",
        "man",
        "libs",
        "Tools",
        "Scripts",
        "compiler_compat",
        "x86_64-conda*",
    ),
    *(
        "lib/*.a",
        "lib/tcl*",
        "lib/tk*",
        "lib/libtcl*",
        "lib/libtk*",
        "lib/libicu*",
        "lib/lib?san*",
        "lib/pkgconfig",
        "lib/libpython*",
        "lib/tdbc*",
        "lib/sqlite3*",
        "lib/thread*",
    ),
    *(
        "Library/include",
        "Library/lib",
        "Library/bin/tcl*",
        "Library/bin/tk*",
        "Library/bin/icu*",
        "**/*.pdb",
    ),
    *("**/ensurepip", "**/idlelib", "**/tkinter", "**/lib2to3", "**/site-packages/*"),
]
# Type stubs stay, since scikit-image imports its parts by them.
UNUSED_IN_PACKAGES = [
    *(
        "bin",
        "pybullet_data",
        "pybullet_envs",
        "pybullet_examples",
        "pybullet_robots",
        "deploy_libs",
        "eglRenderer*",
        "pandac",
    ),
    *("panda3d_tools", "panda3d/models", "**/tests"),
    # Parts of Panda3D that the game never loads, and that hold other makers' code under terms of its own.
    *("panda3d/*assimp*", "panda3d/*ptloader*", "panda3d/*fmod*", "panda3d/*[dD]3[dD]*9*", "panda3d/*dx9*"),
    *("panda3d/*p3ffmpeg*", "panda3d/av*.dll", "panda3d/sw*.dll", "panda3d/*tinydisplay*"),
    *("panda3d/*bullet*", "panda3d/ode.*", "panda3d/*pandaode*", "panda3d/*vision*", "panda3d/*vrpn*"),
]


def folder_of(system: str) -> Path:
    return ROOT / "build" / system / "Kluster 3D"


def tool(name: str, *words: object) -> None:
    if not (TOOLS / "ready").exists():
        venv.create(TOOLS, with_pip=True)
        subprocess.run([TOOLS / "bin/python", "-m", "pip", "install", "--quiet", "uv", "ziglang"], check=True)
        (TOOLS / "ready").touch()
    subprocess.run([TOOLS / "bin/python", "-m", name, *map(str, words)], check=True, cwd=ROOT)


def install(system: str, target: Path, *wanted: object) -> None:
    """That system's wheels."""
    platform = "--python-platform", SYSTEMS[system][1], "--python-version", PYTHON
    places = "--target", target, "--constraints", HERE.parent / "constraints.txt", "--link-mode", "copy"
    tool("uv", "pip", "install", "--quiet", "--reinstall-package", "kluster3d", *platform, *places, *wanted)


def build(system: str) -> Path:
    conda_platform, _, packages, kind = SYSTEMS[system]
    folder = folder_of(system)
    runtime, licences = folder / "runtime", folder / "licences"
    shutil.rmtree(folder.parent, ignore_errors=True)
    make_conda_environment(runtime, conda_platform, f"python={PYTHON}")
    copy_conda_licences(runtime, licences)
    # Built on Linux, it also gets a lib, which Windows would take for Lib.
    remove(runtime, UNUSED_IN_RUNTIME + ["lib", "bin", "etc"] * (system == "windows"))
    install(system, runtime / packages, ROOT)
    for info in (runtime / packages).glob("*.dist-info"):
        texts = [
            path
            for path in info.rglob("*")
            if any(word in str(path.relative_to(info)).upper() for word in ("LICEN", "COPYING"))
        ]
        copy_all(texts or [info / "METADATA"], licences / info.name.partition("-")[0])
    remove(runtime / packages, UNUSED_IN_PACKAGES)
    add_embedded_licences(runtime / packages, licences)
    for path in (runtime / packages).glob("babel/locale-data/*.dat"):
        if path.stem not in ("root", "en", "da", "fr", "nl"):
            path.unlink()
    if system == "linux":  # these are mostly debug symbols
        built = [
            path
            for name in ("pybullet", "av/**/", "fontTools/**/")
            for path in (runtime / packages).glob(f"{name}*.so")
        ]
        subprocess.run(
            [
                "strip",
                "--strip-debug",
                *built,
                runtime / "bin" / f"python{PYTHON}",
            ],
            check=True,
        )
    add_launchers(system, folder)
    copy_all(ROOT.glob("docs/*.md"), folder / "docs")
    shutil.copy(HERE / "read-me.txt", folder / "Read me.txt")
    return Path(
        shutil.make_archive(str(ROOT / "dist" / f"kluster3d-{system}"), kind, folder.parent, folder.name)
    )


def make_conda_environment(prefix: Path, platform: str, *wanted: str) -> None:
    source = "--override-channels", "--channel", "conda-forge", "--platform", platform
    command = "micromamba", "create", "--quiet", "--yes", "--always-copy", "--prefix", prefix
    subprocess.run([*command, *source, *wanted], check=True)


def copy_conda_licences(prefix: Path, licences: Path) -> None:
    for record in (json.loads(path.read_text("utf-8")) for path in prefix.glob("conda-meta/*.json")):
        copy_all(Path(record["extracted_package_dir"]).glob("info/licenses/**/*"), licences / record["name"])


def add_embedded_licences(packages: Path, licences: Path) -> None:
    """Add the licences that the wheels leave out. A library with no licence stops the build."""
    if unknown := embedded.unlisted(packages.rglob("*")):
        sys.exit(f"Add these to embedded.toml, or leave them out of the bundle: {', '.join(unknown)}")
    with TemporaryDirectory() as folder:
        prefix = Path(folder, "libraries")
        make_conda_environment(prefix, "linux-64", "--no-deps", *embedded.conda_packages())
        copy_conda_licences(prefix, licences)
    shutil.copytree(HERE / "licences", licences, dirs_exist_ok=True)
    (licences / "Embedded libraries.txt").write_text(embedded.index(licences, packages), "utf-8")


def add_launchers(system: str, folder: Path) -> None:
    compiler, icon = ("cc", "-Os", "-s", HERE / "launcher.c"), ROOT / "kluster3d" / "app" / "icon"
    if system == "linux":
        tool("ziglang", *compiler, "-target", "x86_64-linux-gnu.2.17", "-o", folder / "Kluster 3D")
        shutil.copy(folder / "Kluster 3D", folder / "kluster3d")
        shutil.copy(icon.with_suffix(".png"), folder)
        return
    script, resources = folder.parent / "icon.rc", folder.parent / "icon.res"
    shutil.copy(icon.with_suffix(".ico"), folder.parent)
    script.write_text('1 ICON "icon.ico"\n', "utf-8")
    tool("ziglang", "rc", "/:auto-includes", "none", "--", script, resources)
    for name, windowed in (("Kluster 3D", 1), ("kluster3d", 0)):
        kind = (
            f"-DWINDOWED={windowed}",
            f"-Wl,--subsystem,{'windows' if windowed else 'console'}",
            "-municode",
        )
        tool(
            "ziglang",
            *compiler,
            resources,
            *kind,
            "-lshlwapi",
            "-target",
            "x86_64-windows-gnu",
            "-o",
            folder / f"{name}.exe",
        )


def copy_all(paths: Iterable[Path], folder: Path) -> None:
    for path in filter(Path.is_file, paths):
        folder.mkdir(parents=True, exist_ok=True)
        twin = folder / path.name
        shutil.copyfile(path, twin.with_name(f"{path.parent.name}-{path.name}") if twin.exists() else twin)


def remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SYSTEMS or not shutil.which("micromamba"):
        sys.exit(__doc__)
    archive = build(sys.argv[1])
    print(f"Wrote {archive}: {archive.stat().st_size / 1e6:.0f} MB")
