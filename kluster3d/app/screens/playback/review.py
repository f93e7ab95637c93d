"""A dispute: the last turn in slow motion, the referee's evidence, and the players' ruling."""

from collections.abc import Callable
from functools import partial

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import LEFT, Rect
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.form import Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.shell import Shell
from kluster3d.app.table.playback import Playback
from kluster3d.app.table.tags import draw_tag
from kluster3d.formats.scene import GameSection
from kluster3d.model.events import FAULT_KINDS, Ruling
from kluster3d.model.geometry import MM
from kluster3d.party.ballot import Ballot
from kluster3d.party.messages import Vote
from kluster3d.party.party import Guest, News, Showing
from kluster3d.phrases.rulings import ruling_names
from kluster3d.practice.seats import is_a_person
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.faults import LIFTS, is_close_call
from kluster3d.rules.rulings import has_computer, possible_rulings
from kluster3d.text import decimal, tr

_PANEL_WIDTH = 340


class ReviewScreen(Playback):
    def __init__(self, shell: Shell, record: GameRecord, rule: Callable[[Ruling], None] | None) -> None:
        super().__init__(shell, record, len(record.turns) - 1)
        self._rule = rule
        self._last = record.turns[-1]
        self._options = record.setup.scene.game or GameSection()
        self._rulings = possible_rulings(self._last, self._options) if rule else []
        self._ballot = Ballot(self._rulings, list(filter(is_a_person, self._options.players)))
        evidence = self._last.evidence
        stones = [stone for touch in evidence.touches for stone in touch.stones] + [
            stray.stone for stray in evidence.strays
        ]
        self._letters = {
            stone: chr(ord("A") + index % 26) for index, stone in enumerate(dict.fromkeys(stones))
        }
        self.speed = 0.1
        self.announces = False
        events = sorted(self._last.events, key=lambda event: event.kind not in FAULT_KINDS)
        if events:
            self.close_in_on(events[0], 0.3)
        self._loop = (
            self.clock_s,
            min(self.clock_s + 0.45, self.timeline.clock_time(self._last.end.time_s - 0.01)),
        )

    def update(self, ui: Ui) -> None:
        self._label_stones(ui)
        form = Form(ui, tr("Review"), _PANEL_WIDTH, LEFT)
        for line in self._evidence():
            form.note(line, theme.INK)
        form.note(self._what_can_be_agreed(), size=14)
        for ruling in self._rulings:
            form.button(ruling_names()[ruling], partial(self._vote_here, ruling), primary=ruling == "stands")
        self._count_votes(form)
        if not self._rulings:
            form.button(tr("Back"), self.close, primary=True)
        form.show()
        panel = Rect(_PANEL_WIDTH + 30, ui.height - 68, ui.width - _PANEL_WIDTH - 46, 52)
        ui.panel(panel, theme.GLASS)
        self.transport(ui, panel.inset(10, 10))
        self.presenter.view_button(Corner(ui))
        before_s = self.clock_s
        self.run(ui)
        if before_s < self._loop[1] <= self.clock_s:
            self.seek(self._loop[0])
        if ui.input.did(Menu.BACK):
            self.close()

    def for_phones(self) -> Showing | None:
        ballot = self._ballot

        def own(guest: Guest) -> News:
            voter = self._voter_of(guest)
            return {"rulings": list(ballot.rulings), "vote": ballot.votes[voter]} if voter else {}

        return Showing({"screen": "vote"}, own) if len(self._rulings) > 1 else None

    def _voter_of(self, guest: Guest) -> str | None:
        return next((name for name in self._ballot.votes if name.casefold() == guest.name.casefold()), None)

    def _vote_here(self, ruling: Ruling) -> None:
        """The buttons vote for all who have no phone here. Anybody may let the call stand."""
        assert self._rule
        party = self.shell.party
        for name in self._ballot.votes:
            guest = party.guest_named(name) if party else None
            if not (guest and guest.is_here):
                self._ballot.cast(name, ruling)
        if ruling == "stands" or not self._ballot.votes:
            self._rule(ruling)

    def _count_votes(self, form: Form) -> None:
        ballot = self._ballot
        for guest, message in self.shell.party.messages if self.shell.party else ():
            if isinstance(message, Vote) and (voter := self._voter_of(guest)):
                ballot.cast(voter, message.ruling)
        if self.shell.party and len(self._rulings) > 1 and ballot.awaited:
            form.note(tr("Still to vote: {names}.", names=", ".join(ballot.awaited)), theme.CAUTION)
        if self._rule and self.is_on_top and ballot.result:
            self._rule(ballot.result)

    def _what_can_be_agreed(self) -> str:
        if self._rulings and is_close_call(self._last) and has_computer(self._options):
            return tr("It was a close call, but a computer player agrees to no waiver.")
        if len(self._rulings) > 1:
            return tr("Agree how the turn counts, and play goes on.")
        return tr("There is no close call to waive.")

    def _evidence(self) -> list[str]:
        evidence = self._last.evidence
        lines = []
        for touch in evidence.touches:
            a, b = (self._letters[stone] for stone in touch.stones)
            pull = decimal(max(0.0, touch.hold))
            if touch.hold >= LIFTS:
                lines.append(
                    tr("{a} and {b} stuck: the pull was {pull} times a stone’s weight.", a=a, b=b, pull=pull)
                )
            else:
                lines.append(
                    tr(
                        "{a} and {b} touched, but the pull was only {pull} of a stone’s weight.",
                        a=a,
                        b=b,
                        pull=pull,
                    )
                )
            lines[-1] += (
                " " + tr("Any touch by the held stone counts.")
                if touch.by_hand and touch.hold < LIFTS
                else ""
            )
        for stray in evidence.strays:
            a = self._letters[stray.stone]
            distance = decimal(stray.overhang / MM)
            lines.append(
                tr("Stone {a} reached {distance} mm past the cord’s outer edge.", a=a, distance=distance)
            )
        lines += [tr("The turn timer ran out.") for event in self._last.events if event.kind == "timeout"]
        if len(lines) > 4:
            lines[3:] = [tr("And {count} more findings.", count=len(lines) - 3)]
        return lines or [tr("No stones touched, and none lay over the line.")]

    def _label_stones(self, ui: Ui) -> None:
        shown = self.presenter.motion.shown.stones  # A carried stone is shown lower than it is.
        for stone, letter in self._letters.items():
            if stone in self.presenter.snapshot.stones and stone in shown:
                x, y, z = shown[stone].position
                draw_tag(ui, self.shell.viewport.camera, (x, y), letter, height=z)
