"""Sound follows the user's devices, on a real PulseAudio server of the test's own."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from desk import Desk
from listening import captured, close_speaker

from kluster3d.app.audio.speaker import default_speaker
from kluster3d.sound.voices import RATE

pytestmark = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")

SPAN = RATE // 10  # samples


class SoundServer:
    def __init__(self, folder):
        self.address = f"unix:{folder / 'socket'}"
        self._folder = folder
        self._modules = {}
        self._processes = []
        protocol = f"module-native-protocol-unix socket={folder / 'socket'} auth-anonymous=1"
        modules = "--load=module-always-sink", f"--load={protocol}"  # a desktop's server has both
        self._start("pulseaudio", "-n", "--exit-idle-time=60", "--use-pid-file=no", *modules)

    @property
    def is_ready(self):
        return (self._folder / "socket").exists()

    def plug_in(self, device):
        """Adds a device that plays into a file of its name."""
        pipe = self._folder / f"{device}.pipe"
        settings = (
            f"sink_name={device} file={pipe} format=float32ne rate={RATE} use_system_clock_for_timing=1"
        )
        self._modules[device] = self.control("load-module", "module-pipe-sink", settings)
        with (self._folder / device).open("wb") as capture:
            self._start("cat", pipe, stdout=capture)

    def unplug(self, device):
        self.control("unload-module", self._modules[device])

    def is_sounding(self, device):
        return captured(self._folder / device)[:, -SPAN:].any()

    def control(self, *words):
        return subprocess.check_output(["pactl", *words], env=self._environment, text=True).strip()

    def stop(self):
        for process in reversed(self._processes):
            process.kill()
            process.wait()

    @property
    def _environment(self):
        own = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        return {"PATH": os.environ["PATH"], "PULSE_SERVER": self.address, **own}

    def _start(self, *command, stdout=None):
        process = subprocess.Popen(command, env=self._environment, stdout=stdout, stderr=subprocess.DEVNULL)
        self._processes.append(process)


@pytest.fixture
def server(monkeypatch):
    close_speaker()
    with TemporaryDirectory() as folder:  # the path of a socket must be short
        server = SoundServer(Path(folder))
        monkeypatch.setenv("SDL_AUDIODRIVER", "pulseaudio")
        monkeypatch.setenv("PULSE_SERVER", server.address)
        monkeypatch.setenv("PULSE_COOKIE", str(Path(folder, "cookie")))
        yield server
        close_speaker()
        server.stop()


def test_a_server_with_no_output_at_all_leaves_the_game_silent_and_running(server):
    desk = Desk()
    desk.until(lambda: server.is_ready)
    server.control("unload-module", "module-always-sink")
    server.control("unload-module", "module-null-sink")
    assert server.control("list", "short", "sinks") == ""
    game = desk.sit_down(game={})
    desk.put(0, 0)
    assert len(game.turns) == 1
    assert not default_speaker().is_playing


def test_sound_begins_when_a_device_is_plugged_in_and_follows_the_users_choice(server):
    desk = Desk()
    desk.until(lambda: server.is_ready)
    desk.sit_down(game={})
    assert default_speaker().driver == "pulseaudio"

    server.plug_in("speakers")
    desk.until(lambda: server.is_sounding("speakers"))

    server.plug_in("headphones")
    server.control("set-default-sink", "headphones")
    desk.until(lambda: server.is_sounding("headphones") and not server.is_sounding("speakers"))

    server.unplug("headphones")
    desk.until(lambda: server.is_sounding("speakers"))

    server.unplug("speakers")
    desk.wait()
    server.plug_in("monitor")
    desk.until(lambda: server.is_sounding("monitor"))
