"""A page's order: it goes to the table with the state that its browser had, for the table to judge.

A refusal raised here is final. While the order may yet land, or may have, it is Undecided instead.
"""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, Field

from firmware.games.blocks import SMALL_INT_LIMIT
from firmware.journal.records import Record
from firmware.language.orders import has_lapsed
from firmware.money import parse_dollars
from host_tools.errors import UserError
from host_tools.link.orders import OutcomeUnknown
from host_tools.web.dealer_words import refusal_in_words, titles_in
from host_tools.web.landing import Landing, Wanted, find_landing
from host_tools.web.site import LiveTable
from host_tools.web.sockets import Undecided

Count = Annotated[int, Field(ge=0, lt=2**32)]


class Order(BaseModel, strict=True, extra="forbid"):
    """Release 0.1.0's pages send none of these, and get the server's latest."""

    stamp: Annotated[list[Count], Field(min_length=2, max_length=2)] | None = None
    after: Count | None = None  # the last record that the page's state showed
    check: bool = False  # it was sent before: say what became of it, and do not send it again


async def carry_out(
    table: LiveTable, order: Order, line: str, is_its_record: Callable[[Record], bool], by: str = ""
) -> Landing:
    """The record that the order made. `line` is its command, with every condition but the stamp."""
    view = view_for(table, order)
    start, seconds = order.stamp or view["stamp"]
    after = view["number"] if order.after is None else order.after
    wanted = Wanted((start, seconds), after, is_its_record)
    if not order.check:
        try:
            await table.insist(signed(f"{line} at={start}.{seconds}", by, view))
        except OutcomeUnknown:
            raise Undecided from None
    landing, view = await _look_for(table, wanted)
    if landing:
        return landing
    if order.check and has_lapsed(wanted.stamp, view["stamp"]):
        raise UserError("It did not reach the table in time.")
    raise Undecided


async def carry_out_for_staff(
    table: LiveTable, order: Order, line: str, is_its_record: Callable[[Record], bool], by: str
) -> Landing:
    """As `carry_out`, with a refusal in the words of the dealer's page."""
    try:
        return await carry_out(table, order, line, is_its_record, by)
    except Undecided:
        raise
    except UserError as error:
        titles = titles_in(table.config) if table.config else {}
        raise UserError(refusal_in_words(str(error), titles)) from None


def signed(line: str, by: str, view: dict[str, Any] | None) -> str:
    """With the login behind it, for a table that can record one."""
    return f"{line} by={by}" if by and view and "shift" in view else line


def cents_of(typed: str) -> int:
    cents = parse_dollars(typed.strip()) if typed.isascii() else None
    if cents is None:
        raise UserError("Write the amount in dollars, like 100 or 12.50.")
    if cents >= SMALL_INT_LIMIT:
        raise UserError("That amount is too large.")
    return cents


def view_for(table: LiveTable | None, order: Order) -> dict[str, Any]:
    """With no view, a new order is never sent, and an earlier one cannot be told yet."""
    view = table.view if table else None
    is_in_reach = table and table.connected
    if is_in_reach and view:
        return view
    if order.check:
        raise Undecided
    if is_in_reach:
        raise UserError("The table is out of service.")
    raise UserError("The table is out of reach. Nothing was sent to it.")


async def _look_for(table: LiveTable, wanted: Wanted) -> tuple[Landing | None, dict[str, Any]]:
    """The view is taken first, as every record behind it is in the database."""
    view, key_id = table.view, table.key_id
    if not view or not key_id:
        raise Undecided
    try:
        return await asyncio.to_thread(find_landing, table.database, key_id, wanted, view), view
    except (UserError, OSError, ValueError, LookupError):
        raise Undecided from None
