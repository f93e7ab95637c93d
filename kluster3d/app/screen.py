"""What every screen is."""

from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Focus, Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.router import TableInView
from kluster3d.app.shell import Shell
from kluster3d.party.party import Showing
from kluster3d.text import tr


class Screen:
    """Only the top screen of the stack is updated."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.focus = Focus()

    @property
    def is_on_top(self) -> bool:
        return self.shell.router.top is self

    def appear(self) -> None:
        """It has come to the top."""

    def leave(self) -> None:
        """It has been closed."""

    def update(self, ui: Ui) -> None:
        raise NotImplementedError

    def table_view(self) -> TableInView | None:
        """What stands behind the interface. None leaves it to the screen below."""
        return None

    def for_phones(self) -> Showing | None:
        """What the phones show. None leaves that to the screen below."""
        return None

    def close(self) -> None:
        self.shell.router.close(self)

    def back_button(self, ui: Ui) -> Button:
        """Escape, or the gamepad's B, does the same."""
        if ui.input.did(Menu.BACK):
            self.close()
        return Button(tr("Back"), self.close)
