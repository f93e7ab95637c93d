"""The host's view of the phones: the code, who has joined, and the door."""

from contextlib import suppress
from functools import partial

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.invitation import draw_code, invite, trouble_words
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.files.parties import forget_guest
from kluster3d.model.errors import KlusterError
from kluster3d.party.addresses import Address, home_addresses
from kluster3d.party.party import Guest, Party
from kluster3d.text import tr

_CODE = 190


class PhonesScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._addresses: list[Address] = []
        with suppress(KlusterError):  # Opening the door tells of it.
            self._addresses = home_addresses()

    def update(self, ui: Ui) -> None:
        shell = self.shell
        party = shell.party
        form = Form(ui, tr("Phones"), 640)
        if not party:
            form.note(
                tr(
                    "Phones on this Wi-Fi can take seats, with no app. Nothing is open until you let them in."
                ),
                size=16,
            )
            form.show(Button(tr("Let phones in"), partial(invite, shell), True), self.back_button(ui))
            return
        form.rows.append(FormRow(partial(_draw_welcome, ui, party), _CODE, 0))
        hosts = {address.host: address.host for address in self._addresses}
        if len(hosts) > 1 and not party.guests:
            form.choice(tr("Network"), hosts, party.address.host, self._move_to)
        form.rows += [FormRow(partial(self._draw_guest, ui, party, guest)) for guest in party.guests]
        form.show(
            self.back_button(ui),
            Button(tr("New code"), party.change_secret),
            Button(tr("Shut phones out"), shell.end_party),
        )

    def _draw_guest(self, ui: Ui, party: Party, guest: Guest, rect: Rect) -> None:
        name, state, remove = rect.split(5, 3, 3)
        ui.text(name, guest.name, bold=True)
        if guest.is_here:
            ui.text(state, tr("Connected"), 15, theme.SAFE)
        else:
            ui.text(state, tr("Away"), 15, theme.CAUTION)
        if ui.button(remove, tr("Remove"), size=15):
            party.remove(guest)
            with self.shell.saving():
                forget_guest(guest.key)

    def _move_to(self, host: str) -> None:
        try:
            party = Party(Address(host))
        except KlusterError as error:
            self.shell.notify(str(error))
        else:
            self.shell.end_party()
            self.shell.party = party


def _draw_welcome(ui: Ui, party: Party, rect: Rect) -> None:
    draw_code(ui, rect._replace(width=_CODE), party.url)
    words = Rect(rect.x + _CODE + 20, rect.y, rect.width - _CODE - 20, 24)
    ui.text(words, tr("Scan this with your phone’s camera."), bold=True)
    ui.text(words._replace(y=words.bottom), party.url, 14, theme.FAINT)
    trouble = trouble_words(party)
    usual = tr("Anybody on this network who has the code can join. Removing somebody changes it.")
    ui.paragraph(
        words._replace(y=words.bottom + 34), trouble or usual, 15, theme.CAUTION if trouble else theme.FAINT
    )
