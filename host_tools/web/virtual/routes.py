"""The virtual table's page and its socket, both for staff alone."""

import asyncio
from functools import partial

from fastapi import APIRouter, Depends, Request, Response, WebSocket

from host_tools.web.access import AT_TABLE, accept_staff_socket, person_at, require_role
from host_tools.web.pages import templates
from host_tools.web.sockets import Json
from host_tools.web.virtual.actions import LONGEST_LINE
from host_tools.web.virtual.scene import Scene

PATH = "/table"


def table_router(scene: Scene) -> APIRouter:
    router = APIRouter()

    @router.get(PATH, dependencies=[Depends(require_role(*AT_TABLE))])
    async def page(request: Request) -> Response:
        context = {"plan": scene.plan, "longest_line": LONGEST_LINE}
        return templates.TemplateResponse(request, "virtual.html", context)

    async def act(by: str, message: Json) -> Json:
        await asyncio.to_thread(scene.act, message, by)
        return {}

    @router.websocket(f"{PATH}/socket")
    async def socket(websocket: WebSocket) -> None:
        guarded = await accept_staff_socket(websocket)
        by = person_at(websocket).name
        await guarded.mirror(lambda: scene.version, lambda: scene.state, partial(act, by))

    return router
