from types import SimpleNamespace

import pytest
from desk import Desk

from kluster3d.app.routes import MenuRoute


@pytest.mark.parametrize("size", [(640, 30), (30, 400), (640, 0), (0, 0)], ids=str)
def test_no_size_of_the_window_ends_a_menu_or_a_game(size):
    desk = Desk((480, 270))
    game = desk.sit_down(game={})
    table = desk.screen
    # No X server gives a window a side of 0, as Windows does.
    desk.shell.output = SimpleNamespace(get_x_size=lambda: size[0], get_y_size=lambda: size[1])
    desk.wait()
    for page in MenuRoute:
        desk.open(page, 0.1)
        assert desk.lines, page
        desk.shell.router.return_to(table)
    desk.shell.output = desk.output
    desk.wait(1)
    desk.put(-80, 0)
    assert len(game.record.turns) == 1
