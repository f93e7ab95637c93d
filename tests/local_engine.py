"""The real engine in the test's own process, with the test's clock."""

import pickle
from collections import deque
from math import inf

from kluster3d.engine.server import Engine
from kluster3d.runtime.child_process import ProcessLostError


def sent(message):
    return pickle.loads(pickle.dumps(message))


class LocalEngine(Engine):
    """It is its own link. It takes all the time it needs, or a busy machine would drop beats."""

    def __init__(self, now):
        self.replies, self.is_killed = deque(), False
        super().__init__(lambda reply: self.replies.append(sent(reply)), now, most_work_s=inf)

    def send(self, request):
        self._refuse_if_killed()
        self.handle(sent(request))

    def receive(self, timeout_s=0):
        self._refuse_if_killed()
        return self.replies.popleft() if self.replies else None

    def close(self, patience_s):
        self.close_table()

    def _refuse_if_killed(self):
        if self.is_killed:
            raise ProcessLostError("its process ended by signal 9")
