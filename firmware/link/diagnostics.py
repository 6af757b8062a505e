"""The console's commands. Without the supervisor's key, it only reads."""

import gc

from firmware import commands, const, faults
from firmware.devices.lamps.markers import Markers
from firmware.devices.sensors.scan import SensorScan
from firmware.games.blocks import count_bits
from firmware.games.wager import LIVE, LOCKED
from firmware.journal.reading import records_between
from firmware.language import lines
from firmware.language.fields import whole_number
from firmware.language.lines import REPORTS
from firmware.language.wording import moves_due, record_lines, slot_name, summary
from firmware.ledger import meters
from firmware.ledger.ledger import FAULTS
from firmware.ledger.shift import DEALER, SUPERVISOR
from firmware.money import dollars
from firmware.outcomes import HELD, PAY
from firmware.refusals import Refusal
from firmware.table.table import Table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from firmware.devices.dealer.panel import Panel
    from firmware.devices.shaker.head_link import HeadLink
    from firmware.devices.shaker.shaker import Shaker


class Diagnostics:
    def __init__(
        self,
        table: Table,
        scan: SensorScan,
        markers: Markers,
        panels: "list[Panel]",
        shaker: "Shaker | None",
        head: "HeadLink | None",
    ) -> None:
        self._table = table
        self._scan = scan
        self._markers = markers

    def answer(self, line: bytes) -> "Iterator[str]":
        """Carry out a line now, and return the lines of its answer."""
        try:
            words = lines.words_of(line)
            if not words:
                return iter(())
            if words[0] not in REPORTS:
                return iter([self._change(line)])
            if len(words) > (2 if REPORTS[words[0]][0] else 1):
                raise Refusal("usage", words[0], REPORTS[words[0]][0] or "nothing after it")
            return self._report(words)
        except Refusal as refusal:
            return iter([f"refused: {refusal.words}"])

    def _report(self, words: list[str]) -> "Iterator[str]":
        reports: dict[str, Callable[..., Iterator[str]]] = {
            "help": self._help,
            "status": self._status,
            "sensors": self._sensors,
            "meters": self._meters,
            "recall": self._recall,
            "memory": self._memory,
            "version": self._version,
            "ledtest": self._ledtest,
        }
        return reports[words[0]](*words[1:])

    def _change(self, line: bytes) -> str:
        refusal = lines.execute(self._table, line, commands.CONSOLE)
        if not refusal:
            return "ok"
        return (
            f"refused: {refusal.words}{'. Try help' if refusal.code == 'unknown-command' else ''}"
        )

    def _help(self) -> "Iterator[str]":
        for name in sorted(REPORTS):
            yield f"  {name + ' ' + REPORTS[name][0]:<29}{REPORTS[name][1]}"
        yield "With the supervisor's key, or from the table's host:"
        verbs = lines.verbs(self._table.ledger.game)
        for name in sorted(verbs):
            yield f"  {name + ' ' + verbs[name][1]:<28} {verbs[name][2]}"

    def _status(self) -> "Iterator[str]":
        table = self._table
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
                    yield f"  {name} {stake} {state}, level {wager.level(spot)}"
        yield from self._payouts()
        for spot, balance in enumerate(ledger.credits.balances()):
            if balance:
                kind = "credits" if balance > 0 else "DEBT"
                yield f"spot {spot + 1} {kind} {dollars(abs(balance))}"

    def _payouts(self) -> "Iterator[str]":
        """Each slot's line has what the tray pays, and its other moves follow."""
        ledger = self._table.ledger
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

    def _sensors(self) -> "Iterator[str]":
        game = self._table.ledger.game
        yield f"{'spot':<14}" + "".join(f"{spot + 1:>3}" for spot in range(game.spots))
        for wager, present in zip(game.wagers, self._scan.present):
            marks = ["  O" if present >> spot & 1 else "  ." for spot in range(game.spots)]
            yield f"{wager.name:<14}" + "".join(marks)
        yield (
            "the chain is broken: these are its last good readings"
            if self._scan.broken
            else ("the chain is sound")
        )

    def _meters(self) -> "Iterator[str]":
        readings = self._table.ledger.meters.readings()
        for name in sorted(readings):
            yield name + " (counts and cents)"
            for meter, reading in zip(meters.NAMES, readings[name]):
                yield f"  {meter:<18}{reading:012d}"

    def _recall(self, which: str = "") -> "Iterator[str]":
        games = self._table.ledger.recall.games()
        if not games:
            return iter(["no games yet"])
        if not which:
            return self._list_games(games)
        return self._whole_game(*games[whole_number(which, "a game", 1, len(games)) - 1])

    def _list_games(self, games: list[tuple[int, int, int, int]]) -> "Iterator[str]":
        for back, (_, _, number, position) in enumerate(games):
            found = self._table.journal.read(number, position)
            if not found:
                yield f"{back + 1:>2}  #{number} is now only on the host"
                continue
            record = found[0]
            staked = dollars(sum(outcome.stake for outcome in record.outcomes))
            returned = dollars(sum(outcome.returned for outcome in record.outcomes))
            ending = summary(self._table.ledger.game, record)
            yield f"{back + 1:>2}  #{number} {ending}: staked {staked}, returned {returned}"

    def _whole_game(self, first: int, position: int, last: int, _: int) -> "Iterator[str]":
        number = 0
        for number, record in records_between(self._table.journal, first, position, last):
            yield from record_lines(self._table.ledger.game, number, record)
        if number != last:
            yield "the rest is now only on the host"

    def _memory(self) -> "Iterator[str]":
        journal = self._table.journal
        gc.collect()
        yield f"heap: {gc.mem_alloc()} bytes in use, {gc.mem_free()} free"
        yield f"journal: {journal.free()} of {journal.ring.size} bytes free"
        yield f"records: {journal.number}, of which the host has {journal.acked_number}"

    def _version(self) -> "Iterator[str]":
        for label, value in zip(
            ("version", "program", "hardware"), self._table.ledger.program.split()
        ):
            yield f"{label:<9}{value}"
        yield f"up for {self._table.clock.seconds} s"

    def _ledtest(self) -> "Iterator[str]":
        table = self._table
        if table.ledger.game.any_live() and not table.key_on:
            raise Refusal("key-for-ledtest")
        self._markers.start_test()
        return iter(["red, green, blue, white"])
