"""One spot's part of a table's view, and the bets that its terminal may ask for."""

from dataclasses import asdict
from typing import Any

from pydantic import Field

from firmware.commands import BET, SPOT_BITS, TERMINAL
from firmware.games.blocks import SMALL_INT_LIMIT
from firmware.journal.records import Record
from host_tools.errors import UserError
from host_tools.link.orders import OutcomeUnknown
from host_tools.output.money import dollars
from host_tools.sign import Posting, postings_of
from host_tools.web.orders import Order, carry_out, view_for
from host_tools.web.player_words import news_in_words, notice_in_words, refusal_in_words
from host_tools.web.shift import bar_in, chips_owed, limits_in, takes_credits
from host_tools.web.showdown import showdown_state
from host_tools.web.site import LiveTable, LiveWager, wagers_in
from host_tools.web.sockets import Json, Undecided
from host_tools.web.visits import Visit, Visits

_CHIPS = (100, 500, 2_500, 10_000, 50_000, 100_000, 500_000, 2_500_000, 10_000_000)
_MOST_CHIPS = 6
_ROLLS = 8


class Bet(Order):
    """A whole stake and never a difference, with what the player saw when asking for it."""

    spot: int
    wager: str
    stake: int = Field(ge=0, lt=SMALL_INT_LIMIT)
    seen: int  # the stake that stood
    period: int


async def place_bet(table: LiveTable | None, bet: Bet) -> None:
    """Raises UserError unless the table took the bet."""
    view = view_for(table, bet)
    assert table
    postings = postings_of(table.config or {}, limits_in(view))
    names = [each.name for each in postings]
    if bet.wager not in names:
        raise UserError("This table has no such wager.")
    slot = _slot(names.index(bet.wager), bet.spot)

    def is_its_record(record: Record) -> bool:
        is_like = (record.kind, record.source) == (BET, TERMINAL)
        return is_like and (record.slot, record.stake) == (slot, bet.stake)

    start, seconds = stamp = bet.stamp or view["stamp"]
    line = f"terminal {bet.spot} {bet.wager} {dollars(bet.stake)}"
    line += f" period={bet.period} seen={bet.seen} at={start}.{seconds}"
    try:
        # Sent from here, where the refusal still has its code.
        refusal = None if bet.check else await table.command(line)
    except OutcomeUnknown:
        raise Undecided from None
    if refusal:
        posting = postings[names.index(bet.wager)]
        raise UserError(refusal_in_words(getattr(refusal, "code", ""), posting))
    after = view["number"] if bet.after is None else bet.after
    sent = Order(stamp=stamp, after=after, check=True)
    await carry_out(table, sent, line, is_its_record)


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
    visits = table.visits
    visit = visits.at(spot)
    chips, first_chip = chips_for(postings)
    noun = "roll" if postings[0].markers else "round"
    return {
        "spot": spot,
        "status": "ready",
        "table": table.name,
        "number": view["number"],
        "stamp": view["stamp"],
        "period": view["period"],
        # The seat that is dealt to first would read as the number of this one.
        "headline": "ROUND IN PLAY" if view["headline"].startswith("START") else view["headline"],
        "bar": bar_in(view),
        "credits": max(0, view["credits"][spot - 1]),
        "rolls": table.rolls[-_ROLLS:],
        "chips": chips,
        "first_chip": first_chip,
        "left_at": visit.left_at,
        "notices": _notices(visit, visits, view, spot, noun),
        "showdown": visit.showdown and showdown_state(visit.showdown, config, postings),
        "postings": [_posted(each) for each in postings],
        "wagers": [
            _standing(view, _slot(index, spot))
            | {
                "open": view["open"][index],
                "last": visit.last.get(posting.name),
                "news": _news(visits, spot, posting, _standing(view, _slot(index, spot))),
            }
            for index, posting in enumerate(postings)
        ],
    }


def _posted(posting: Posting) -> Json:
    posted = asdict(posting) | {"has_progress": bool(posting.markers) and not posting.by_name}
    if posting.by_name:  # a marker's name is the table file's, and no player's word
        posted["levels"] = [posting.levels[0], *(each.words for each in posting.markers)]
    return posted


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


def _news(visits: Visits, spot: int, posting: Posting, standing: Json) -> str:
    visit = visits.at(spot)
    events = [each for each in visit.news if each["wager"] == posting.name]
    news = news_in_words(events, posting, visits.due(spot, posting.name))
    is_live = standing["stake"] and not standing["in_chips"]
    is_on_credit = is_live or any(each.get("credit") for each in events)
    if is_on_credit and visit.has_bought_in and visits.is_left_over(spot, posting.name):
        return f"Placed before the buy-in. {news}".strip()
    return news


def _notices(visit: Visit, visits: Visits, view: dict[str, Any], spot: int, noun: str) -> list[str]:
    balance = view["credits"][spot - 1]
    # Records come ahead of the view, and a win is read against the balance that it made.
    known = (each for each in visit.notices if each.get("number", 0) <= view["number"])
    said = [words for each in known if (words := notice_in_words(each, noun, balance))]
    if balance < 0:
        said.append(f"You owe {dollars(-balance)}. Please see the dealer.")
    if owed := chips_owed(view, spot):
        said.append(f"You owe {dollars(owed)} in chips, which the dealer will collect.")
    held = [each for each in visit.news if each["type"] == "settlement" and each.get("needs_key")]
    if spot in view["held"] and any(each.get("credit") for each in held):
        said.append("A supervisor must approve your win when you cash out.")
    if any(visits.due(spot, each["wager"]) > 0 for each in held):
        said.append("A supervisor must approve your win before the dealer pays it.")
    return said


def chips_for(postings: list[Posting]) -> tuple[list[int], int]:
    """The chips on offer, of which one opens each wager; and the least that opens the most."""
    least, most = min(each.min for each in postings), max(each.max for each in postings)
    chips = {least}
    for each in sorted(postings, key=lambda each: -each.min):
        if not any(each.min <= chip <= each.max for chip in chips):
            chips.add(each.min)
    usual = [chip for chip in _CHIPS if least < chip <= most]
    for chip in [*sorted(each.min for each in postings), *usual]:
        if len(chips) < _MOST_CHIPS:
            chips.add(chip)
    offered = sorted(chips)
    return offered, max(offered, key=lambda chip: sum(p.min <= chip <= p.max for p in postings))
