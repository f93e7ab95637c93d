"""A turn of a sandbox, which reports each kluster and stray once, and collects nothing."""

from dataclasses import replace

from kluster3d.game.live_turn import LiveTurn
from kluster3d.model.history import Phase


class SandboxTurn(LiveTurn):
    def excuse_as_it_lies(self) -> None:
        """Let the clumps and strays that it starts with stand, since they are no news."""
        self.referee.excuse_as_it_lies(self.world.welder.weld_as_they_lie(self.start.layout.stones))
        self.start = replace(self.start, excused=self.referee.excused)

    def stop(self) -> None:
        self._report()
        super().stop()

    def _judge(self) -> None:
        if not self.referee.sees_fault and self.phase is not Phase.SETTLING:
            return
        may_be_judged = self._hasten_rest()
        if not may_be_judged:
            return
        self._report()
        if self.phase is Phase.SETTLING:
            layout = self._lasting_layout(self.referee.clump_of)
            if layout:
                self._close(None, layout)

    def _report(self) -> None:
        self._note_faults(self.referee.excused.pairs)
        self.referee.excuse()
