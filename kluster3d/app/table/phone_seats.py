"""The phones at a game's table: their turns, calls and disputes, and what happens when one is lost."""

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.invitation import draw_invitation
from kluster3d.app.shell import Shell
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.table.phone_hand import PhoneHand
from kluster3d.app.table.phone_view import PhoneView
from kluster3d.files.parties import keep_party
from kluster3d.model.history import Phase
from kluster3d.party.messages import Dispute, MakeCall, TurnMessage
from kluster3d.party.party import Guest, News, Party, Showing
from kluster3d.practice.seats import is_a_person
from kluster3d.rules.rulings import possible_rulings
from kluster3d.text import tr

_LIFTING_S = 0.6  # for which the game goes on after a phone is lost, so that its stone comes up


class PhoneSeats:
    """Each frame, a screen calls `receive` and `draw`, and while a phone is to move, `control`."""

    def __init__(self, shell: Shell, table: LiveTable) -> None:
        game = table.record.setup.scene.game
        assert game
        self._shell = shell
        self._table = table
        self._game = game
        self._view = PhoneView(table, shell.viewport.camera)
        self._hand = PhoneHand(table.connection, table.placement)
        self._turn: tuple[int, int] | None = None  # as the engine knows it
        self._turn_number = 0  # as the phones know it
        self._turns_played = len(table.record.turns)
        self._is_played_here = False  # The host has taken over this turn.
        self._arrival: tuple[Guest, int] | None = None  # of the page that holds the stone
        self._away_s = 0.0
        self._disputed = 0  # the number of turns when one was last disputed
        self._kept_keys: list[str] | None = None
        self.is_disputed = False

    @property
    def mover(self) -> Guest | None:
        """Gives the guest whose phone has this turn."""
        party = self._shell.party
        frame = self._table.frame
        if not party or frame.seat is None or frame.phase is Phase.OVER or self._is_played_here:
            return None
        return party.guest_named(self._game.players[frame.seat])

    def receive(self) -> None:
        party = self._shell.party
        self.is_disputed = False
        if not party:
            return
        self._follow_turns(party)
        self._keep(party)
        mover = self.mover
        arrival = (mover, mover.arrivals) if mover and mover.is_here else None
        if self._arrival and arrival != self._arrival:
            self._hand.lift()
        self._arrival = arrival
        for guest, message in party.messages:
            if not isinstance(message, TurnMessage) or message.turn != self._turn_number:
                continue
            if isinstance(message, Dispute):
                self.is_disputed |= self._may_dispute(guest)
            elif isinstance(message, MakeCall):
                if self._may_call(guest):
                    party.calls.open[guest.name] = message.call
            elif guest is mover and arrival:
                self._hand.obey(message)
        if self.is_disputed:
            self._disputed = self._turns_played

    def control(self, ui: Ui) -> None:
        """While the mover's phone is away, time stands still, so that no timer runs out."""
        table = self._table
        mover = self.mover
        assert mover
        self._hand.follow(ui.input.elapsed_s)
        table.presenter.camera.steer(ui, False, ui.input.wheel)
        self._away_s = 0.0 if mover.is_here else self._away_s + ui.input.elapsed_s
        if self._away_s < _LIFTING_S or table.frame.phase is not Phase.PLAYING or table.frame.busy:
            table.connection.ask_for_frame()

    def draw(self, ui: Ui) -> None:
        party = self._shell.party
        if not party:
            return
        if not self._table.record.turns and len(party.guests) < len(self._people):
            draw_invitation(ui, self._shell)
        if mover := self.mover:
            self._draw_whose_turn(ui, mover)
        top = 106
        for call, words, tint in (("snap", tr("Snap!"), theme.ALARM), ("safe", tr("Safe"), theme.SAFE)):
            if names := [name for name, own in party.calls.open.items() if own == call]:
                line = f"{words}  {', '.join(names)}"
                card = Rect(14, top, min(ui.text_width(line, 14) + 24, 324), 26)
                ui.card(card, theme.GLASS, 13)
                ui.text(card.inset(10), line, 14, tint, MIDDLE)
                top += 30

    def lift(self) -> None:
        self._hand.lift()

    def showing(self, party: Party, interruption: str | None) -> Showing:
        """An `interruption` names the words that say why nobody can act."""

        def own(guest: Guest) -> News:
            news: dict[str, object] = {
                "seat": self._seat_of(guest),
                "mayCall": self._may_call(guest) and not interruption,
                "call": party.calls.open.get(guest.name),
                "points": party.calls.points[guest.name],
                "lastPoints": party.calls.last_points.get(guest.name),
                "mayDispute": self._may_dispute(guest) and not interruption,
            }
            if guest is self.mover and not interruption:
                news["hand"] = self._view.hand(self._hand.is_feeling)
            return news

        common = {"turn": self._turn_number, "interruption": interruption, **self._view.common(party)}
        return Showing(common, own, self._view.table(), self._people, self.mover)

    @property
    def _people(self) -> list[str]:
        return list(filter(is_a_person, self._game.players))

    def _seat_of(self, guest: Guest) -> int | None:
        names = [name.casefold() for name in self._game.players]
        return names.index(guest.name.casefold()) if guest.name.casefold() in names else None

    def _may_call(self, guest: Guest) -> bool:
        frame = self._table.frame
        is_open = frame.phase is Phase.PLAYING and not self._table.placement.landing
        return is_open and self._seat_of(guest) != frame.seat

    def _may_dispute(self, guest: Guest) -> bool:
        """A player may dispute a fault once, if there is another ruling to agree on."""
        turns = self._table.record.turns
        if self._seat_of(guest) is None or len(turns) in (0, self._disputed) or self._table.placement.landing:
            return False
        is_open = self._table.frame.phase is Phase.PLAYING and turns[-1].faults and turns[-1].ruling is None
        return bool(is_open) and len(possible_rulings(turns[-1], self._game)) > 1

    def _follow_turns(self, party: Party) -> None:
        table = self._table
        turn = table.frame.table_id, table.frame.turn_id
        if turn == self._turn:
            return
        turns = table.record.turns
        party.calls.settle(turns[-1] if len(turns) > self._turns_played else None)
        party.calls.begin_game(table.record.setup.identity)
        self._turn = turn
        self._turn_number = party.next_turn_number()
        self._turns_played = len(turns)
        self._is_played_here = False
        self._away_s = 0.0
        self._hand = PhoneHand(table.connection, table.placement)

    def _keep(self, party: Party) -> None:
        if (keys := [guest.key for guest in party.guests]) != self._kept_keys:
            self._kept_keys = keys
            with self._shell.saving():
                keep_party(party.as_kept(self._table.record.setup.identity))

    def _draw_whose_turn(self, ui: Ui, mover: Guest) -> None:
        words = (
            tr("{name} is playing.", name=mover.name)
            if mover.is_here
            else tr("Waiting for {name}’s phone…", name=mover.name)
        )
        width = min(ui.width - 324, ui.text_width(words) + 48)
        rect = Rect((ui.width - width) / 2, ui.height - 42, width, 32)
        ui.card(rect, theme.GLASS, 18)
        ui.text(rect.inset(12), words, 16, theme.INK if mover.is_here else theme.CAUTION, MIDDLE)
        if ui.button(
            Rect(rect.right + 8, rect.y, 140, rect.height),
            tr("Play it here"),
            not mover.is_here,
            14,
            theme.GLASS,
        ):
            self._hand.lift()
            self._is_played_here = True
