"""The trainee's guide, held against what the firmware does with each button."""

import re

import pytest

from host_tools.web.virtual.guide import Setting, guide_to
from tests.support.people import host_link, serial_text, throw
from tests.support.shifts import PINS, ROSTER, STAFFED
from tests.support.tables import ASIA, CRAPS

BUTTONS = "123A456B789C*0#D"
HOME = r"^(\d-\d )?(POINT|COME-OUT|NEW ROUND|START )"
SHAKER = '\n[hardware]\nshaker = "automatic"\ndice_head = true\nconfirm_reads = true\n'
# What must follow each caption: in the display, its rows joined by "|", and then the new records.
EFFECTS = {
    "die": r"DICE (\d-)*{key}-_|#\d+ (roll|shake) [\d -]*{key} ",
    "close": r"#\d+ close|CLOSED",
    "no roll": r"#\d+ no-roll",
    "draw": r"#\d+ draw",
    "shake": r"Dice in play",
    "right": r"#\d+ roll",
    "recall": r"7=older",
    "void": r"^Void the last",
    "stake": r"^Stake or credits",
    "menu": r"D#=table",
    "table": r"Spot .*D_",
    "new dice": r"^New set of dice",
    "done": r"#\d+ (paid|chips moved)",
    "take all": r"^All \d+ lost taken",
    "reopen": r"#\d+ die cancelled",
    "misdeal": r"^Misdeal",
    "surrender": r"^Surrender",
    "redo": r"^Redo",
    "settle": r"#\d+ settle",
    "win": r"#\d+ declare \d win|^Seat \d bonus",
    "lose": r"#\d+ declare \d lose|^Seat \d bonus",
    "cards": r"^Seat \d +__",
    "point": r"\._",
    "older": r"^(-\d|No games)",
    "next set": r"Use weekend",
    "sign in": r"^sign-in",
    "sign out": r"^Sign out",
    "approve": r"^approve",
    "shift": r"1=open",
    "limits": r"1=next set",
    "correct": r"1=refund",
    "HR": r"^Spot \d+ HR",
    "SS": r"^Spot \d+ SS",
    "buy in": r"buys in",
    "cash out": r"cashes out",
    "joker": r"Jk",
    **{word: rf"{letter}_" for word, letter in zip(
        ("ace", "ten", "jack", "queen", "king"), "ATJQK", strict=True)},
    **{suit: rf" 9{suit[0]} " for suit in ("club", "diamond", "heart", "spade")},
    **dict.fromkeys(("cancel", "no", "out", "go on", "restart"), HOME + r"(?!.*DICE \d)"),
}  # fmt: skip
# A button that is of use may still be against the rules just now.
BY_THE_RULES = r"^NO: (seat \d has no|the dice are|there is no|no dealer|the table is closed)"


class Trainee:
    def __init__(self, table, panel=1):
        self.table, self.panel = table, panel
        self.setting = Setting(has_dice=panel == 1)

    def rows(self):
        return self.table.look().displays[self.panel - 1]

    def guide(self):
        return guide_to(self.rows(), self.setting)

    def shown(self):
        return "|".join(row.rstrip() for row in self.rows())

    def try_button(self, key):
        guide, before = self.guide(), self.shown()
        self.table.wait(450)
        serial_text(self.table)
        self.table.press(key, self.panel)
        self.table.wait(20)
        after, records = self.shown(), serial_text(self.table)
        caption, story = guide.keys.get(key), f"{key} at {before} gave {after} {records}"
        words = " ".join(after.replace("|", " ").split())
        if caption is None:
            # Behind a message the buttons still work, as its guide says.
            is_refusal = re.match("NO: |Nothing to|Chips move", after)
            is_dropped = guide.screen in ("suit", "secret", "entry", "dice", "refused")
            assert guide.screen == "message" or not re.search(r"#\d+ ", records), story
            assert after == before or is_refusal or is_dropped or guide.screen == "message", story
        elif caption in EFFECTS:
            effect = EFFECTS[caption].replace("{key}", key)
            assert re.search(effect, f"{after} {records}") or re.match(BY_THE_RULES, words), story
        elif caption == "erase":
            assert after.count("__") > before.count("__") or len(after) < len(before), story
        else:
            assert after != before, story


def bets(*spots):
    return "".join(f"C{spot}#1{spot}0#" for spot in spots)


SEVEN_CARDS = "91929341C3C211"
CRAPS_SCREENS = {
    "bets": "",
    "closed": "A",
    "dice": "3",
    "rekey": "3D",
    "entry": "C1#15",
    "entry of a spot": "C1",
    "menu": "C1#",
    "menu of the table": "CD#",
    "secret": "CD#11",
    "question": "CD#5",
    "result": "CD#5#",
    "refused": "C99#",
    "message": "D",
    "recall": "227",
    "payout": bets(1) + "34",
    "losers": bets(1, 2) + "34",
    "shaking": "8",
}
ASIA_SCREENS = {
    "bets": "",
    "closed": "A",
    "dice": "33",
    "seat": bets(1) + "B",
    "settle": bets(1) + "B1",
    "rank": bets(1) + "B391",
    "suit": bets(1) + "B39",
    "cards": bets(1) + "B3" + SEVEN_CARDS,
    "payout": bets(1) + "B1#",
}
LIMITS = "\n[limits.weekend]\nhot-roller = { min = 5, max = 200 }\n"
TWO_ENDS = CRAPS + SHAKER + "second_panel_from = 9\n"
CASES = [
    *((CRAPS + LIMITS + SHAKER, 1, *each) for each in CRAPS_SCREENS.items()),
    *((ASIA + SHAKER, 1, *each) for each in ASIA_SCREENS.items()),
    (TWO_ENDS, 2, "bets", ""),
    (STAFFED, 1, "table-closed", ""),
]
QUICK = ("recall", "settle")


def at_screen(simulate, text, panel, screen, keys, name):
    trainee = Trainee(simulate(text, name), panel)
    trainee.table.turn_key(True)
    trainee.table.press(keys, panel)
    if screen == "rekey":
        trainee.table.press("#")
    trainee.table.wait(20)
    assert trainee.guide().screen == screen.split()[0], trainee.shown()
    return trainee


@pytest.mark.parametrize(
    ("text", "panel", "screen", "keys"),
    [
        pytest.param(*case, id=case[2], marks=() if case[2] in QUICK else pytest.mark.full)
        for case in CASES
    ],
)
def test_each_button_does_what_its_caption_says(simulate, text, panel, screen, keys):
    trainee = start = None
    for index, key in enumerate(BUTTONS):
        if not trainee or trainee.shown() != start:
            trainee = at_screen(simulate, text, panel, screen, keys, f"table-{index}")
            start = trainee.shown()
        trainee.try_button(key)


def test_the_cameras_read_is_confirmed_or_keyed(simulate):
    trainee = Trainee(simulate(CRAPS + SHAKER))
    trainee.table.throw([2, 2])
    assert trainee.guide().screen == "read"
    trainee.try_button("#")

    trainee.table.press("8")
    trainee.table.power_cycle()
    trainee.table.wait(10_000)  # until the motor cannot be coasting
    assert trainee.guide().screen == "unread"
    for key in "8#D25":
        trainee.try_button(key)
    assert trainee.shown().startswith("2-5 ")


def test_a_large_win_waits_for_the_other_ends_losers_and_then_for_the_key(simulate):
    trainee, far = Trainee(table := simulate(TWO_ENDS)), Trainee(table, panel=2)
    table.press("C9#25#", panel=2)
    table.press("C1#1100#")
    throw(table, "13", "14", "22", "23", "15", "24", "33", "26", "35", "44", "36", "45", "46", "34")
    assert trainee.guide().screen == "wait"
    far.try_button("D")
    assert trainee.guide().screen == "held"
    table.turn_key(True)
    assert trainee.guide().screen == "payout"
    trainee.try_button("D")


def test_a_staffed_table_is_opened_by_the_keys_that_the_guide_names(simulate):
    trainee = Trainee(table := simulate(STAFFED + '\n[hardware]\nlink = "uart"\n'))
    link = host_link(table)
    assert not any(link.command(line) for line in ROSTER)
    assert "turn the supervisor's key on" in trainee.guide().waiting
    table.turn_key(True)
    for approved, person in ((False, 91), (True, None), (True, 11)):
        trainee.setting = Setting(key_on=True, approved=approved)
        told = re.search(r"ress ([CD#\d ]+)", trainee.guide().waiting)[1].replace(" ", "")
        table.press(told + (f"{person}#{PINS[person]}#" if person else ""))
        trainee.try_button("*")
    assert trainee.guide().screen == "bets"


def test_lost_keys_an_open_door_a_lock_and_a_power_cut(simulate):
    trainee = Trainee(table := simulate(CRAPS))
    table.set_chip("keypad", "attached", True)  # which starts it afresh
    table.wait(1500)
    assert trainee.guide().screen == "keys-lost"
    for key in "3ACD#*":
        trainee.try_button(key)

    table.set_door(True)
    assert "Shut the cabinet door" in guide_to(trainee.rows(), Setting(door_open=True)).waiting
    table.set_door(False)

    table.set_chip("fram", "attached", False)
    table.power_cycle()
    assert trainee.guide().screen == "locked"
    for key in BUTTONS:
        trainee.try_button(key)

    table.power_off()
    assert guide_to(trainee.rows(), Setting(powered=False)).screen == "off"
