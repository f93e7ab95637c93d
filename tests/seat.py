"""A seat at the engine's table, with no window."""

from local_engine import LocalEngine

from kluster3d.engine.intents import Act, NextFrame, OpenTable


class Seat:
    def __init__(self, record, **opening):
        self.clock_s, self.record = 0.0, record
        self.engine = LocalEngine(lambda: self.clock_s)
        self.engine.send(OpenTable(1, record, **opening))
        self.wait(0.02)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.02)):
            self.clock_s += 0.02
            self.engine.send(NextFrame())
            self.frame = self.engine.receive()
            self.record = self.frame.change.applied_to(self.record) if self.frame.change else self.record

    def act(self, *actions, seconds=1.5):
        for action in actions:
            self.engine.send(Act(self.frame.seat, self.frame.turn_id, action))
        self.wait(seconds)
