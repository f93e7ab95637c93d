"""A desk that phones have joined. Their silence is timed by the desk's own clock."""

from time import sleep

from desk import Desk
from scripted_phones import ScriptedPhone

from kluster3d.app.invitation import invite


class PartyDesk(Desk):
    def __init__(self, monkeypatch):
        self.phones = []
        self._pinged_s = 0.0
        super().__init__()
        monkeypatch.setattr("kluster3d.party.party.monotonic", lambda: self.clock_s)
        # The desk's clock outruns the real one, and its pings with it.
        monkeypatch.setattr("kluster3d.party.server.MESSAGES_A_SECOND", 300)

    def frame(self, seconds=1 / 30):
        if self.clock_s - self._pinged_s > 0.3 and self.phones:
            self._pinged_s = self.clock_s
            for phone in self.phones:
                phone.say(do="ping")
            sleep(0.02)
        return super().frame(seconds)

    def connect(self, url=None, **more):
        if not self.shell.party:
            invite(self.shell)
        phone = ScriptedPhone(url or self.shell.party.url, **more)
        self.phones.append(phone)
        self.until(lambda: phone.state or phone.is_closed)
        return phone

    def join(self, name):
        phone = self.connect()
        phone.say(do="join", name=name)
        self.until(lambda: phone.state.get("name") == name)
        return phone

    def url_of(self, phone):
        return f"{self.shell.party.url.rsplit('/', 2)[0]}/{phone.news['key']}/"

    def lower(self, phone, x_mm, y_mm):
        self.until(lambda: phone.state.get("hand"))
        phone.act("lower", at_mm=(x_mm, y_mm))
        self.until(lambda: (phone.state.get("hand") or {"touches": True})["touches"])

    def set_down(self, phone, x_mm, y_mm):
        turns = len(self.game.turns)
        self.lower(phone, x_mm, y_mm)
        phone.act("release")
        self.until(lambda: len(self.game.turns) > turns)
        self.wait(0.3)

    def close(self):
        for phone in self.phones:
            phone.socket.close()
        self.shell.end_party()
