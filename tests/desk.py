"""The whole interface on an offscreen buffer, with a clock that the test turns."""

from time import sleep

from local_engine import LocalEngine
from PIL import Image
from tables import played

from kluster3d.app import routes
from kluster3d.app.gui.painter import Line
from kluster3d.app.input.state import LEFT_BUTTON, Change, Moved, Typed
from kluster3d.app.screen_factory import screen_for
from kluster3d.app.screens.loading import LoadingScreen
from kluster3d.app.shell import Shell
from kluster3d.engine.client import EngineClient, engine_process
from kluster3d.model.display import Display
from kluster3d.model.geometry import MM
from kluster3d.render.raster.graphics import open_buffer

FRAME_S = 1 / 30

_buffers = {}


def buffer_of(size):
    if size not in _buffers:
        _buffers[size] = open_buffer(size)
    _buffers[size].set_active(True)
    return _buffers[size]


def empty_buffers():
    for output in _buffers.values():
        output.remove_all_display_regions()
        output.set_active(False)
        for other in list(output.engine.windows):
            if other != output and other.get_host() == output:
                output.engine.remove_window(other)


def picture_of(output):
    for other in output.engine.windows:
        other.set_active(other == output or other.get_host() == output)
    output.engine.render_frame()
    shot = output.get_screenshot()
    size = shot.get_x_size(), shot.get_y_size()
    return Image.frombytes("RGB", size, bytes(shot.get_ram_image_as("RGB"))).transpose(Image.FLIP_TOP_BOTTOM)


class Desk:
    def __init__(self, size=(1280, 720), language=None, quality="low"):
        self.output = buffer_of(size)
        self.output.remove_all_display_regions()
        self.clock_s = 0.0
        self.shell = Shell(
            self.output, Display(size, quality, language), EngineClient(self._connect), screen_for
        )
        self.open(routes.MenuRoute.MAIN_MENU, 0.1)

    def _connect(self):
        self.engine = LocalEngine(lambda: self.clock_s)
        return self.engine

    @property
    def screen(self):
        return self.shell.router.top

    @property
    def game(self):
        """The simulation itself, which the window never sees."""
        return self.engine.session.simulation

    @property
    def lines(self):
        return [item for item in self.shell.ui.items if isinstance(item, Line)]

    @property
    def words(self):
        return " ".join(line.text for line in self.lines)

    def frame(self, seconds=FRAME_S):
        self.clock_s += seconds
        return self.shell.frame(seconds)

    def wait(self, seconds=0.1):
        frames = round(seconds / FRAME_S)
        while self.screen and (frames > 0 or self.shell.input.waiting):
            if isinstance(self.screen, LoadingScreen):
                frames = max(frames, 5)
                sleep(0.02)
            else:
                frames -= 1
            self.frame()
            frames = max(frames, isinstance(self.screen, LoadingScreen))

    def open(self, route, seconds=1.0):
        self.shell.router.open(route)
        self.wait(seconds)

    def until(self, condition):
        """For answers that are worked out in the background."""
        for _ in range(1200):
            if condition():
                return
            sleep(0.05)
            self.wait(FRAME_S)
        raise AssertionError(f"it never got there: {self.words}")

    def send(self, *input_events):
        self.shell.input.waiting.extend(input_events)
        self.wait()

    def press(self, *controls):
        for control in controls:
            self.send(Change(control, 1), Change(control, 0))

    def type(self, text):
        self.send(*map(Typed, text))

    def click_at(self, pixel):
        self.send(Change(LEFT_BUTTON, 1, pixel), Change(LEFT_BUTTON, 0, pixel))

    def click(self, label, which=0):
        left, top, width, height = [line.pixels for line in self.lines if line.text == label][which]
        self.click_at((left + width / 2, top + height / 2))

    def pixel(self, x_mm, y_mm):
        return self.shell.viewport.camera.pixel_of((x_mm * MM, y_mm * MM, 0))

    def put(self, x_mm, y_mm):
        self.click_at(self.pixel(x_mm, y_mm))
        self.wait(1.5)

    def hold(self, *path_mm, seconds=0.8):
        """Press at the first point and go through the others, without letting go."""
        self.send(Change(LEFT_BUTTON, 1, self.pixel(*path_mm[0])))
        for point in path_mm:
            self.send(Moved(self.pixel(*point)))
            self.wait(seconds)

    def let_go(self, seconds=1.0):
        self.send(Change(LEFT_BUTTON, 0, self.shell.input.pointer))
        self.wait(seconds)

    def sit_down(self, save_as=None, **scene):
        self.open(routes.GameRoute(played(**scene).record, save_as))
        return self.game

    def picture(self):
        return picture_of(self.output)


class RealTimeDesk(Desk):
    """With the engine in a process of its own, and so on the real clock."""

    def _connect(self):
        return engine_process()

    def frame(self, seconds=FRAME_S):
        sleep(seconds)
        return super().frame(seconds)
