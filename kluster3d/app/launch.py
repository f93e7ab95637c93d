"""The way into the window."""

from contextlib import closing

from kluster3d.app import routes
from kluster3d.app.screen_factory import screen_for
from kluster3d.app.window import Window
from kluster3d.engine.client import EngineClient
from kluster3d.engine.intents import OwnPlayers
from kluster3d.engine.queries import WarmUp
from kluster3d.model.display import Display
from kluster3d.party.addresses import Address
from kluster3d.party.party import Party


def launch(
    display: Display,
    route: routes.Route | None = None,
    own: OwnPlayers | None = None,
    phones_at: Address | None = None,
) -> None:
    """Opens the main menu, and `route` over it."""
    with closing(EngineClient()) as engine:
        if not isinstance(route, routes.ReplayRoute):
            engine.ask(WarmUp())  # while the window opens, and the player is in the menus
        window = Window(display, engine, screen_for)
        window.shell.own_players = own or OwnPlayers()
        if phones_at:
            window.shell.party = Party(phones_at)
            print(window.shell.party.url, flush=True)
        for place in filter(None, (routes.MenuRoute.MAIN_MENU, route)):
            window.shell.router.open(place)
        window.run()
