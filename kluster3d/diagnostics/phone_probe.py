"""This script joins phones to a game, and aims the first at each spot that it reads from stdin."""

import asyncio
import json
import sys
from urllib.parse import urlsplit

from aiohttp import ClientSession, ClientWebSocketResponse

_PING_S = 0.33  # as the page does


async def _join(url: str, names: list[str]) -> None:
    turns: dict[ClientWebSocketResponse, int] = {}

    async def listen(line: ClientWebSocketResponse) -> None:
        async for message in line:
            if line is lines[0] and message.data.startswith('{"state"'):
                turns[line] = json.loads(message.data)["state"].get("turn", 0)

    async def ping() -> None:
        while True:
            await asyncio.sleep(_PING_S)
            for line in lines:
                await line.send_json({"do": "ping"})

    async with ClientSession() as session:
        lines = [
            await session.ws_connect(f"{url}line", origin=f"http://{urlsplit(url).netloc}") for _ in names
        ]
        for line, name in zip(lines, names, strict=True):
            await line.send_json({"do": "hello"})
            await line.send_json({"do": "join", "name": name})
        tasks = [asyncio.create_task(work) for work in (ping(), *map(listen, lines))]
        while text := await asyncio.to_thread(sys.stdin.readline):
            await lines[0].send_json({"do": "aim", "turn": turns[lines[0]], "at_mm": json.loads(text)})
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    asyncio.run(_join(sys.argv[1], sys.argv[2:]))
