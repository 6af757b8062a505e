"""Why a table says no. Programs go by a refusal's code, which never changes; people by its words.

The rules return just the code, which allocates nothing. It is put into words where it is shown.
"""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Literal

    Code = Literal[
        "door-open", "journal-full", "no-such-place", "locked", "no-such-slot", "wager-locked",
        "under-minimum", "over-maximum", "no-such-face", "no-losers", "nothing-due", "losers-first",
        "key-for-console", "key-for-void", "key-for-win", "key-for-cash-out", "key-for-class",
        "key-for-no-roll", "key-for-ledtest", "counted-already", "die-keyed", "throw-uncounted",
        "dice-in-play", "dome-open", "motor-runs-on", "in-chips", "on-credits", "too-few-credits",
        "no-such-spot", "no-credits", "in-debt", "buy-in-range", "moved-on", "lapsed",
        "wager-changed", "credits-changed", "not-craps", "closed-until-roll", "no-roll-to-void",
        "point-is-set", "come-out-only", "after-seven-only", "not-asia-poker", "closed-for-round",
        "no-round-to-void", "no-round", "not-started", "started", "no-such-draw", "lone-bonus",
        "empty-seat", "bonus-stays", "exposed", "no-such-card", "card-twice", "card-seen",
        "dealer-foul", "no-such-result", "no-bonus", "cards-needed", "wrong-class", "foul",
        "no-result", "no-dealer-hand", "contradicted", "empty-line", "long-line", "not-ascii",
        "unknown-command", "usage", "out-of-range", "unknown-wager", "not-an-amount", "long-name",
        "not-a-condition", "host-only", "not-a-card", "not-a-class", "class-needed",
        "key-for-this", "no-approval", "table-closed", "table-open", "no-dealer", "not-clear",
        "no-staff", "roster-full", "not-on-roster", "not-a-supervisor", "dealer-approves",
        "wrong-pin", "pin-wait", "not-a-pin", "host-only-roster", "credits-off", "no-wager",
        "no-point", "no-debt", "hand-pay-range", "put-up-first", "not-one-of", "no-memory",
        "report-failed",
    ]  # fmt: skip

# One text, as a dictionary of as many short ones would take twice the heap.
_WORDS = const("""
door-open: play is suspended: the door is open
journal-full: the journal is full: connect the host
no-such-place: the journal has no such place
locked: LOCKED {}: {}
no-memory: too little memory for that report now; play goes on
report-failed: that report failed with {}
no-such-slot: this table has no such wager or spot
wager-locked: that wager is locked until it settles
under-minimum: under the minimum: {} takes {} to {}
over-maximum: over the maximum: {} takes {} to {}
no-such-face: a die shows 1 to 6
no-losers: there are no losing wagers to clear
nothing-due: nothing is due there
losers-first: clear the losing wagers first

key-for-console: the console only reads, unless the supervisor's key is on
key-for-void: void needs the supervisor's key
key-for-win: that win needs the supervisor's key
key-for-cash-out: that cash-out needs the supervisor's key
key-for-class: that class needs the supervisor's key
key-for-no-roll: the dice are down: to throw them out needs the supervisor's key
key-for-ledtest: the test would hide live wagers' markers: it needs the key
key-for-this: that needs the supervisor's key

no-approval: a supervisor must approve first
table-closed: the table is closed
table-open: the table is open already
no-dealer: no dealer has signed in
not-clear: a wager is live, or chips or credits are due
no-staff: this table's file has no [staff] section
roster-full: the roster is full
not-on-roster: that number is not on the roster
not-a-supervisor: that is not a supervisor's number
dealer-approves: whoever deals cannot approve
wrong-pin: wrong number or PIN
pin-wait: too many wrong PINs: wait {} seconds
not-a-pin: a staff number is 1 to 999999, and a PIN has 4 to 8 digits
host-only-roster: only the host changes the roster

no-wager: no wager is live there
no-point: this game has no such point
no-debt: that spot owes nothing
hand-pay-range: a hand pay is $0.01 to $1,000,000
put-up-first: put up the corrected stake first

counted-already: that throw is counted already: close betting for a new one
die-keyed: betting is shut: a die has been keyed
throw-uncounted: the last throw has not been counted
dice-in-play: the dice are still in play
dome-open: the dome is open
motor-runs-on: the motor will not stop: key the dice

credits-off: this table takes no credits
in-chips: that wager is in chips
on-credits: that wager is on credits
too-few-credits: there are not enough credits
no-such-spot: this table has no such spot
no-credits: that spot has no credits
in-debt: that spot has a debt: collect it with cash-out
buy-in-range: a buy-in is $0.01 to $1,000,000

moved-on: too late: play has moved on
lapsed: too late: that was too long on its way
wager-changed: that wager has changed
credits-changed: those credits have changed

not-craps: that is not a craps command
closed-until-roll: betting is closed until the next roll
no-roll-to-void: there is no roll left to take back
point-is-set: {} closed with this shooter's first point
come-out-only: {} is open only on a come-out
after-seven-only: {} is open only right after a 7

not-asia-poker: that is not an Asia Poker command
closed-for-round: betting is closed until this round ends
no-round-to-void: there is no round left to take back
no-round: no round has begun
not-started: shake or draw first
started: this round has its start already: settle it, or call a misdeal
no-such-draw: a draw is 1 to 7
lone-bonus: the bonus needs a main wager
empty-seat: that seat has no wager standing
bonus-stays: a seat with a bonus wager cannot surrender
exposed: that seat's hand is exposed already
no-such-card: there is no such card
card-twice: that hand holds a card twice
card-seen: a card in that hand has been seen already this round
dealer-foul: the dealer's hand is a foul: set it high, medium, low
no-such-result: there is no such result
no-bonus: that seat has no bonus wager
cards-needed: that class needs its seven cards
wrong-class: that is not the class of the seat's cards
foul: that seat's hand is a foul, and loses
no-result: seat {} has no hand and no declared result
no-dealer-hand: the dealer's hand is missing
contradicted: the cards contradict seat {}'s declared result

empty-line: the line is empty
long-line: the line is longer than {} characters
not-ascii: the line holds a character that is not plain ASCII
unknown-command: '{}' is not a command at this table: it plays {}
usage: {} takes {}
out-of-range: {} is {} to {}, not '{}'
unknown-wager: no wager '{}' here: this table has {}
not-an-amount: '{}' is not an amount: write dollars, like 5 or 2.50
not-one-of: {} is one of {}
long-name: a name has at most {} characters
not-a-condition: '{}' is not a condition of {}
host-only: only the host speaks for a terminal
not-a-card: '{}' is not a card: write As, Td, 10d or Jk
not-a-class: '{}' is not a bonus class, such as none or full-house
class-needed: that seat has a bonus wager: name its class, or none
""")


def entry(text: str, name: str) -> str:
    """The rest of the line that starts with this name and a colon."""
    start = text.index("\n" + name + ": ") + len(name) + 3
    return text[start : text.index("\n", start)]


class Refusal(Exception):
    """A code, and its words with the facts filled in."""

    def __init__(self, code: "Code", *facts: object) -> None:
        self.code = code
        self.words = entry(_WORDS, code).format(*facts)
        super().__init__(self.words)
