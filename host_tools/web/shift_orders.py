"""A page's orders about people, the shift and corrections."""

import asyncio
import re
from typing import Literal

from firmware import commands
from firmware.commands import SPOT_MASK
from firmware.journal.records import Record
from firmware.language.orders import has_lapsed
from host_tools.errors import UserError
from host_tools.journal.events import events_of, kind_of, limit_names
from host_tools.rules.config import Config
from host_tools.web.dealer_words import record_in_words, titles_in
from host_tools.web.landing import Landing, find_since
from host_tools.web.orders import Count, Order, carry_out_for_staff, cents_of, view_for
from host_tools.web.site import LiveTable
from host_tools.web.sockets import Json, Undecided
from host_tools.web.staff import Person

_ON_A_WAGER = ("bet", "refund", "restake")
_OPENINGS = ("open-table", "close-table")

# Each action, with the records that make it stale: at its own spot, if it has one.
RIVALS = {
    "staff": (),
    "sign-in": (),
    "approve": (),
    "sign-out": ("sign-in",),
    "open-table": _OPENINGS,
    "close-table": _OPENINGS,
    "limits": ("limits",),
    "refund": _ON_A_WAGER,
    "restake": _ON_A_WAGER,
    "set-point": ("set-point",),
    "write-off": ("write-off",),
    "hand-pay": ("hand-pay",),
}
DEALERS_OWN = ("sign-in", "sign-out")
_WITH_A_PIN = ("staff", "sign-in", "approve")


class ShiftOrder(Order):
    """`since`, `period` and `seen` are from when its dialog was opened."""

    action: str
    key_id: str
    dialog: str  # any text that tells this order from a like one
    since: Count  # the last record
    period: Count
    seen: int = 0  # the stake, or the debt
    spot: int = 0
    wager: str = ""
    dollars: str = ""
    point: str = ""
    limits: str = ""
    reason: str = ""
    role: Literal["dealer", "supervisor", "none"] = "none"


async def order_shift(
    table: LiveTable, person: Person, order: ShiftOrder, number: str = "", pin: str = ""
) -> Json:
    """A staff number is kept as close as its PIN, since people swap the two."""
    if not (order.check or order.action in DEALERS_OWN or person.may("supervisor")):
        raise UserError("That needs a supervisor's login.")
    view, config = view_for(table, order), table.config or {}
    if "shift" not in view:
        raise UserError("This table's firmware has no shifts. Deploy this release to it.")
    words, fields = _command(order, config)
    if order.action in _WITH_A_PIN and not order.check:
        words = _with_person(order, number, pin)
        fields["staff"] = int(number)

    def is_its_record(record: Record) -> bool:
        is_like = (kind_of(record), record.source) == (order.action, commands.HOST)
        return is_like and all(getattr(record, name) == each for name, each in fields.items())

    # The table cannot tell a second hand pay from the first, so only one order is out at a time.
    turn = order.stamp or list(view["stamp"])
    if not order.check:
        out = table.unsettled
        if out and not has_lapsed((out[0], out[1]), view["stamp"]):
            raise UserError("Another order is on its way to the table. Look again.")
        table.unsettled = turn
    try:
        if not order.check:
            await _refuse_if_stale(table, order, view["number"])
        line = " ".join(map(str, [order.action, *words]))
        landing = await carry_out_for_staff(table, order, line, is_its_record, person.name)
    except Undecided:
        turn = []  # it keeps its turn until it has lapsed
        raise
    finally:
        if table.unsettled is turn:
            table.unsettled = None
    # A check cannot tell two like orders apart, and only one of their pages may say to pay.
    number_paid = landing.number if order.action == "hand-pay" else None
    if number_paid and table.paid_from.setdefault(number_paid, order.dialog) != order.dialog:
        raise UserError(f"Another page has this hand pay, record {number_paid}. Do not pay it too.")
    return _outcome(landing, config)


def _command(order: ShiftOrder, config: Config) -> tuple[list[object], dict[str, int]]:
    """The words after the action, and the fields that its record will have."""
    if order.action == "limits":
        return [order.limits], {"limits": _pick(order.limits, limit_names(config), "set of limits")}
    if order.action not in (commands.KINDS[kind][0] for kind in commands.CORRECTIONS):
        return [], {}
    fields = {"reason": _pick(order.reason, list(commands.REASONS), "reason")}
    period, seen = f"period={order.period}", f"seen={order.seen}"
    if order.action == "set-point":
        if not re.fullmatch("off|[0-9]{1,2}", order.point):
            raise UserError("Choose the point, or off.")
        point = 0 if order.point == "off" else int(order.point)
        return [order.point, order.reason, period], fields | {"point": point}
    if order.action == "write-off":
        return [order.spot, order.reason, seen], fields | {"spot": order.spot}
    cents = 0 if order.action == "refund" else cents_of(order.dollars)
    amount = f"{cents // 100}.{cents % 100:02d}"
    if order.action == "hand-pay":
        return [order.spot, amount, order.reason], fields | {"spot": order.spot, "amount": cents}
    wager = _pick(order.wager, [each["name"] for each in config["wagers"]], "wager")
    fields["slot"] = wager << commands.SPOT_BITS | order.spot - 1
    if order.action == "refund":
        return [order.spot, order.wager, order.reason, period, seen], fields
    return [order.spot, order.wager, amount, order.reason, period, seen], fields | {"stake": cents}


def _pick(word: str, choices: list[str], what: str) -> int:
    if word not in choices:
        raise UserError(f"Choose a {what}: {', '.join(choices)}.")
    return choices.index(word)


def _with_person(order: ShiftOrder, number: str, pin: str) -> list[object]:
    is_removal = (order.action, order.role) == ("staff", "none")
    if not (re.fullmatch("[0-9]{1,6}", number) and (is_removal or re.fullmatch("[0-9]{4,8}", pin))):
        raise UserError("A staff number has 1 to 6 digits, and a PIN 4 to 8.")
    if is_removal:
        return [number, order.role]
    return [number, order.role, pin] if order.action == "staff" else [number, pin]


async def _refuse_if_stale(table: LiveTable, order: ShiftOrder, last: int) -> None:
    def is_rival(record: Record) -> bool:
        if record.kind not in commands.KINDS or kind_of(record) not in RIVALS[order.action]:
            return record.kind == commands.CONFIG
        if kind_of(record) in _ON_A_WAGER:
            return (record.slot & SPOT_MASK) + 1 == order.spot
        return getattr(record, "spot", order.spot) == order.spot

    if rival := await asyncio.to_thread(
        find_since, table.database, order.key_id, order.since, last, is_rival
    ):
        raise UserError(f"That has changed since you looked (record {rival.number}). Look again.")


def _outcome(landing: Landing, config: Config) -> Json:
    events = events_of(landing.record, config)
    return {
        "type": kind_of(landing.record),
        "number": landing.number,
        "amount": events[0].get("amount"),
        "words": record_in_words(events, titles_in(config)),
    }
