"""The dealer's page: the shift, and each spot's credits, cash and terminal."""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response, WebSocket

from firmware import commands
from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.journal.events import amount_of, place_of
from host_tools.output.money import dollars
from host_tools.web.access import (
    AT_TABLE,
    accept_staff_socket,
    has_role,
    person_at,
    person_of,
    read_form,
    require_role,
)
from host_tools.web.orders import Order, carry_out_for_staff, cents_of
from host_tools.web.pages import templates
from host_tools.web.pairings import CODE_SECONDS, Pairings, Place
from host_tools.web.shift import chips_owed, dated, shift_state, takes_credits
from host_tools.web.shift_orders import RIVALS, ShiftOrder, order_shift
from host_tools.web.site import LiveTable, Site, wagers_in
from host_tools.web.sockets import Json, Undecided, answer_to
from host_tools.web.staff import Person

_CASH_LINES = 12

router = APIRouter(prefix="/dealer")


class _Order(Order):
    action: Literal["buy-in", "cash-out", "pair", "revoke"]
    key_id: str
    spot: int
    seen: int = 0  # the balance that the dealer saw, which makes a repeated order harmless
    dollars: str = ""


@router.get("", dependencies=[Depends(require_role(*AT_TABLE))])
async def dealer_page(request: Request, table: int = 0) -> Response:
    site: Site = request.app.state.site
    titles = [site.title(each) for each in site.tables()]
    if not 0 <= table < len(titles):
        raise HTTPException(404, "There is no such table.")
    context = {"titles": titles, "chosen": table, "code_minutes": CODE_SECONDS // 60}
    return templates.TemplateResponse(request, "dealer.html", context)


@router.websocket("/socket")
async def dealer_socket(websocket: WebSocket, table: int = 0) -> None:
    socket = await accept_staff_socket(websocket)
    site, pairings = websocket.app.state.site, websocket.app.state.pairings
    tables = site.tables()
    if not 0 <= table < len(tables):
        await websocket.close()
        return
    live, is_logged_in = tables[table], partial(has_role, websocket, *AT_TABLE)
    await socket.mirror(
        lambda: (live.version, pairings.version, pairings.offered(live.key_id), site.title(live)),
        lambda: _state(live, pairings) | {"name": site.title(live)},
        partial(_act, live, pairings, person_at(websocket), is_logged_in=is_logged_in),
        lambda: live.stamp,
    )


@router.post("/pin")
async def order_with_a_pin(request: Request) -> Json:
    """A PIN comes in the body of a request of its own, and never over the socket."""
    form = await read_form(request)
    person = person_of(request)
    if not person or not person.may(*AT_TABLE):
        raise HTTPException(403, "That needs a dealer's or a supervisor's login.")

    async def act() -> Json:
        order = ShiftOrder.model_validate_json(form.get("order", ""))
        table = request.app.state.site.table(order.key_id)
        if not table or order.action not in RIVALS:
            raise UserError("This server has no such table or action.")
        number, pin = form.get("number", ""), form.get("pin", "")
        return {"record": await order_shift(table, person, order, number, pin)}

    return await asyncio.shield(answer_to(act()))


def _state(table: LiveTable, pairings: Pairings) -> Json:
    view, config = table.view, table.config
    state = {"key_id": table.key_id, "alarms": table.alarms}
    if not table.connected:
        return state | {"trouble": f"The table is out of reach. {table.trouble or ''}"}
    if not view or not config:
        return state | {"trouble": "The table is out of service."}
    staked: Counter[int] = Counter()
    left_over: Counter[int] = Counter()
    for wager in wagers_in(view):
        if wager.on_credit:
            spot, name = place_of(wager.slot, config)
            staked[spot] += wager.stake
            left_over[spot] += wager.stake if table.visits.is_left_over(spot, name) else 0
    paired, offered = pairings.spots(table.key_id), pairings.offered(table.key_id)
    cash = [event for event, *_ in table.acts if event["type"] in ("buy-in", "cash-out")]
    return state | {
        "number": view["number"],
        "stamp": view["stamp"],
        "headline": view["headline"],
        "key": view["key"],
        "period": view["period"],
        "shift": shift_state(table, view, config),
        "takes_credits": takes_credits(config),
        "key_over": config.get("credits", {}).get("key_over"),
        "cash": [dated(table, each) for each in cash[-_CASH_LINES:]],
        "spots": [
            {
                "balance": balance,
                "chips_owed": chips_owed(view, spot),
                "staked": staked[spot],
                "left_over": left_over[spot],
                "held": spot in view["held"],
                "paired": spot in paired,
                "offer": offered.get(spot),
            }
            for spot, balance in enumerate(view["credits"], 1)
        ],
    }


async def _act(
    table: LiveTable,
    pairings: Pairings,
    person: Person,
    message: Json,
    is_logged_in: Callable[[], bool] = lambda: False,
) -> Json:
    is_of_shift = str(message.get("action")) in RIVALS
    order = ShiftOrder.model_validate(message) if is_of_shift else _Order.model_validate(message)
    if order.check and (order.key_id != table.key_id or not table.connected):
        raise Undecided
    if isinstance(order, ShiftOrder):
        if order.key_id != table.key_id:
            raise UserError("Another table is on this port now. Look again.")
        return {"record": await order_shift(table, person, order)}
    config = table.config or {}
    if order.key_id != table.key_id or not 1 <= order.spot <= config.get("spots", 0):
        raise UserError("This table has no such spot.")
    place = Place(key_id=order.key_id, spot=order.spot)
    if order.action == "pair":
        if not takes_credits(config):
            raise UserError("This table takes no credits, so it has no terminals.")
        return {"code": pairings.offer(place, is_logged_in), "offer": pairings.version}
    if order.action == "revoke":
        pairings.revoke(place)
        return {}
    return {"record": await _move_cash(table, order, person.name)}


async def _move_cash(table: LiveTable, order: _Order, by: str) -> Json:
    """The money to hand over is what the record says."""
    if order.action == "buy-in":
        kind, amount = commands.BUY_IN, cents_of(order.dollars)
        line = f"buy-in {order.spot} {dollars(amount)}"
    else:
        kind, amount = commands.CASH_OUT, order.seen
        line = f"cash-out {order.spot}"

    def is_its_record(record: Record) -> bool:
        is_like = (record.kind, record.source) == (kind, commands.HOST)
        return is_like and (record.spot, amount_of(record)) == (order.spot, amount)

    number, record = await carry_out_for_staff(
        table, order, f"{line} seen={order.seen}", is_its_record, by
    )
    return {"type": order.action, "spot": order.spot, "amount": amount_of(record), "number": number}
