"""Asia Poker rounds for the host's tools, played by the firmware's ledger into signed journals."""

from benchmarks.journal_maker import JournalMaker
from firmware.cards import BONUS_CLASSES
from firmware.commands import BET, DECLARE, HAND, KEYPAD, SHAKE, SURRENDER, Command
from host_tools.files.resources import HW
from host_tools.store.keys import KeyStore
from host_tools.table_file import load_table
from tests.support.asia_cards import cards_of

BONUS = 16  # seat 1's slot
EIGHTS = "8s 8h 8d 8c / As Ah / Jk"
DEALERS = "Ts Th 6c 3d / Qs Jc / Tc"


def asia_config():
    return load_table(HW / "tables" / "asia-poker.toml").config()


def hand(seat, text):
    return HAND, seat, *cards_of(text)


def declare(seat, won, bonus="none"):
    return DECLARE, seat, won, BONUS_CLASSES.index(bonus)


# On `settle`: seat 1 wins $25 and the capped $50,000 by its cards. Seat 2 is declared to lose $10
# and to win $20 on a flush. Seat 3 has surrendered $10.
UP_TO_SETTLE = (
    (BET, 0, 2500),
    (BET, BONUS, 2500),
    (BET, 1, 1000),
    (BET, BONUS + 1, 500),
    (BET, 2, 1000),
    (SHAKE, 6, 5, 2),
    (SURRENDER, 3),
    hand(1, EIGHTS),
    declare(2, 0, "flush"),
    hand(0, DEALERS),
)


class AsiaJournal(JournalMaker):
    def __init__(self, database, config=None):
        super().__init__(database, KeyStore(), config or asia_config())

    def enter(self, *steps, tamper=None):
        """Each step is a kind and its fields. Returns the last one's record number."""
        for step in steps:
            command = command_of(step)
            assert not self.ledger.refusal(command), step
            outcomes = self.ledger.apply(command, self.journal.number + 1, self.journal.position)
            if tamper:
                tamper(outcomes)
            self.append(command, outcomes)
        return self.journal.number


def command_of(step):
    kind, *fields = step
    command = Command().set(kind, KEYPAD)
    command.fields[: len(fields)] = fields
    return command
