"""Serves the phones' page, and carries their messages. It runs in a thread, and knows nothing of the game.

Every path begins with a key: the code's secret, or a guest's own. Any other request is answered with 404.
"""

import asyncio
import hmac
import logging
from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import Annotated

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import Field, TypeAdapter, ValidationError

from kluster3d.model.errors import KlusterError
from kluster3d.party.addresses import Address
from kluster3d.party.line import PhoneLine
from kluster3d.party.messages import Message, Ping
from kluster3d.text import tr

LARGEST_MESSAGE = 512  # bytes
MESSAGES_A_SECOND = 90  # The page sends at most 65.
LINES_A_KEY = 16
_BURST = 300  # messages, as when a stalled network lets them all through
_SILENT_S = 10  # after which a line is closed
_ANSWER_EVERY_S = 1  # so that a page can tell a quiet game from a dead line
_MOST_WAITING = 4000  # messages, for a window that has stalled
_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])
_LOG = logging.getLogger(__name__)
_LOG.disabled = True  # Strangers' malformed requests would fill the terminal.


class PhoneServer:
    def __init__(self, address: Address) -> None:
        self.keys: Collection[str] = ()  # It is only ever replaced whole, since two threads read it.
        self.heard: deque[tuple[PhoneLine, Message | None]] = deque()  # None when a line has closed
        self.was_reached = False
        self._lines: set[PhoneLine] = set()
        self._files = {path.name: path.read_bytes() for path in _PAGE.iterdir() if path.suffix in _TYPES}
        self._loop = asyncio.new_event_loop()
        application = web.Application(client_max_size=LARGEST_MESSAGE)
        application.add_routes(
            [web.get("/{key}/line", self._line), web.get("/{key}/{name:[a-z.]*}", self._file)]
        )
        self._runner = web.AppRunner(
            application, access_log=None, logger=_LOG, shutdown_timeout=0.2, keepalive_timeout=5
        )
        try:
            self._loop.run_until_complete(self._listen(address))
        except OSError as error:
            self._loop.run_until_complete(self._runner.cleanup())
            self._loop.close()
            raise KlusterError(
                tr(
                    "Phones cannot be let in at {address}. ({cause})",
                    address=address.host,
                    cause=error.strerror,
                )
            ) from None
        self.address = Address(*self._runner.addresses[0])
        self._origin = f"http://{self.address.host}:{self.address.port}".removesuffix(":80")
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def url_of(self, key: str) -> str:
        return f"{self._origin}/{key}/"

    def send(self, posts: Iterable[tuple[PhoneLine, str, str]]) -> None:
        """Send each text, under its topic, on its line."""

        def post_all() -> None:
            for line, topic, text in posts:
                line.post(topic, text)

        self._loop.call_soon_threadsafe(post_all)

    def hang_up(self, line: PhoneLine) -> None:
        self._loop.call_soon_threadsafe(line.hang_up)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _listen(self, address: Address) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, address.host, address.port).start()

    def _key_of(self, request: web.Request) -> str:
        key = request.match_info["key"]
        if not (key.isascii() and any(hmac.compare_digest(key, known) for known in self.keys)):
            raise web.HTTPNotFound
        return key

    async def _file(self, request: web.Request) -> web.Response:
        self._key_of(request)
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        self.was_reached = True
        # Older Safari does not count a page's own socket as 'self', so sockets are allowed by their scheme.
        headers = {
            "Content-Security-Policy": "default-src 'self'; connect-src ws:;"
            " img-src data:; frame-ancestors 'none'",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
        }
        return web.Response(
            body=self._files[name], content_type=_TYPES[Path(name).suffix], charset="utf-8", headers=headers
        )

    async def _line(self, request: web.Request) -> web.WebSocketResponse:
        line = PhoneLine(self._key_of(request))
        if request.headers.get("Origin") != f"http://{request.host}":
            raise web.HTTPForbidden
        # Each key has its own share, so that those with only the secret cannot crowd the guests out.
        if sum(other.key == line.key for other in self._lines) >= LINES_A_KEY:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(
            timeout=1, receive_timeout=_SILENT_S, max_msg_size=LARGEST_MESSAGE, compress=False
        )
        await socket.prepare(request)
        self._lines.add(line)
        delivering = asyncio.create_task(line.deliver(socket))
        try:
            with suppress(TimeoutError, ValidationError):
                await self._listen_to(line, socket)
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            delivering.cancel()
            self._lines.discard(line)
            self.heard.append((line, None))
        return socket

    async def _listen_to(self, line: PhoneLine, socket: web.WebSocketResponse) -> None:
        """Pass messages on, until the phone hangs up or breaks a limit."""
        allowance = float(_BURST)
        last_s = answered_s = monotonic()
        async for received in socket:
            now_s = monotonic()
            allowance = min(_BURST, allowance + (now_s - last_s) * MESSAGES_A_SECOND) - 1
            last_s = now_s
            if allowance < 0 or received.type is not WSMsgType.TEXT or len(self.heard) > _MOST_WAITING:
                return
            message = _MESSAGE.validate_json(received.data)
            self.heard.append((line, message))
            if isinstance(message, Ping) and now_s - answered_s > _ANSWER_EVERY_S:
                answered_s = now_s
                line.post("pong", "{}")
