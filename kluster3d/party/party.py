"""The guests of an evening, as the window's thread sees them. A guest has the seat that bears their name."""

import hmac
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from time import monotonic
from typing import Any
from weakref import WeakSet

from kluster3d.formats.party import MOST_GUESTS, KeptGuest, KeptParty
from kluster3d.model.levels import BOT_PREFIX, OWN_PREFIX
from kluster3d.party.addresses import Address
from kluster3d.party.calls import Calls
from kluster3d.party.line import PhoneLine
from kluster3d.party.messages import Hello, Join, Message, Ping
from kluster3d.party.words import page_words

News = Mapping[str, Any]

_KEY_BYTES = 12
_AWAY_AFTER_S = 1.5  # of silence. The page speaks three times a second.
_WATCHERS_EVERY_S = 0.1  # Only the mover's phone is sent every frame.


@dataclass(eq=False)
class Guest:
    name: str
    key: str
    line: PhoneLine | None = None
    heard_s: float = 0.0
    arrivals: int = 0  # how often a page has connected as this guest

    @property
    def is_here(self) -> bool:
        return self.line is not None and monotonic() - self.heard_s < _AWAY_AFTER_S


@dataclass(frozen=True, eq=False)
class Showing:
    """It is what the phones are to show, as the screen on top has it."""

    common: News = field(default_factory=dict)
    own: Callable[[Guest], News] = lambda _: {}
    table: str = "null"  # as JSON, since it is large, and seldom changes
    seats: Sequence[str] = ()  # the people's, which a newcomer may take
    mover: Guest | None = None


class Party:
    def __init__(self, address: Address, guests: Sequence[KeptGuest] = ()) -> None:
        from kluster3d.party.server import PhoneServer  # slow to import

        self._server = PhoneServer(address)
        self.guests = [Guest(guest.name, guest.key) for guest in guests]
        self.calls = Calls()
        self.messages: list[tuple[Guest, Message]] = []  # of this frame
        self.showing = Showing()
        self._opened_s = monotonic()
        self._sent: dict[PhoneLine, dict[str, str]] = {}  # for each line that has said hello, by topic
        self._turned_away = WeakSet[PhoneLine]()  # Their last messages may still be on the way.
        self._direct: list[tuple[PhoneLine, str, str]] = []
        self._watchers_due_s = 0.0
        self._turn_numbers = count(1)
        self.change_secret()

    @property
    def url(self) -> str:
        return self._server.url_of(self._secret)

    @property
    def address(self) -> Address:
        return self._server.address

    @property
    def unreached_s(self) -> float:
        """Gives how long it has been open with no phone getting through."""
        was_reached = self._server.was_reached or any(guest.arrivals for guest in self.guests)
        return 0.0 if was_reached else monotonic() - self._opened_s

    @property
    def has_news(self) -> bool:
        """Tells the window not to doze."""
        return any(not isinstance(message, Ping) for _, message in tuple(self._server.heard))

    def guest_named(self, name: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.name.casefold() == name.casefold()), None)

    def next_turn_number(self) -> int:
        """Return one that no turn of this evening has had, in any game."""
        return next(self._turn_numbers)

    def as_kept(self, game: str | None) -> KeptParty:
        guests = tuple(KeptGuest(name=guest.name, key=guest.key) for guest in self.guests)
        return KeptParty(game=game, host=self.address.host, port=self.address.port, guests=guests)

    def change_secret(self) -> None:
        """Those who have joined stay, since each has a key of their own."""
        self._secret = secrets.token_urlsafe(_KEY_BYTES)
        self._publish_keys()
        for line in [line for line in self._sent if not self._guest_on(line)]:
            self._turn_away(line, "expired")

    def remove(self, guest: Guest) -> None:
        """The secret changes too, or they could simply join again."""
        self.guests.remove(guest)
        if guest.line:
            self._turn_away(guest.line, "removed")
        self.change_secret()

    def close(self) -> None:
        self._server.close()

    def receive(self) -> None:
        """Take in what the phones have said since the last frame."""
        self.messages = []
        heard = self._server.heard
        for line, message in [heard.popleft() for _ in range(len(heard))]:
            guest = self._guest_on(line)
            if message is None:
                self._sent.pop(line, None)
                if guest:
                    guest.line = None
            elif guest:
                guest.heard_s = monotonic()
                self.messages.append((guest, message))
            elif isinstance(message, Hello) and line not in self._sent and line not in self._turned_away:
                self._greet(line, message)
            elif isinstance(message, Join) and line in self._sent:
                self._admit(line, message.name.strip())

    def send(self) -> None:
        """Send each phone what has changed of `showing`."""
        showing = self.showing
        are_watchers_due = monotonic() >= self._watchers_due_s
        if are_watchers_due:
            self._watchers_due_s = monotonic() + _WATCHERS_EVERY_S
        posts, self._direct = self._direct, []
        for line, sent in self._sent.items():
            guest = self._guest_on(line)
            if not (are_watchers_due or (guest and guest is showing.mover)):
                continue
            if guest:
                state = {"screen": "lobby", "name": guest.name, **showing.common, **showing.own(guest)}
            else:
                free = [name for name in showing.seats if not self.guest_named(name)]
                state = {"screen": "join", "seats": free, "isPlaying": bool(showing.common)}
            for topic, text in (("table", showing.table if guest else "null"), ("state", json.dumps(state))):
                if sent.get(topic) != text:
                    sent[topic] = text
                    posts.append((line, topic, f'{{"{topic}":{text}}}'))
        if posts:
            self._server.send(posts)

    def _guest_on(self, line: PhoneLine) -> Guest | None:
        return next((guest for guest in self.guests if guest.line is line), None)

    def _greet(self, line: PhoneLine, hello: Hello) -> None:
        self._sent[line] = {}
        self._tell(line, "words", page_words(hello.languages))
        keys = line.key.encode(), (hello.key or "").encode()
        known = next(
            (
                guest
                for guest in self.guests
                if any(hmac.compare_digest(key, guest.key.encode()) for key in keys)
            ),
            None,
        )
        if line.key not in self._server.keys:
            self._turn_away(line, "expired")
        elif known:
            self._seat(known, line)

    def _admit(self, line: PhoneLine, name: str) -> None:
        if len(self.guests) >= MOST_GUESTS:
            self._tell(line, "refusal", "full")
        elif self.guest_named(name) or name.lower().startswith((BOT_PREFIX, OWN_PREFIX)):
            self._tell(line, "refusal", "taken")
        else:
            self.guests.append(Guest(name, secrets.token_urlsafe(_KEY_BYTES)))
            self._publish_keys()
            self._seat(self.guests[-1], line)

    def _seat(self, guest: Guest, line: PhoneLine) -> None:
        if guest.line:
            self._turn_away(guest.line, "elsewhere")
        guest.line = line
        guest.heard_s = monotonic()
        guest.arrivals += 1
        self._tell(line, "key", guest.key)

    def _turn_away(self, line: PhoneLine, why: str) -> None:
        self._sent.pop(line, None)
        self._turned_away.add(line)
        self._tell(line, "farewell", why)
        self._server.send(self._direct)
        self._direct = []
        self._server.hang_up(line)

    def _tell(self, line: PhoneLine, topic: str, value: object) -> None:
        self._direct.append((line, topic, json.dumps({topic: value})))

    def _publish_keys(self) -> None:
        self._server.keys = self._secret, *(guest.key for guest in self.guests)
