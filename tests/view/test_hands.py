"""What a hand does to the window's picture."""

from dataclasses import replace

import numpy as np
import pytest
from desk import Desk
from recordings import whole_game
from tables import stone

from kluster3d.app import routes
from kluster3d.view.marks import Mark, Sign

SIZE = 480, 270


def drawn(desk, picture):
    desk.shell.viewport.show(desk.screen.table_view()[0], picture)
    return np.asarray(desk.picture(), float)


def shares_seen(desk, picture):
    """Of each stone on the table, and of the landing spot: how much of it gets past the hands."""
    table = desk.screen.presenter.snapshot
    lying = {k: pose.position for k, pose in table.stones.items() if k != table.held}
    spots = [] if table.held is None else [(*table.stones[table.held].position[:2], 0.0)]
    if spots and table.stones[table.held].position[2] < 0.03:
        spots = []  # the stone itself covers it
    marks = [Mark(Sign.RING, spot[:2], 0.005, (1, 1, 1, 1), line=0.01) for spot in spots]
    full = replace(picture, marks=marks)
    bare = replace(picture, marks=(), stones={k: s for k, s in picture.stones.items() if k not in lying})
    seen, plain = (
        abs(drawn(desk, replace(full, hands=hands)) - drawn(desk, replace(bare, hands=hands)))
        for hands in (picture.hands, ())
    )
    pixels = np.round([desk.shell.viewport.camera.pixel_of(point) for point in [*lying.values(), *spots]])
    patches = [np.s_[y - 3 : y + 4, x - 3 : x + 4] for x, y in pixels.astype(int)]
    return [seen[patch].sum() / plain[patch].sum() for patch in patches if plain[patch].sum() > 1500]


def test_throughout_a_game_no_hand_hides_a_stone_on_the_table_or_the_landing_spot():
    desk, shares, unfaded = Desk(SIZE), [], []
    desk.open(routes.ReplayRoute(whole_game()), 0.1)
    while desk.screen.playing:
        desk.wait(0.3)
        desk.shell._painter.paint([], SIZE)
        picture = desk.screen.table_view()[1]
        if picture.hands:
            shares += (now := shares_seen(desk, picture))
            if min(now, default=1) < 0.75 and min(unfaded, default=1) > 0.1:
                unfaded += shares_seen(desk, replace(picture, in_sight=()))
    assert len(shares) > 100
    assert min(unfaded) < 0.1 < 0.35 < min(shares)


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_hand_shades_the_table_shows_in_a_stone_and_can_be_switched_off(quality):
    desk = Desk((960, 540), quality=quality)
    desk.sit_down(game={}, stones=[stone(0, 0)])
    desk.hold((-62, 0))
    picture = desk.screen.table_view()[1]
    change = drawn(desk, picture) - drawn(desk, replace(picture, hands=()))
    x, y = map(round, desk.shell.viewport.camera.pixel_of(picture.stones[0].pose.position))
    assert abs(change[y - 8 : y + 9, x - 12 : x + 13]).max() > 15
    shaded = (change < -6).all(axis=2) & (np.ptp(change, axis=2) < 14)
    assert shaded.mean() > 0.01
    desk.shell.change_settings(hands=False)
    desk.wait()
    assert desk.screen.table_view()[1].hands == ()
