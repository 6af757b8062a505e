"""The state of play."""

from firmware import const, faults
from firmware.games.blocks import count_bits
from firmware.games.wager import LIVE, LOCKED
from firmware.language.wording import moves_due, slot_name
from firmware.ledger.ledger import FAULTS
from firmware.ledger.shift import DEALER, SUPERVISOR
from firmware.money import dollars
from firmware.outcomes import HELD, PAY
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    table = parts.table
    ledger = table.ledger
    game = ledger.game
    betting = "closed" if ledger.betting_closed() else "open"
    yield f"table {ledger.config['table']}, {game.name}, {game.spots} spots"
    yield f"{game.headline().lower()}, betting {betting}"
    yield f"key {'on' if table.key_on else 'off'}, door {'open' if table.door_open else 'shut'}"
    shift = ledger.shift
    if shift.roster:
        dealer, supervisor = shift.memory[DEALER], shift.memory[SUPERVISOR]
        yield f"dealer {dealer or 'none'}, supervisor {supervisor or 'none'}"
    if bar := shift.bars_play():
        yield Refusal(bar).words
    if shift.limit_names[1:]:
        yield "limits: " + shift.limits_name()
    yield "faults: " + (", ".join(faults.titles(ledger.status[FAULTS])) or "none")
    yield f"wagers: {game.live_count()}"
    for wager in game.wagers:
        for spot in range(game.spots):
            if wager.sets[LIVE] >> spot & 1:
                state = "locked" if wager.sets[LOCKED] >> spot & 1 else "placed"
                name = slot_name(game, wager.first_slot + spot)
                stake = dollars(wager.stakes[spot])
                level = wager.level(spot) and game.level_name(wager.first_slot, wager.level(spot))
                yield f"  {name} {stake} {state}, level {level}"
    yield from _payouts(parts)
    for spot, balance in enumerate(ledger.credits.balances()):
        if balance:
            kind = "credits" if balance > 0 else "DEBT"
            yield f"spot {spot + 1} {kind} {dollars(abs(balance))}"


def _payouts(parts: "Parts") -> "Steps":
    """Each slot's line has what the tray pays, and its other moves follow."""
    ledger = parts.table.ledger
    payouts = ledger.payouts
    due = sum(count_bits(spots) for spots in payouts.due)
    yield f"losers to clear: {payouts.losers()}, payouts due: {due}"
    for slot in payouts.waiting_slots():
        moves = moves_due(payouts, slot)
        pay = payouts.cents[PAY]
        amount = " " + dollars(pay) if pay else ""
        held = ", needs the key" if payouts.flags(slot) & HELD else ""
        yield f"  {slot_name(ledger.game, slot)}{amount}{held}"
        yield from ("    " + words for way, words in moves if way != PAY)
