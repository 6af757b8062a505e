"""Journal records in words, for the console."""

from firmware import commands, const, faults
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.games.game import Game
from firmware.journal.records import Record
from firmware.ledger.payouts import Payouts
from firmware.money import dollars
from firmware.outcomes import CREDIT, DECLARED, HELD, REFUND, REVERSAL, TAX, Outcome

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


# For each way that chips move.
_MOVES = (
    "take {}",
    "collect {}",
    "pay {}",
    "hand back {}",
    "put up {} from tray",
    "put up {} from player",
)


def moves_due(payouts: Payouts, slot: int) -> list[tuple[int, str]]:
    """Each way that a slot's chips must move, with the dealer's words for it."""
    ways, uncounted = payouts.ways_due(slot), payouts.uncounted_ways(slot)
    return [
        (way, _move(way, cents, uncounted >> way & 1))
        for way, cents in enumerate(payouts.cents)
        if ways >> way & 1
    ]


def _move(way: int, cents: int, uncounted: int) -> str:
    amounts = ([dollars(cents)] if cents else []) + (["old stake"] if uncounted else [])
    return _MOVES[way].format(" and ".join(amounts))


def slot_name(game: Game, slot: int) -> str:
    index = slot >> SPOT_BITS
    # A record from before a change of configuration may name a wager that is gone.
    wager = game.wagers[index].name if index < len(game.wagers) else "wager"
    return f"spot {(slot & SPOT_MASK) + 1} {wager}"


def record_lines(game: Game, number: int, record: Record) -> "Iterator[str]":
    source = f" ({commands.SOURCES[record.source]})" if record.source else ""
    yield f"#{number} {summary(game, record)}{source}"
    for outcome in record.outcomes:
        yield "  " + _outcome(game, outcome)
    if record.kind != commands.BET:
        for way, slot, cents in record.moves:
            never = "do not " if record.kind == commands.WRITE_OFF else ""
            yield f"  {slot_name(game, slot)}: {never}{_move(way, cents, not cents)}"


def summary(game: Game, record: Record) -> str:
    kind = record.kind
    if kind == commands.BET:
        stake = dollars(record.stake) if record.stake else "taken down"
        return f"bet {slot_name(game, record.slot)} {stake}"
    if kind == commands.MOVED or (kind == commands.PAID and not record.handed_over()):
        return "chips moved"
    if kind in (commands.PAID, commands.CASH_OUT):
        is_paid = kind == commands.PAID
        where = slot_name(game, record.slot) if is_paid else f"spot {record.spot} meter"
        verb = "collected" if record.collected else "paid"
        return f"{verb} {where} {dollars(abs(record.handed_over()))}"
    if kind == commands.BUY_IN:
        return f"buy-in spot {record.spot} {dollars(record.amount)}"
    if kind == commands.LATE_CHIP:
        return f"late chip on {slot_name(game, record.slot)}: no wager"
    if kind == commands.FAULT:
        title = faults.title(record.code)
        if record.active and record.code == faults.SENSOR_STUCK:
            return f"{title} at {slot_name(game, record.detail)}"
        return title if record.active else title + " is over"
    if kind == commands.BOOT:
        return f"boot: {commands.BOOT_CAUSES[record.cause]}"
    if kind == commands.CRASH:
        return "crash: " + record.text.decode().strip().split("\n")[-1]
    if kind == commands.KEY:
        return "key on" if record.on else "key off"
    if kind == commands.DOOR:
        return "door open" if record.open else "door shut"
    if kind == commands.NO_ROLL:
        return "no-roll" + (f": {commands.NO_ROLL_CAUSES[record.cause]}" if record.cause else "")
    if kind == commands.READING and record.refusal:
        return f"no reading: refusal {record.refusal}"
    if kind in (commands.READING, commands.DISAGREEMENT):
        faces = "-".join(map(str, record.faces()))
        return f"read {faces}" if kind == commands.READING else f"the dealer overrules {faces}"
    if kind in (commands.DICE_SET, commands.BY):
        return ("by " if kind == commands.BY else "dice set ") + record.text.decode()
    if kind in commands.CORRECTIONS or kind >= commands.FIRST_OF_SHIFT:
        name, fields = commands.KINDS[kind]
        return " ".join(
            [name] + [_field(game, *each) for each in zip(fields, record.fields)]
        ).strip()
    if kind == commands.FIRST_DIE:
        return f"first die {record.face}: betting is shut"
    if kind == commands.CANCEL:
        return "die cancelled: " + commands.CANCEL_CAUSES[record.cause]
    if kind == commands.CLEAR:
        return "losers cleared"
    details = game.describe(kind, record.fields) if kind < commands.FIRST_NOTE else ""
    return f"{commands.KINDS[kind][0]} {details}".strip()


def _field(game: Game, name: str, value: int) -> str:
    if name == "slot":
        return slot_name(game, value)
    if name in ("stake", "amount"):
        return dollars(value)
    if name in ("reason", "role"):
        return (commands.REASONS if name == "reason" else commands.ROLES)[value]
    if name in ("was", "high", "low"):
        return ""
    return f"spot {value}" if name == "spot" else str(value)


def _outcome(game: Game, outcome: Outcome) -> str:
    type_, slot, level, stake, returned, flags = outcome
    wager = f"{slot_name(game, slot)} {dollars(stake)}{' of credits' if flags & CREDIT else ''}"
    if type_ == REFUND:
        return f"refund: {wager}"
    result = f"wins {dollars(returned - stake)}" if returned else "loses"
    note = ", tax flag" if flags & TAX else ", needs the key" if flags & HELD else ""
    note += ", declared" if flags & DECLARED else ""
    title = "reversal" if type_ == REVERSAL else "settlement"
    return f"{title}: {wager} {result} at level {game.level_name(slot, level)}{note}"
