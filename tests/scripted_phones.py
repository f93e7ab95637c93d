"""Phones with no browser, which speak to the real server over real sockets on this machine."""

import json
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


def line_to(url, origin=None):
    address = urlsplit(url)
    origin = origin or f"http://{address.netloc}"
    return connect(
        f"ws://{address.netloc}{address.path}line", origin=origin, proxy=None, close_timeout=1, max_queue=None
    )


class ScriptedPhone:
    def __init__(self, url, languages=("en",), key=None):
        self.socket = line_to(url).__enter__()
        self.news = {}
        self.texts = []
        self.is_closed = False
        self.say(do="hello", languages=languages, key=key)

    @property
    def state(self):
        self.listen()
        return self.news.get("state", {})

    def listen(self):
        try:
            with suppress(TimeoutError):
                while True:
                    self.texts.append(self.socket.recv(0))
                    self.news |= json.loads(self.texts[-1])
        except ConnectionClosed:
            self.is_closed = True
        return self.news

    def say(self, **message):
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps(message))

    def act(self, do, **more):
        self.say(do=do, turn=self.state["turn"], **more)
