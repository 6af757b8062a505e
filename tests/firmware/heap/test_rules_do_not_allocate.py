"""The rules, payouts and meters of a full table, under MicroPython's heap lock."""

import json
from pathlib import Path

import pytest

from firmware.ledger.meters import NAMES
from host_tools.errors import UserError
from tests.support.micropython import run_on_micropython
from tests.support.own_wagers import FOUR_OF_24, ONE_OF_96
from tests.support.tables import CRAPLESS, CRAPS, table_file

PROGRAM = Path(__file__).parent / "on_micropython" / "locked_rolls.py"
# From here up, an integer is a heap object on a Pico. The Unix port's lock would not notice.
PICO_SMALL_INT_LIMIT = 2**30
EVERY_LEVEL = [2**7 - 1, 2**11 - 1]


def play(folder, text, rolls, mode="play"):
    config = folder / "config.json"
    config.write_text(json.dumps(table_file(folder, text).config()))
    return run_on_micropython(PROGRAM, config, rolls, mode)


def metered(report, name):
    return sum(readings[NAMES.index(name)] for readings in report["meters"])


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        pytest.param(CRAPS, 50_000, id="craps"),
        pytest.param(CRAPLESS, 25_000, id="crapless"),
        pytest.param(CRAPS, 1_000_000, id="a million", marks=pytest.mark.full),
    ],
)
def test_a_full_table_plays_without_allocating(tmp_path, text, rolls):
    report = play(tmp_path, text, rolls)

    assert report["allocated"] is None
    assert report["rolls"] == rolls
    assert report["voids"] > rolls / 100
    assert report["levels"] == EVERY_LEVEL
    assert report["outcomes"]["settlement"] == metered(report, "settled") > rolls
    assert report["outcomes"]["reversal"] == metered(report, "reversed") > 0
    assert report["outcomes"]["refund"] == metered(report, "refunds") > 0
    assert report["returned"] == metered(report, "returned")


@pytest.mark.parametrize("text", [ONE_OF_96, FOUR_OF_24], ids=["one", "four"])
def test_96_places_of_the_houses_own_play_without_allocating(tmp_path, text):
    report = play(tmp_path, text, 1500)

    assert report["allocated"] is None
    assert report["outcomes"]["settlement"] == metered(report, "settled") > 1500
    assert report["outcomes"]["reversal"] > 0


def test_the_lock_catches_an_allocation(tmp_path):
    report = play(tmp_path, CRAPS, 10, "allocate")

    assert report["rolls"] == 10
    assert "heap is locked" in report["allocated"]


def table_with_limits(wagers, extra_cents=0):
    text = 'table = "LARGEST"\ngame = "craps"\nspots = 16\n'
    for name, (odds, top_return) in wagers.items():
        cents = (PICO_SMALL_INT_LIMIT - 1) // top_return + extra_cents
        text += f"[wagers.{name}]\n{odds}\nmin = 0.01\nmax = {cents // 100}.{cents % 100:02d}\n"
    return text


# wager: (its odds, the stakes that its top award returns)
LARGEST_TABLES = {
    "filed odds": {
        "hot-roller": ('paytable = "HR-3"', 301),
        "sharp-shooter": ('paytable = "SS-06"', 501),
    },
    "largest stake, and longest odds": {
        "hot-roller": ('pays = { 5 = "1 for 1", 6 = "1 for 1" }', 1),
        "sharp-shooter": (f'pays = {{ 10 = "{2**30 - 1} for 1" }}', 2**30 - 1),
    },
}


@pytest.mark.parametrize("name", LARGEST_TABLES)
def test_the_largest_table_keeps_to_small_integers(tmp_path, name):
    wagers = LARGEST_TABLES[name]
    for wager, terms in wagers.items():
        with pytest.raises(UserError, match="max"):
            table_file(tmp_path, table_with_limits({wager: terms}, extra_cents=1))

    report = play(tmp_path, table_with_limits(wagers), 1100, "measure")

    assert report["allocated"] is None
    assert 0.999 * PICO_SMALL_INT_LIMIT < report["largest"] < PICO_SMALL_INT_LIMIT
    # The program's own sum has 63 bits, so a word that overflowed would show here.
    assert metered(report, "returned") == report["returned"]
    assert all(readings[NAMES.index("returned")] >= 10**10 for readings in report["meters"])
