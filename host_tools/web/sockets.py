"""A WebSocket that holds its browser to the limits, and to its right to be there."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from host_tools.errors import UserError
from host_tools.web.limits import MAX_MESSAGE_BYTES, Allowance

Json = dict[str, Any]

# Codes that close a socket. static/socket.js knows the last.
_NOT_UNDERSTOOD = 1003
_TOO_FAST = 1008
_TOO_LONG = 1009
_NOT_ALLOWED = 4401

_LOOK_SECONDS = 0.05
_LOOKS_PER_BEAT = 40


class Undecided(UserError):
    """An order may have landed, or may yet, so no page may say that it was refused."""

    def __init__(self) -> None:
        super().__init__("The table has not confirmed that yet. Check it before you repeat it.")


async def answer_to(act: Awaitable[Json]) -> Json:
    try:
        return {"refused": None, **await act}
    except ValidationError:
        return {"refused": "That request was not understood."}
    except Undecided as error:
        return {"refused": str(error), "undecided": True}
    except (UserError, OSError) as error:
        return {"refused": str(error)}


class GuardedSocket:
    """Each method raises WebSocketDisconnect once the socket is closed, by either end."""

    def __init__(self, websocket: WebSocket, is_allowed: Callable[[], bool]) -> None:
        self._websocket = websocket
        self._is_allowed = is_allowed
        self._allowance = Allowance(burst=60, per_second=20)

    async def accept(self) -> None:
        # A browser can read the reason for a refusal only from a socket that was accepted.
        await self._websocket.accept()
        await self._check()

    async def receive_json(self) -> Json:
        message = await self._websocket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect(message["code"])
        await self._check()
        text = message.get("text") or ""
        if len(text.encode()) > MAX_MESSAGE_BYTES:
            raise await self._closed(_TOO_LONG, f"A message has at most {MAX_MESSAGE_BYTES} bytes.")
        if not self._allowance.take():
            raise await self._closed(_TOO_FAST, "Too many messages.")
        with suppress(ValueError, RecursionError):
            if isinstance(value := json.loads(text), dict):
                return value
        raise await self._closed(_NOT_UNDERSTOOD, "A message is a JSON object.")

    async def send_json(self, value: Any) -> None:
        await self._check()
        try:
            await self._websocket.send_json(value)
        except RuntimeError:
            raise WebSocketDisconnect from None

    async def mirror(
        self,
        version: Callable[[], object],
        state: Callable[[], Json],
        act: Callable[[Json], Awaitable[Json]],
        stamp: Callable[[], object] = lambda: None,
    ) -> None:
        """Send the state whenever its version changes, and act on each message in turn.

        `act` raises UserError to refuse. Its `answer` is sent after the state that it left, with
        the message's `id`. A `beat` brings each new stamp, and in quiet times lets the page tell
        a quiet table from a dead network.
        """

        async def show() -> None:
            shown, stamped = object(), None
            while True:
                for _ in range(_LOOKS_PER_BEAT):
                    # The stamp is read first, so that it never vouches for an older state.
                    now = stamp()
                    if (current := version()) != shown:
                        shown = current
                        await self.send_json({"type": "state", **state()})
                    if now and now != stamped:
                        stamped = now
                        await self.send_json({"type": "beat", "stamp": now})
                    await asyncio.sleep(_LOOK_SECONDS)
                await self.send_json({"type": "beat"})

        async def listen() -> None:
            while True:
                message = await self.receive_json()
                named = {"id": message.pop("id")} if "id" in message else {}
                # An order is carried through, even if its browser has gone.
                answer = await asyncio.shield(answer_to(act(message)))
                await self.send_json({"type": "state", **state()})
                await self.send_json({"type": "answer", **named, **answer})

        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(show())
                tasks.create_task(listen())
        except* WebSocketDisconnect:
            pass

    async def _check(self) -> None:
        if not self._is_allowed():
            raise await self._closed(_NOT_ALLOWED, "Not allowed.")

    async def _closed(self, code: int, reason: str) -> WebSocketDisconnect:
        with suppress(RuntimeError):
            await self._websocket.close(code, reason)
        return WebSocketDisconnect(code, reason)
