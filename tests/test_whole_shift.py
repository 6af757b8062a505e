"""A shift worked from the keypad with the host away, by people who go only by the display.

Their chips are counted as they move them, and the office's figures must agree with that count.
"""

import json
import re
from collections import Counter

import pytest

from host_tools.link.table_sync import TableSync
from host_tools.store.database import Database
from host_tools.store.keys import KeyStore
from tests.support.cli import json_lines, lammer_here
from tests.support.people import HR, display, host_link, throw
from tests.support.shifts import PINS, ROSTER, STAFFED

MENU = "CD#"
TWO_NUMBERS = ("13", "22", "14", "23")
WAYS = {
    "TAKE": ("felt", "tray"),
    "PAY": ("tray", "player"),
    "HAND BACK": ("felt", "player"),
    "COLLECT": ("player", "tray"),
    "PUT UP FROM TRAY": ("tray", "felt"),
    "PUT UP FROM PLAYER": ("player", "felt"),
}


class Crew:
    def __init__(self, table):
        self.table = table
        self.chips = Counter()

    def move(self, source, target, dollars):
        self.chips.update({source: -round(dollars * 100), target: round(dollars * 100)})
        assert self.chips["felt"] >= 0

    def key(self, buttons, then):
        self.table.press(buttons)
        assert then in " ".join(display(self.table))
        if "*=go on" in display(self.table):
            self.table.press("*")
        self.table.wait(4100)

    def sign_in(self, number):
        self.key(f"{MENU}1{number}#{PINS[number]}#", f"Signed in: {number}")

    def approve(self, number):
        self.table.turn_key(False)
        self.table.turn_key(True)
        self.key(f"{MENU}3{number}#{PINS[number]}#", f"Approved: {number}")

    def bet(self, spot, dollars):
        self.table.press(f"C{spot}#1{dollars}#")
        self.move("player", "felt", dollars)

    def correct(self, buttons, summary, then="Done"):
        self.key(f"{MENU}6{buttons}", summary)
        self.key("#", then)

    def follow_payouts(self):
        for _ in range(20):
            self.table.wait(450)
            rows = display(self.table)
            if not rows[1].endswith("D=done"):
                return
            told = r"(TAKE|PAY|HAND BACK|COLLECT|PUT UP) \$([\d.]+)( FROM \w+)?"
            for verb, dollars, source in re.findall(told, " ".join(rows[2:])):
                self.move(*WAYS[verb + source], float(dollars))
            self.table.press("D")
        pytest.fail("the payouts never ended")


def work_a_shift(crew):
    table = crew.table
    crew.key("3", "the table is closed")
    crew.approve(91)
    crew.key(f"{MENU}41#", "Table open")
    table.turn_key(False)
    crew.key(f"{MENU}111#0000#", "wrong number or PIN")
    crew.key(f"{PINS[11]}#", "Signed in: 11")

    for spot, dollars in ((1, 5), (2, 20), (3, 7)):
        crew.bet(spot, dollars)
    table.set_sensor(4, HR, True)
    crew.move("player", "felt", 5)
    throw(table, *TWO_NUMBERS[:2])
    crew.correct("13#12", "Refund 3 HR $7.00 late-bet", then="needs the supervisor's key")
    crew.approve(91)
    crew.correct("13#12", "Refund 3 HR $7.00 late-bet")
    crew.correct("21#112A5#1", "Restake 1 HR to $12.50 miskeyed")
    table.turn_key(False)
    crew.follow_payouts()

    crew.sign_in(12)
    throw(table, *TWO_NUMBERS[2:])
    table.power_cycle()
    throw(table, "34")  # it was really a 6
    crew.follow_payouts()
    crew.approve(92)
    crew.key("9#", "COLLECT")
    crew.correct("42#4", "Write off spot 2 $100.00 player-left")
    crew.correct("12#14", "Refund 2 HR $20.00 player-left")
    crew.follow_payouts()
    crew.correct("36#6", "Set the point 6 other")
    table.turn_key(False)
    throw(table, "15", "34")
    table.power_cycle()
    crew.follow_payouts()

    crew.approve(91)
    crew.key(f"{MENU}51#", "Limits changed")
    crew.key("C5#15#", "under the minimum")
    crew.bet(5, 10)
    crew.correct("54#15#5", "Hand pay spot 4 $15.00 dispute", then="Now pay $15.00")
    crew.move("tray", "player", 15)
    crew.key(f"{MENU}42#", "a wager is live")
    throw(table, "61")
    crew.follow_payouts()
    crew.key(f"{MENU}42#", "Closed")


def test_a_whole_shift_balances_and_each_exception_names_its_people(simulate, tmp_path):
    table, db, sheet = simulate(STAFFED), tmp_path / "audit.db", tmp_path / "sheet.html"
    KeyStore().add(table.folder.key())
    link = host_link(table)
    assert [link.command(line) for line in ROSTER] == [None] * len(ROSTER)
    crew = Crew(table)

    work_a_shift(crew)

    with Database(db, create=True) as database:
        sync = TableSync(host_link(table), database)
        sync.set_clock()
        sync.take_statement()
    audit = lammer_here("audit", "--db", db)
    assert audit.returncode == 0, audit.stdout

    # Wins of $62.50 and $25, a win of $100 that was not got back, the hand pay, and a loser.
    assert dict(crew.chips) == {"felt": 0, "tray": -19_250, "player": 19_250}
    report = json.loads(lammer_here("report", "--db", db, "--json").stdout)
    (shift,) = report["by_shift"]
    assert shift["tray_gain"] == shift["tray_moved"] == crew.chips["tray"]
    assert (report["staked"], report["returned"], report["hand_pays"]) == (2750, 10_500, 1500)
    assert lammer_here("report", "--db", db, "--closing-sheet", sheet).returncode == 0
    assert "-$192.50" in sheet.read_text(encoding="utf-8")

    exceptions = json_lines(lammer_here("exceptions", "--db", db, "--json"))
    assert [(e["type"], e["dealer"], e["supervisor"], e.get("reason")) for e in exceptions] == [
        ("refund", 11, 91, "late-bet"),
        ("restake", 11, 91, "miskeyed"),
        ("void", 12, 92, None),
        ("write-off", 12, 92, "player-left"),
        ("refund", 12, 92, "player-left"),
        ("set-point", 12, 92, "other"),
        ("hand-pay", 12, 91, "dispute"),
    ]
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("audit.db*"))
    assert PINS[91].encode() not in stored
