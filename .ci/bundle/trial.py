"""Unpacks a bundle and uses it as a player would.

    .venv/bin/python .ci/bundle/trial.py linux|windows

The Windows one runs under Wine, where it also runs the tests that need nothing of POSIX.
It needs the checkout's test environment, Xvfb and xdotool. Pictures are left in build/trial-SYSTEM.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep
from urllib.request import ProxyHandler, build_opener

import av
import numpy as np
from PIL import Image
from pypdf import PdfReader

from build import HERE, ROOT, install, tool
from kluster3d.files.recordings import read_recording

sys.path.append(str(ROOT / "tests"))
from painted_tables import painted
from scripted_phones import ScriptedPhone
from xdriver import Driver

PORTABLE_TESTS = [
    "api/test_game.py",
    "files/test_held_files.py",
    "files/test_meshes.py",
    "files/test_scenes.py",
    "files/test_settings.py",
    "formats/test_format_1.py",
    "formats/test_format_2.py",
    "game/test_rulings.py",
    "look/test_pouch.py",
    "phrases",
    "rules",
    "sound",
    "text",
]


class Trial:
    def __init__(self, system: str, display: str) -> None:
        self.folder, self._windows = ROOT / "build" / f"trial-{system}", system == "windows"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        shutil.unpack_archive(
            next((ROOT / "dist").glob(f"kluster3d-{system}.*")), self.folder / "Søren's games"
        )
        self._bundle = self.folder / "Søren's games" / "Kluster 3D"
        # With no Python on the path.
        self.environment = {
            "DISPLAY": display,
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
            "PATH": "/nowhere",
        }
        self.environment["KLUSTER3D_HOME"] = str(self.folder / "home")
        if self._windows:
            self._prepare_wine()

    def run(self, program: str, *words: object, **variables: str) -> None:
        """Through pipes, since Wine cannot redirect to a file."""
        print("$", program, *words, flush=True)
        with self._start(program, *words, **variables) as process:
            print(*process.communicate(""), sep="", flush=True)
        if process.returncode:
            sys.exit(f"That ended with status {process.returncode}.")

    @contextmanager
    def window(self, *words: object, picture: str) -> Iterator[Driver]:
        print("$ Kluster 3D", *words, flush=True)
        with self._start("Kluster 3D", *words, "--size", "1000x640", "--quality", "low") as process:
            driver = Driver(process, self.environment | {"PATH": os.environ["PATH"]})
            try:
                yield driver
                Image.fromarray(driver.screen().astype(np.uint8)).save(self.folder / picture)
                driver.close_window()
                assert process.wait(30) == 0, process.stderr.read()
            finally:
                process.kill()

    def run_tests(self) -> None:
        install("windows", tools := self.folder / "test-tools", "pytest", "hypothesis", "psutil")
        shutil.copytree(ROOT / "tests", self.folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", self.folder)
        tests = [f"tests/{name}" for name in PORTABLE_TESTS]
        self.run("runtime/python", "-m", "pytest", "-q", "--tb=short", *tests, PYTHONPATH=f"Z:{tools}")

    def _start(self, program: str, *words: object, **variables: str) -> subprocess.Popen:
        command = (
            [shutil.which("wine"), self._bundle / f"{program}.exe"]
            if self._windows
            else [self._bundle / program]
        )
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [*command, *map(str, words)],
            cwd=self.folder,
            env=self.environment | variables,
            text=True,
            errors="replace",
            **pipes,
        )

    def _prepare_wine(self) -> None:
        prefix = ROOT / "build" / "wine"
        overrides = "ucrtbase,msvcp140=n,b;winedbg.exe=;mscoree,mshtml="
        self.environment |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides}
        self.environment["PATH"] = os.environ[
            "PATH"
        ]  # Wine's own scripts need it, and Windows sees none of it
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            subprocess.run(["wine", "winecfg", "/v", "win10"], env=self.environment, check=True)
            tool(
                "ziglang",
                "cc",
                "-shared",
                "-target",
                "x86_64-windows-gnu",
                HERE / "random_bytes.c",
                "-ladvapi32",
                "-o",
                library,
            )


def cord_shows(driver: Driver) -> bool:
    red, green, blue = driver.screen().T
    is_lit = red.mean() > 50  # a progress bar is orange too
    return is_lit and ((red > 150) & (red > 1.7 * green) & (blue < 45)).sum() > 1000


def play(trial: Trial) -> None:
    """To the end, with the pointer."""
    game = trial.folder / "game.kluster"
    (trial.folder / "short.toml").write_text(
        "[game]\nplayers = ['Ada', 'bot:novice']\nhands = [[0, 1], [2, 3]]"
    )
    with trial.window("play", "short.toml", "--record", game.name, picture="play.png") as driver:
        driver.until(lambda: game.exists() and cord_shows(driver))
        for spot in [(500, 320), (420, 260), (590, 380), (430, 390), (580, 250)] * 8:
            if read_recording(game).end.tally.over:
                break
            sleep(3)
            driver.click_at(spot)
    record = read_recording(game)
    assert record.end.tally.over and {turn.player for turn in record.turns} == {0, 1}
    print(f"{len(record.turns)} turns; won by {record.end.tally.winners}")


def practise(trial: Trial) -> None:
    with trial.window("practice", "stand-up", picture="practice.png") as driver:
        driver.until(lambda: cord_shows(driver))
        sleep(3)
    trial.run("kluster3d", "practice", "stand-up", "--verify")


def let_a_phone_in(trial: Trial) -> None:
    with trial.window(
        "play", "short.toml", "--phones", "--listen", "127.0.0.1", picture="phones.png"
    ) as driver:
        url = driver.program.stdout.readline().strip()
        with build_opener(ProxyHandler({})).open(url) as page:
            assert b"<canvas" in page.read()
        phone = ScriptedPhone(url, ["da-DK"])
        driver.until(lambda: phone.state.get("seats") == ["Ada"])
        phone.socket.close()


def scan_and_print(trial: Trial) -> None:
    painted(25).save(trial.folder / "table.jpg")
    trial.run("kluster3d", "scan", "table.jpg", "-o", "table.toml")
    assert (trial.folder / "table.toml").read_text().count("[[stones]]") == 6
    trial.run("kluster3d", "practice", "table.toml", "--print", "table.pdf")
    assert "100 mm" in "".join(page.extract_text() for page in PdfReader(trial.folder / "table.pdf").pages)


def render(trial: Trial) -> None:
    shutil.copytree(ROOT / "docs/gallery/brand", trial.folder / "brand")
    trial.run(
        "kluster3d",
        "render",
        "--brand",
        "brand/brand.toml",
        "-o",
        "still.png",
        "--size",
        "640x360",
        "--samples",
        4,
    )
    assert np.asarray(Image.open(trial.folder / "still.png")).std() > 20
    trial.run(
        "kluster3d", "render", "--kluster", "-o", "film.mp4", "--size", "320x180", "--seconds", 1, "--fps", 8
    )
    with av.open(trial.folder / "film.mp4") as film:
        frames = np.array([frame.to_ndarray(format="gray") for frame in film.decode(video=0)], int)
    assert len(frames) == 8 and abs(frames[0] - frames[-1]).mean() > 2


if __name__ == "__main__":
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            trial = Trial(sys.argv[1], ":" + server.stdout.readline().strip())
            trial.run("kluster3d", "doctor")
            for step in (play, let_a_phone_in, practise, scan_and_print, render):
                step(trial)
            if sys.argv[1] == "windows":
                trial.run_tests()
        finally:
            server.terminate()
    print("All of it worked.")
