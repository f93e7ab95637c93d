"""One page's connection."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aiohttp.web import WebSocketResponse


class PhoneLine:
    """Only the newest text of each topic waits, so a slow phone holds up nobody."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.is_open = True
        self._waiting: dict[str, str] = {}
        self._has_news = asyncio.Event()

    def post(self, topic: str, text: str) -> None:
        self._waiting[topic] = text
        self._has_news.set()

    def hang_up(self) -> None:
        self.is_open = False
        self._has_news.set()

    async def deliver(self, socket: "WebSocketResponse") -> None:
        with suppress(ConnectionError):
            while self.is_open or self._waiting:
                await self._has_news.wait()
                self._has_news.clear()
                while self._waiting:
                    await socket.send_str(self._waiting.pop(next(iter(self._waiting))))
            await socket.close()
