"""The stack of open screens."""

from collections.abc import Callable
from typing import Protocol

from kluster3d.app.gui.widgets import Focus, Ui
from kluster3d.app.routes import Route
from kluster3d.look.description import Scenery
from kluster3d.party.party import Showing
from kluster3d.view.table import Picture

TableInView = tuple[Scenery, Picture]


class OpenScreen(Protocol):
    """What the router and the shell need of a `Screen`."""

    focus: Focus

    def appear(self) -> None: ...
    def leave(self) -> None: ...
    def update(self, ui: Ui) -> None: ...
    def table_view(self) -> TableInView | None: ...
    def for_phones(self) -> Showing | None: ...


class Router:
    def __init__(self, screen_for: Callable[[Route], OpenScreen]) -> None:
        self.screen_for = screen_for
        self.screens: list[OpenScreen] = []

    @property
    def top(self) -> OpenScreen | None:
        return self.screens[-1] if self.screens else None

    def open(self, route: Route) -> None:
        self.push(self.screen_for(route))

    def push(self, screen: OpenScreen) -> None:
        """For a screen's own forms, which no other screen opens."""
        self.screens.append(screen)

    def close(self, screen: OpenScreen) -> None:
        """And whatever lies over it."""
        if screen in self.screens:
            self._close_from(self.screens.index(screen))

    def return_to(self, screen: OpenScreen) -> None:
        self._close_from(self.screens.index(screen) + 1)

    def go_home(self) -> None:
        """The main menu is always at the bottom."""
        self._close_from(1)

    def quit(self) -> None:
        self._close_from(0)

    def _close_from(self, index: int) -> None:
        while len(self.screens) > index:
            self.screens.pop().leave()
