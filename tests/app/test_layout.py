from itertools import combinations

import pytest
from desk import Desk
from tables import slow
from tour import every_screen

from kluster3d.app.gui.painter import RoundedRect
from kluster3d.app.screen import Screen


def overlap(a, b):
    return all(
        min(a[k] + a[k + 2], b[k] + b[k + 2]) - max(a[k], b[k]) > 0.3 * min(a[3], b[3]) for k in (0, 1)
    )


def faults_in_view(desk):
    items, (width, height) = desk.shell.ui.items, desk.shell.viewport.camera.size
    for line in desk.lines:
        left, top, wide, high = line.pixels
        if left < 0 or top < 0 or left + wide > width or top + high > height:
            yield f"outside the window: {line.text}"
        if line.text.endswith("…") and not any(
            word in line.text for word in ("ompil", "physi", "fysik", "lamp")
        ):
            yield f"cut short: {line.text}"
    for first, second in combinations(desk.lines, 2):
        between = items[items.index(first) : items.index(second)]
        hidden = any(
            isinstance(box, RoundedRect) and box.fill[3] > 0.9 and overlap(box.pixels, first.pixels)
            for box in between
        )
        if overlap(first.pixels, second.pixels) and not hidden:
            yield f"overlap: {first.text} / {second.text}"


def covered_stones(desk, with_stacks):
    """Those that lie on the table or in a stack, and whose middle is under something drawn."""
    view, camera = desk.screen.table_view(), desk.shell.viewport.camera
    boxes = [
        item.pixels for item in desk.shell.ui.items if isinstance(item, RoundedRect) and item.fill[3] > 0.3
    ]
    for stone, style in view[1].stones.items() if view else ():
        x, y = camera.pixel_of(style.pose.position)
        counts = style.pose.position[2] < 0.03 and (with_stacks or stone in desk.game.world.placed)
        if counts and any(0 < x - left < wide and 0 < y - top < high for left, top, wide, high in boxes):
            yield f"stone {stone} is covered"


def kinds_of(screen):
    for kind in screen.__subclasses__():
        yield kind
        yield from kinds_of(kind)


@pytest.mark.parametrize(
    ("language", "size"),
    [
        ("fr", (1280, 720)),  # these two have the longest words
        ("nl", (800, 600)),
        ("en", (1280, 720)),
        *(slow(language, (1280, 720)) for language in ("da", "nl")),
        slow("fr", (600, 900)),
    ],
)
def test_no_screen_has_clipped_or_overlapping_text_or_covers_a_stone(language, size):
    desk = Desk(size, language)
    faults = []
    seen = set()
    for name in every_screen(desk):
        seen |= set(type(desk.screen).__mro__)
        faults += [(name, fault) for fault in faults_in_view(desk)]
        # A review is a close-up, and in a small window a menu is wider than the room beside it.
        if name != "review" and (
            size == (1280, 720) or name in ("play", "leaning", "slow-motion", "kluster", "out")
        ):
            faults += [(name, fault) for fault in covered_stones(desk, with_stacks=name != "leaning")]
    assert faults == []
    assert set(kinds_of(Screen)) - seen == set()


def test_at_the_largest_interface_scale_the_keys_reach_every_setting():
    desk = Desk((800, 600))
    desk.shell.change_settings(interface_scale=1.5)
    desk.click("Settings")
    assert "Klusters in slow motion" not in desk.words
    desk.press(*["arrow_down"] * 9, "arrow_right")
    assert "Klusters in slow motion" in desk.words
    assert not desk.shell.settings.kluster_replay
    assert list(faults_in_view(desk)) == []
