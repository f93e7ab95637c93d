"""A finger on a phone works the same hand as the mouse does."""

from dataclasses import replace

from kluster3d.app.table.connection import TableConnection
from kluster3d.app.table.placement import PlacementController, Target
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.loop import Loop
from kluster3d.party.messages import Choose, Handle, Steer, TurnMessage, Twist


class PhoneHand:
    """It is for one turn."""

    def __init__(self, table: TableConnection, placement: PlacementController) -> None:
        self._table = table
        self._placement = placement
        self.is_feeling = False  # The stone then goes down only far enough to feel a pole.
        self._wants_to_lower = False
        self._wanted_stone: int | None = None
        self._has_aimed = False

    def obey(self, message: TurnMessage) -> None:
        placement = self._placement
        match message:
            case Steer(do="pinch", at_mm=at_mm):
                if len(cord := self._table.frame.snapshot.cord) and not placement.doing:
                    placement.point = Loop(cord).nearest(vec2(at_mm, MM))
                    if placement.target() is Target.CORD:
                        placement.press()
            case Steer(do=do, at_mm=at_mm):
                edge = self._table.record.setup.table.half_size
                x, y = (max(-edge, min(edge, far * MM)) for far in at_mm)
                placement.point = x, y
                self._has_aimed = True
                self._wants_to_lower |= do == "lower"
            case Handle(do="release") if not placement.is_feeling:
                self._wants_to_lower = False
                placement.release()
            case Handle(do="release" | "lift"):
                self.lift()
            case Handle(do="flip"):
                placement.flip()
            case Handle(do="stand"):
                placement.take_next_footing(1)
            case Handle(do="feel") if not placement.doing:
                self.is_feeling = not self.is_feeling
            case Choose(stone=stone) if stone in self._table.frame.available and not placement.doing:
                self._wanted_stone = stone
            case Twist(degrees=degrees):
                yaw_deg = (placement.attitude.yaw_deg + degrees + 180) % 360 - 180
                placement.attitude = replace(placement.attitude, yaw_deg=yaw_deg)

    def follow(self, elapsed_s: float) -> None:
        """Call it once a frame. A choice or a press that came while the hand was busy waits its time."""
        placement = self._placement
        if not (self._has_aimed or placement.doing) and len(cord := self._table.frame.snapshot.cord):
            # The last player's spot has a stone on it, so this one waits outside the loop.
            placement.point = vec2(cord.max(axis=0))
        if self._wanted_stone is not None:
            placement.choose(self._wanted_stone)
            self._wanted_stone = None if placement.stone == self._wanted_stone else self._wanted_stone
        elif self._wants_to_lower and not placement.doing and placement.target() is Target.TABLE:
            placement.press(only_feels=self.is_feeling)
        placement.follow(elapsed_s, placement.point)

    def lift(self) -> None:
        """A stone that has been let go is on its way, and stays so."""
        self._wants_to_lower = False
        if self._placement.doing:
            self._placement.cancel()
