"""Journal records in words, for the console."""

from firmware import commands, const, faults
from firmware.commands import SPOT_BITS, SPOT_MASK
from firmware.games.game import Game
from firmware.journal.records import Record
from firmware.ledger.payouts import Payouts
from firmware.money import WIDE_BASE, dollars
from firmware.outcomes import CREDIT, DECLARED, HELD, REFUND, REVERSAL, TAX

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
        yield "  " + _outcome(game, *outcome)
    if record.kind != commands.BET:
        for way, slot, cents in record.moves:
            yield f"  {slot_name(game, slot)}: {_move(way, cents, not cents)}"


def summary(game: Game, record: Record) -> str:
    kind = record.kind
    fields = record.fields
    name = commands.KINDS[kind][0]
    if kind == commands.BET:
        stake = dollars(fields[1]) if fields[1] else "taken down"
        return f"bet {slot_name(game, fields[0])} {stake}"
    if kind in (commands.PAID, commands.CASH_OUT):
        where = slot_name(game, fields[0]) if kind == commands.PAID else f"spot {fields[0]} meter"
        verb = "collected" if fields[1] else "paid"
        return f"{verb} {where} {dollars(fields[2] * WIDE_BASE + fields[3])}"
    if kind == commands.BUY_IN:
        return f"buy-in spot {fields[0]} {dollars(fields[1])}"
    if kind == commands.LATE_CHIP:
        return f"late chip on {slot_name(game, fields[0])}: no wager"
    if kind == commands.FAULT:
        where = (
            f" at {slot_name(game, fields[2])}" if fields[:2] == [faults.SENSOR_STUCK, 1] else ""
        )
        return f"{faults.title(fields[0])}{where}{'' if fields[1] else ' is over'}"
    if kind == commands.BOOT:
        return f"boot: {commands.BOOT_CAUSES[fields[0]]}"
    if kind == commands.CRASH:
        return "crash: " + record.text.decode().strip().split("\n")[-1]
    if kind == commands.KEY:
        return "key on" if fields[0] else "key off"
    if kind == commands.DOOR:
        return "door open" if fields[0] else "door shut"
    if kind == commands.NO_ROLL:
        return "no-roll" + (f": {commands.NO_ROLL_CAUSES[fields[0]]}" if fields[0] else "")
    if kind == commands.READING and fields[0]:
        return f"no reading: refusal {fields[0]}"
    if kind in (commands.READING, commands.DISAGREEMENT):
        faces = "-".join(str(face) for face in fields if face)
        return f"read {faces}" if kind == commands.READING else f"the dealer overrules {faces}"
    if kind == commands.DICE_SET:
        return "dice set " + record.text.decode()
    if kind == commands.FIRST_DIE:
        return f"first die {fields[0]}: betting is shut"
    if kind == commands.CANCEL:
        return "die cancelled: " + commands.CANCEL_CAUSES[fields[0]]
    if kind == commands.MOVED:
        return "chips moved"
    if kind == commands.CLEAR:
        return "losers cleared"
    return f"{name} {game.describe(kind, fields)}".strip() if kind < commands.FIRST_NOTE else name


def _outcome(
    game: Game, type_: int, slot: int, level: int, stake: int, returned: int, flags: int
) -> str:
    wager = f"{slot_name(game, slot)} {dollars(stake)}{' of credits' if flags & CREDIT else ''}"
    if type_ == REFUND:
        return f"refund: {wager}"
    result = f"wins {dollars(returned - stake)}" if returned else "loses"
    note = ", tax flag" if flags & TAX else ", needs the key" if flags & HELD else ""
    note += ", declared" if flags & DECLARED else ""
    title = "reversal" if type_ == REVERSAL else "settlement"
    return f"{title}: {wager} {result} at level {game.level_name(slot, level)}{note}"
