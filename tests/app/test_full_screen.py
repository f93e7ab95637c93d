"""Windows itself is not here, so these tests stop at what the window is asked to do."""

from types import SimpleNamespace

from panda3d.core import WindowProperties

from kluster3d.app import full_screen


def test_on_windows_the_window_covers_its_own_monitor_and_returns_to_its_place(monkeypatch):
    monkeypatch.setattr(full_screen, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(full_screen, "_windows_monitor_of", lambda _: (-2560, 120, 0, 1560))
    now = WindowProperties(size=(900, 600), origin=(-2000, 300), fullscreen=False, undecorated=False)
    before = WindowProperties(now)
    window = SimpleNamespace(
        get_properties=lambda: WindowProperties(now), request_properties=now.add_properties
    )
    screen = full_screen.FullScreen(window)
    for _ in range(2):
        screen.switch(True)
        assert now == WindowProperties(
            size=(2560, 1440), origin=(-2560, 120), fullscreen=False, undecorated=True
        )
    screen.switch(False)
    assert now == before
