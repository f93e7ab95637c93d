"""How screens let phones in: the code to scan, and who has arrived."""

from contextlib import suppress
from functools import lru_cache, partial

import numpy as np
from panda3d.core import Texture

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.corner import CORNER_BOTTOM
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.painter import Backdrop
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.routes import MenuRoute
from kluster3d.app.shell import Shell
from kluster3d.formats.party import KeptParty
from kluster3d.model.errors import KlusterError
from kluster3d.party.addresses import Address, home_addresses
from kluster3d.party.party import Party
from kluster3d.render.raster.textures import texture
from kluster3d.text import tr

_CARD = 210
_PADDING = 12
_PATIENCE_S = 25


def invite(shell: Shell, kept: KeptParty | None = None) -> None:
    """Open the door to phones, or say why that cannot be done. `kept` are those to bring back."""
    try:
        addresses = home_addresses()
        if not addresses:
            raise KlusterError(tr("This computer is on no home network. Connect it to the phones’ Wi-Fi."))
        if kept and kept.host in (address.host for address in addresses):
            with suppress(KlusterError):  # Another program may have the port by now.
                shell.party = Party(Address(kept.host, kept.port), kept.guests)
        shell.party = shell.party or Party(addresses[0])
    except KlusterError as error:
        shell.notify(str(error), 15)


def invite_button(shell: Shell) -> Button:
    if shell.party:
        return Button(tr("Phones"), partial(shell.router.open, MenuRoute.PHONES))
    return Button(tr("Let phones in"), partial(invite, shell))


def person_or_phone(shell: Shell, name: str) -> str:
    return tr("Phone") if shell.party and shell.party.guest_named(name) else tr("Person")


class Arrivals:
    """Tells a set-up screen of each guest once."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.names: list[str] = []

    def newcomers(self) -> list[str]:
        party = self._shell.party
        known, self.names = self.names, [guest.name for guest in party.guests] if party else []
        return [name for name in self.names if name not in known]


def trouble_words(party: Party) -> str | None:
    if party.unreached_s < _PATIENCE_S:
        return None
    return tr(
        "No phone has got through. Check that it is on this computer’s Wi-Fi, and not a guest network."
        " Turn off any VPN, and let Kluster 3D through this computer’s firewall."
    )


def draw_invitation(ui: Ui, shell: Shell) -> None:
    """Draw the code at the right of the window, if phones may join and there is room."""
    party = shell.party
    if not party:
        return
    trouble = trouble_words(party)
    words = trouble or tr("Scan this with your phone’s camera.")
    inner = _CARD - 2 * _PADDING
    card = Rect(
        ui.width - _CARD - 14, CORNER_BOTTOM + 34, _CARD, _CARD + ui.paragraph_height(words, inner, 14) + 6
    )
    if any(panel.right > card.x and panel.bottom > card.y and panel.y < card.bottom for panel in ui.panels):
        return
    ui.panel(card)
    draw_code(ui, Rect(card.x + _PADDING, card.y + _PADDING, inner, inner), party.url)
    ui.paragraph(
        Rect(card.x + _PADDING, card.y + _CARD - 4, inner, 0),
        words,
        14,
        theme.CAUTION if trouble else theme.INK,
        MIDDLE,
    )


def draw_code(ui: Ui, square: Rect, url: str) -> None:
    picture = _code_of(url)
    # Each of its modules gets a whole number of pixels, so that a camera sees them all alike.
    side = max(1, int(square.width * ui.scale / picture.get_x_size())) * picture.get_x_size()
    left, top = (round((edge + square.width / 2) * ui.scale - side / 2) for edge in (square.x, square.y))
    ui.box(square, (1.0, 1.0, 1.0, 1.0), 6)
    ui.items.append(Backdrop((left, top, side, side), picture))


@lru_cache(maxsize=2)
def _code_of(url: str) -> Texture:
    import segno  # slow to import

    is_dark = np.array(list(segno.make_qr(url, error="l").matrix_iter(border=2)), bool)
    return texture(np.where(is_dark[::-1, :, None], 0, 255).repeat(4, axis=2).astype(np.uint8), smooth=False)
