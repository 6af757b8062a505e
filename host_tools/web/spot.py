"""One spot's part of a table's view, and the bets that its terminal may ask for."""

from dataclasses import asdict
from typing import Any

from pydantic import Field

from firmware.commands import BET, SPOT_BITS, TERMINAL
from firmware.games.blocks import SMALL_INT_LIMIT
from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.journal.events import Event
from host_tools.output.money import dollars
from host_tools.sign import Posting, postings_of
from host_tools.web.orders import Order, carry_out, view_for
from host_tools.web.shift import bar_in, limits_in, takes_credits
from host_tools.web.site import LiveTable, LiveWager, wagers_in
from host_tools.web.sockets import Json

_CHIPS = (100, 500, 2_500, 10_000, 50_000, 100_000)
_ROLLS = 8
_RESULTS = ("settlement", "reversal", "refund")


class Bet(Order):
    """A whole stake and never a difference, with what the player saw when asking for it."""

    spot: int
    wager: str
    stake: int = Field(ge=0, lt=SMALL_INT_LIMIT)
    seen: int  # the stake that stood
    period: int


async def place_bet(table: LiveTable | None, bet: Bet) -> None:
    """Raises UserError unless the table took the bet."""
    view_for(table, bet)
    assert table
    names = [wager["name"] for wager in (table.config or {})["wagers"]]
    if bet.wager not in names:
        raise UserError("This table has no such wager.")
    slot = _slot(names.index(bet.wager), bet.spot)

    def is_its_record(record: Record) -> bool:
        is_like = (record.kind, record.source) == (BET, TERMINAL)
        return is_like and (record.slot, record.stake) == (slot, bet.stake)

    line = f"terminal {bet.spot} {bet.wager} {dollars(bet.stake)}"
    line += f" period={bet.period} seen={bet.seen}"
    await carry_out(table, bet, line, is_its_record)


def spot_state(table: LiveTable | None, spot: int) -> Json:
    """All that a terminal shows. It holds nothing of any other spot."""
    if not table or not table.connected:
        return {"spot": spot, "status": "out-of-reach"}
    view, config = table.view, table.config
    if not view or not config or spot > len(view["credits"]):
        return {"spot": spot, "status": "out-of-service"}
    if not takes_credits(config):
        return {"spot": spot, "status": "no-credits"}
    postings = postings_of(config, limits_in(view))
    results = _results(table.recent, spot)
    return {
        "spot": spot,
        "status": "ready",
        "table": table.name,
        "number": view["number"],
        "stamp": view["stamp"],
        "period": view["period"],
        "headline": view["headline"],
        "bar": bar_in(view),
        "credits": max(0, view["credits"][spot - 1]),
        "rolls": table.rolls[-_ROLLS:],
        "chips": _chips(postings),
        "postings": [
            asdict(each) | {"has_progress": bool(each.markers) and not each.by_name}
            for each in postings
        ],
        "wagers": [
            _standing(view, _slot(index, spot))
            | {"open": view["open"][index], "last": results.get(posting.name)}
            for index, posting in enumerate(postings)
        ],
    }


def _slot(wager: int, spot: int) -> int:
    return wager << SPOT_BITS | spot - 1


def _standing(view: dict[str, Any], slot: int) -> Json:
    live = next((each for each in wagers_in(view) if each.slot == slot), LiveWager(slot))
    return {
        "stake": live.stake,
        "locked": bool(live.locked),
        "level": live.level,
        "in_chips": not live.on_credit,
    }


def _results(events: list[Event], spot: int) -> dict[str, Event]:
    """Each wager's last outcome. A cash-out ends a player's visit, and so forgets them."""
    results: dict[str, Event] = {}
    for event in events:
        if event.get("spot") == spot and event["type"] in _RESULTS:
            results[event["wager"]] = event
        elif event.get("spot") == spot and event["type"] == "cash-out":
            results.clear()
    return results


def _chips(postings: list[Posting]) -> list[int]:
    """The usual chips, and each wager's minimum, so that one touch can always make a bet."""
    most = max(each.max for each in postings)
    return sorted({chip for chip in _CHIPS if chip <= most} | {each.min for each in postings})
