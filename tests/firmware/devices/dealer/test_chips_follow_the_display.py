"""A dealer who lags, and does just what the display says, leaves every chip where it belongs.

The chips are counted here, from the display's words. Where they belong comes from the host's rules.
"""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from host_tools.rules import table_for
from host_tools.simulator.folder import TableFolder
from tests.support.micropython import run_on_micropython
from tests.support.tables import table_file

PROGRAM = Path(__file__).parent / "on_micropython" / "follow_display.py"
SPOTS = (1, 2)
STAKES = (0, 5, 5, 5, 10, 12.5, 100)
LABELS = {"HR": "hot-roller", "SS": "sharp-shooter", "MAIN": "asia-poker", "BONUS": "asia-bonus"}
WAYS = {
    "TAKE": ("felt", "tray"),
    "COLLECT": ("player", "tray"),
    "PAY": ("tray", "player"),
    "HAND BACK": ("felt", "player"),
    "PUT UP FROM TRAY": ("tray", "felt"),
    "PUT UP FROM PLAYER": ("player", "felt"),
}
SENTENCE = re.compile(
    r"(TAKE|COLLECT|PAY|HAND BACK|PUT UP|LEAVE UP) \$(\d+)\.(\d\d)( FROM \w+)? ?|#=all \d+ taken"
)
TABLE = """
table = "T"
game = "{}"
spots = 2
supervisor = {{ win_over = 100 }}
hardware = {{ link = "uart" }}
"""
# Paytables that pay early, so that wins are as common as losses.
DICE_WAGERS = """
[wagers.hot-roller]
pays = { 1 = "1 for 1", 2 = "3 to 1", 3 = "10 to 1", 4 = "20 to 1", 5 = "50 to 1", 6 = "99 to 1" }
min = 1
max = 100
[wagers.sharp-shooter]
min = 1
max = 100
[wagers.sharp-shooter.pays]
""" + "".join(f'{level} = "{level * 2} to 1"\n' for level in range(1, 11))
ASIA_WAGERS = """
wagers.asia-poker = { min = 1, max = 100 }
wagers.asia-bonus = { paytable = "AP-NJ", min = 1, max = 100 }
"""
CLASSES = ("none", "straight", "three-of-a-kind")


def turns_for(game, names, count, chance):
    turns = []
    while len(turns) < count:
        spot, wager = chance.choice(SPOTS), chance.choice(names)
        bet = f"{spot} {wager} {chance.choice(STAKES):.2f}"
        choices = {
            (f"bet {bet}",): 25,
            (f"terminal {bet}",): 4,
            (f"buy-in {spot} 100",): 1,
            (f"cash {spot}",): 0.5,
            ("step",): 14,
            ("void",) * chance.randint(1, 4): 6,
            ("key",): 2,
            ("cut",): 1,
            tuple(_play(game, spot, chance)): 30,
            tuple(_rest(game)): 2,
        }
        turns += chance.choices(list(choices), list(choices.values()))[0]
    return turns + _rest(game)


def _play(game, spot, chance):
    if game != "asia-poker":
        return [f"roll {chance.randint(1, 6)} {chance.randint(1, 6)}"]
    results = [
        f"declare {seat} {chance.choice(['win', 'lose'])} {bonus}"
        for seat in SPOTS
        for bonus in ("none", chance.choice(CLASSES))
    ]
    ending = chance.choices([[*results, "settle"], ["misdeal"], []], [8, 1, 1])[0]
    return ["shake 1 2 3", *[f"surrender {spot}"] * (chance.random() < 0.3), *ending]


def _rest(game):
    """Asia Poker shows its payouts only between rounds."""
    return ["misdeal"] * (game == "asia-poker") + [f"cash {spot}" for spot in SPOTS] + ["rest"]


class Count:
    """Where the chips are, and where they should be."""

    def __init__(self, config):
        self.rules = table_for(config)
        self.player, self.felt, self.tray = Counter(), Counter(), Counter()
        self.won = Counter()  # by spot, over the settlements that stand
        self.on_credit, self._earlier = {}, []
        self.told = Counter()

    def live(self):
        return {place: getattr(each, "stake", each) for place, each in self.rules.wagers.items()}

    def move(self, place, source, target, cents):
        for where, change in ((source, -cents), (target, cents)):
            getattr(self, where)[place if where == "felt" else place[0]] += change
        assert self.felt[place] >= 0, "more was taken than lay there"

    def obey(self, rows):
        _, spot, label, *_ = rows[0].split()
        place, words = (int(spot), LABELS[label]), " ".join(rows[1:]).strip()
        assert words and not SENTENCE.sub("", words), words
        for verb, whole, fraction, source in SENTENCE.findall(words):
            self.told[verb + source] += 1
            if verb == "LEAVE UP":
                assert self.felt[place] == int(whole + fraction)
            elif verb:
                self.move(place, *WAYS[verb + source], int(whole + fraction))
        if re.search("TAKE|HAND BACK", words) and "LEAVE UP" not in words:
            assert not self.felt[place], "chips stay that the dealer was not told to leave"

    def cash_out(self, rows):
        verb, whole, fraction = re.fullmatch(r"(\w+) \$(\d+)\.(\d\d)", rows[1]).groups()
        self.move((int(rows[0].split()[1]), None), *WAYS[verb], int(whole + fraction))

    def accept(self, verb, *words):
        if verb == "buy-in":
            self.move((int(words[0]), None), "player", "tray", int(words[1]) * 100)
            return
        for outcome in self._apply(verb, words):
            sign = {"settlement": 1, "reversal": -1, "refund": 0}[outcome.type]
            self.won[outcome.spot] += sign * (outcome.returned - outcome.stake)

    def _apply(self, verb, words):
        if verb in ("bet", "terminal"):
            place, cents = (int(words[0]), words[1]), round(float(words[2]) * 100)
            self.on_credit[place] = verb == "terminal"
            if verb == "bet":
                self.move(place, "player", "felt", cents - self.live().get(place, 0))
            return self.rules.bet(*place, cents)
        if verb == "declare":
            return self.rules.declare(
                int(words[0]), words[1] == "win", CLASSES.index(words[2]), True
            )
        if verb in ("roll", "settle"):
            self._earlier.append(dict(self.on_credit))
        elif verb == "void":
            self.on_credit = self._earlier.pop()
        return getattr(self.rules, verb)(*map(int, words))

    def check(self):
        live = self.live()
        assert +self.felt == {at: cents for at, cents in live.items() if not self.on_credit[at]}
        for spot in SPOTS:
            staked = {at: cents for at, cents in live.items() if at[0] == spot}
            credits = sum(cents for at, cents in staked.items() if self.on_credit[at])
            assert self.player[spot] == self.won[spot] - sum(staked.values())
            assert self.tray[spot] == credits - self.won[spot]


@pytest.mark.parametrize("count", [1000, pytest.param(34_000, marks=pytest.mark.full)])
@pytest.mark.parametrize("game", ["craps", "crapless", "asia-poker"])
def test_every_chip_ends_where_it_belongs(tmp_path, game, count):
    wagers = ASIA_WAGERS if game == "asia-poker" else DICE_WAGERS
    table = table_file(tmp_path, TABLE.format(game) + wagers)
    folder = TableFolder(tmp_path / "table")
    folder.install(table)
    turns = turns_for(game, [each.name for each in table.wagers], count, random.Random(game))
    (tmp_path / "turns").write_text("\n".join(turns))

    results = run_on_micropython(PROGRAM, folder.path, tmp_path / "turns")

    chips = Count(table.config())
    for turn, result in zip(turns, results, strict=True):
        if turn == "rest":
            for rows in result:
                chips.obey(rows)
            chips.check()
        elif turn == "step" and result:
            chips.obey(result)
        elif turn.startswith("cash "):
            chips.cash_out(result)
        elif turn not in ("step", "cut", "key") and not result:
            chips.accept(*turn.split())
    # Asia Poker tells of no payout during a round, which a void reopens.
    unseen = {"PUT UP FROM TRAY", "PUT UP FROM PLAYER"} if game == "asia-poker" else set()
    assert set(chips.told) >= {*WAYS, "LEAVE UP"} - unseen
