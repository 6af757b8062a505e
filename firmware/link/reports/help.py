"""Every command, and what it means."""

from firmware import const
from firmware.language import lines
from firmware.refusals import entry

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps

_WORDS = const("""
help: this list
status: the state of play, wagers, payouts and faults
sensors: which sensors have a chip on them
meters: lifetime counts for each paytable
recall: the last ten games, or every record of one
memory: the heap and the journal
version: the program and its digest
ledtest: light every LED, for three seconds
config: the table's wagers, paytables and limits
log: the last N records: 10, or up to 200
time: the date, and when it was set
selftest: each part in turn, and whether it answers
bet: set a stake; 0 takes it down
close: no more bets
void: take back the last result
clear: the losing wagers have been taken
paid: that payout has been handed over
terminal: a host's bet from credits
buy-in: add to a spot's credits
cash-out: pay its credits, or collect its debt
dice-set: these dice are now in use
clock: date the journal
config-copy: put the configuration in the journal
refund: cancel a live wager
restake: correct its stake
set-point: follow the puck
write-off: give up a debt
hand-pay: pay outside the rules
staff: a host changes the roster
sign-in: who is dealing
sign-out: nobody is dealing
approve: who turned the key
open-table: begin a shift
close-table: end it
limits: use that set of limits
shake: close, and start by the dice
draw: close, and start at random
hand: such as: As Kd Qh Jk / 9c 9d / Ts
declare: win or lose, then a bonus class
surrender: give up the main wager
settle: settle the round
misdeal: refund the round
roll: the dice
no-roll: the throw does not count
""")


def report(parts: "Parts") -> "Steps":
    for name in sorted(lines.REPORTS):
        yield _line(name, lines.REPORTS[name])
    yield "With the supervisor's key, or from the table's host:"
    verbs = lines.verbs(parts.table.ledger.game)
    for name in sorted(verbs):
        yield _line(name, verbs[name][1])


def _line(name: str, usage: str) -> str:
    return f"  {name + ' ' + usage:<28} {entry(_WORDS, name)}"
