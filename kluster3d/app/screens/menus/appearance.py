"""The settings for the hands, the room and the cord, with a hand at the table to show them."""

from functools import partial

from kluster3d.app.gui.canvas import LEFT
from kluster3d.app.gui.form import Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.screens.menus import background
from kluster3d.app.shell import Shell
from kluster3d.app.table.appearance import looks_of, seat_settings
from kluster3d.formats.scene import MOST_PLAYERS
from kluster3d.model.display import CORD_COLOUR
from kluster3d.phrases.names import room_names
from kluster3d.text import tr
from kluster3d.view.camera import Viewpoint

_VIEWPOINT = Viewpoint(-0.08, 0.17, 0.95, 0, 12)


class AppearanceScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._seat = 0

    def table_view(self) -> TableInView:
        settings = self.shell.settings
        self.shell.viewport.camera.goal = _VIEWPOINT
        look = looks_of(settings)[self._seat] if settings.hands else None
        return background.scenery(settings, "oak"), background.picture(look)

    def update(self, ui: Ui) -> None:
        settings = self.shell.settings
        change = self.shell.change_settings
        form = Form(ui, tr("Hands and room"), 440, LEFT)
        form.choice(tr("Room"), room_names(), settings.room, lambda room: change(room=room))
        colours = _cord_colours()
        colours.setdefault(settings.cord_colour, settings.cord_colour)
        form.choice(tr("Cord"), colours, settings.cord_colour, lambda colour: change(cord_colour=colour))
        form.switch(tr("Hands"), settings.hands, lambda hands: change(hands=hands))
        if settings.hands:
            seats = {seat: str(seat + 1) for seat in range(MOST_PLAYERS)}
            seat = seat_settings(settings)[self._seat]
            form.choice(tr("Seat"), seats, self._seat, partial(setattr, self, "_seat"))
            form.choice(tr("Skin tone"), _skin_tones(), seat.skin, partial(self._set, "skin"))
            form.choice(tr("Sleeve"), _sleeves(), seat.sleeve, partial(self._set, "sleeve"))
            sides = {"left": tr("Left hand"), "right": tr("Right hand")}
            form.choice(tr("Plays with"), sides, seat.hand, partial(self._set, "hand"))
        form.show(self.back_button(ui))

    def _set(self, key: str, value: str) -> None:
        seats = seat_settings(self.shell.settings)
        seats[self._seat] = seats[self._seat].with_values(**{key: value})
        self.shell.change_settings(seats=tuple(seats))


def _cord_colours() -> dict[str, str]:
    return {
        CORD_COLOUR: tr("Orange"),
        "#C8202B": tr("Red"),
        "#F2C518": tr("Yellow"),
        "#2E9A4E": tr("Green"),
        "#1F63C9": tr("Blue"),
        "#7E46B8": tr("Violet"),
        "#EEEBE4": tr("White"),
        "#222224": tr("Black"),
    }


def _skin_tones() -> dict[str, str]:
    return {
        "pale": tr("Pale"),
        "fair": tr("Fair"),
        "tan": tr("Tan"),
        "olive": tr("Olive"),
        "brown": tr("Brown"),
        "dark": tr("Dark"),
    }


def _sleeves() -> dict[str, str]:
    return {
        "seat": tr("The seat’s colour"),
        "navy": tr("Navy"),
        "forest": tr("Forest green"),
        "wine": tr("Wine red"),
        "mustard": tr("Mustard"),
        "violet": tr("Violet"),
        "charcoal": tr("Charcoal"),
        "cream": tr("Cream"),
    }
