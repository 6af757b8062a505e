import re

import pytest

from firmware.cards import BONUS_CLASSES
from firmware.games.catalogue import new_game
from host_tools.errors import UserError
from host_tools.hardware.power_budget import power_budget
from host_tools.ledtest.frames import bench_frames
from tests.support.tables import CRAPS, table_file

HEADING = 'table = "AP-02"\ngame = "asia-poker"\nspots = 6\n'
MAIN = "[wagers.asia-poker]\nmin = 10\nmax = 500\n"
BONUS = '[wagers.asia-bonus]\npaytable = "AP-NJ"\nmin = 1\nmax = 100\n'
TABLE = HEADING + MAIN + BONUS
FILED = dict(zip(BONUS_CLASSES[1:], (2, 3, 4, 5, 10, 25, 40, 50, 150, 800, 5000), strict=True))
RULE = "N.J.A.C. 13:69F-31"


def own_pays(changes, extra=""):
    pays = {name: f"{odds} to 1" for name, odds in FILED.items()} | changes
    lines = "".join(f'{name} = "{odds}"\n' for name, odds in pays.items() if odds)
    return TABLE.replace('paytable = "AP-NJ"\n', extra) + "[wagers.asia-bonus.pays]\n" + lines


def test_the_main_wager_comes_first_and_options_have_defaults(tmp_path):
    main, bonus = table_file(tmp_path, HEADING + BONUS + MAIN).config()["wagers"]
    limits = {"min": 1000, "max": 50_000, "sensor_stake": 1000}
    assert main == {"name": "asia-poker", **limits, "wheel": "lowest"}
    limits = {"min": 100, "max": 10_000, "sensor_stake": 100}
    assert bonus == {
        "name": "asia-bonus",
        "paytable": "AP-NJ",
        **limits,
        "declare_up_to": "full-house",
    }


def test_own_pays_are_keyed_by_level_and_a_cap_may_lie_on_its_floor(tmp_path):
    text = own_pays({"flush": "5 to 1"}, "max_win = 50000\n")
    _, bonus = table_file(tmp_path, text).config()["wagers"]
    assert list(bonus["pays"]) == [str(level) for level in range(1, 12)]
    assert (bonus["pays"]["3"], bonus["max_win"]) == ("5 to 1", 5_000_000)


@pytest.mark.parametrize(("name", "odds"), FILED.items())
def test_no_class_may_pay_under_its_filed_odds(tmp_path, name, odds):
    with pytest.raises(UserError, match=f"{name}: {odds - 1} to 1 is too low. {RULE}"):
        table_file(tmp_path, own_pays({name: f"{odds - 1} to 1"}))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (own_pays({"flush": "9 for 1"}), f'{RULE} does not allow odds worded with "for"'),
        (own_pays({"flush": None}), "no odds for flush"),
        (own_pays({"flushh": "4 to 1"}), 'Did you mean "flush"'),
        (TABLE + "max_win = 49999.99", f"{RULE} allows no cap below"),
        (TABLE + "max_win = 0", "Give $50,000.00 or more"),
        (TABLE.replace("min = 1\n", "min = 25\n") + "max_win = 124999", "Give $125,000.00"),
        (own_pays({"five-aces": "60000 to 1"}, "max_win = 50000\n"), "Give $60,000.00"),
        (HEADING + BONUS, "wagers.asia-poker: missing"),
        (HEADING + MAIN + 'paytable = "AP-NJ"', "always pays 1 to 1"),
        (HEADING + MAIN + "max_win = 50000", "cannot be capped"),
        (HEADING + MAIN.replace("500", "6000000"), "can return at most"),
        (TABLE + 'wheel = "second"', "belongs under [wagers.asia-poker]"),
        (TABLE.replace("spots = 6", "spots = 7"), "from 1 to 6"),
        (CRAPS + BONUS, "not a wager of this game"),
    ],
    ids=lambda each: each[-24:],
)
def test_a_refusal_names_its_cause(tmp_path, text, words):
    with pytest.raises(UserError) as caught:
        table_file(tmp_path, text)
    assert words in str(caught.value)


def test_only_the_tables_own_seats_need_lamps(tmp_path):
    (tmp_path / "one.toml").write_text(
        '[strips]\n0 = ["start dealer 1", "turn 1", "spot 1: asia-poker state"]'
    )
    text = HEADING + MAIN + '[hardware]\nlayout = "one.toml"'
    assert table_file(tmp_path, text.replace("spots = 6", "spots = 1")).hardware()["lamps"] == [
        ["start", "", 0, 0, [0, 1, -1, -1, -1, -1, -1]],
        ["turn", "", 0, 0, [-1, 2, -1, -1, -1, -1, -1]],
        ["state", "asia-poker", 1, 0, [3, 4]],
    ]
    with pytest.raises(UserError, match='"start 2", "turn 2"'):
        table_file(tmp_path, text.replace("spots = 6", "spots = 2"))


def test_the_bench_and_the_power_budget_know_its_one_strip(tmp_path):
    table = table_file(tmp_path, TABLE)
    captions = [frame.caption.strip() for frame in bench_frames(table, 0)[4:8]]
    assert captions == [
        "1  start dealer",
        "2  start 1",
        "3  turn 1",
        "4  spot 1: asia-poker state 1",
    ]
    names = [branch.name for branch in power_budget(table).branches]
    assert names[:2] == ["Strip 0, 37 pixels", "Emitters of 12 sensors"]


@pytest.mark.parametrize(("cap", "bound"), [("", 2147.05), ("max_win = 50000", 10_687_418.23)])
def test_a_bonus_limit_is_refused_only_past_its_true_bound(tmp_path, cap, bound):
    text = HEADING + MAIN + BONUS.replace("max = 100\n", f"{cap}\nmax = ")

    new_game(table_file(tmp_path, f"{text}{bound:.2f}").config())
    with pytest.raises(UserError, match=re.escape(f"Lower max to ${bound:,.2f} or less")):
        table_file(tmp_path, f"{text}{bound + 0.01:.2f}")
