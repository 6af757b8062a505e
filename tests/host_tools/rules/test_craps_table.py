import random

import pytest

from host_tools.rules import Outcome, Refusal, table_for
from host_tools.rules.craps.table import VOID_DEPTH

HOT, SHARP = "hot-roller", "sharp-shooter"
LIMITS = {"min": 100, "max": 10_000}
EVERY_PAIR = "13 22 14 23 15 24 33 26 35 44 36 45 46 55"


def new_table(game="craps", **hot_roller_options):
    wagers = [
        {"name": HOT, "paytable": "HR-2", **LIMITS, **hot_roller_options},
        {"name": SHARP, "paytable": "SS-01", **LIMITS},
    ]
    return table_for({"game": game, "spots": 16, "wagers": wagers})


def roll(table, throws):
    """Roll throws written like "13 22", and return all that they settle."""
    return [outcome for a, b in throws.split() for outcome in table.roll(int(a), int(b))]


def visible_state(table):
    return table.point, table.betting_closed, dict(table.wagers)


def assert_refused(table, reason, command, *arguments):
    before = visible_state(table)
    with pytest.raises(Refusal, match=reason):
        command(*arguments)
    assert visible_state(table) == before


class TestHotRoller:
    def test_filed_example_pays_ten_to_one(self):
        table = new_table()
        table.bet(1, HOT, 500)
        assert roll(table, "13 22 41 23 63 45 34") == [Outcome("settlement", 1, HOT, 500, 3, 5500)]

    def test_late_joiner_inherits_nothing(self):
        table = new_table()
        table.bet(1, HOT, 500)
        roll(table, "13 22")
        table.bet(2, HOT, 500)
        roll(table, "14 23")
        assert [table.wagers[spot, HOT].level for spot in (1, 2)] == [2, 1]

    def test_come_out_seven_settles_it_and_leaves_sharp_shooter(self):
        table = new_table()
        table.bet(1, HOT, 500)
        table.bet(1, SHARP, 500)
        assert roll(table, "13 22 16") == [Outcome("settlement", 1, HOT, 500, 1, 0)]
        assert list(table.wagers) == [(1, SHARP)]

    def test_sixth_number_pays_at_once(self):
        table = new_table()
        table.bet(1, HOT, 100)
        assert roll(table, EVERY_PAIR) == [Outcome("settlement", 1, HOT, 100, 6, 20_100)]
        assert table.wagers == {}

    def test_shut_while_a_point_is_set(self):
        table = new_table()
        roll(table, "22")
        assert_refused(table, "come-out", table.bet, 1, HOT, 500)

    @pytest.mark.parametrize("throws", ["", "34", "22 34"])
    def test_after_seven_is_open_at_first_and_after_any_seven(self, throws):
        table = new_table(opens="after-seven")
        roll(table, throws)
        table.bet(1, HOT, 500)
        assert table.wagers[1, HOT].stake == 500

    @pytest.mark.parametrize("throws", ["11", "34 56", "22 22"])
    def test_after_seven_is_shut_on_other_come_outs(self, throws):
        table = new_table(opens="after-seven")
        roll(table, throws)
        assert_refused(table, "right after a 7", table.bet, 1, HOT, 500)


class TestSharpShooter:
    def test_repeated_points_count_and_naturals_do_not(self):
        table = new_table()
        table.bet(2, SHARP, 250)
        assert roll(table, "34 22 13 56 22 22 61 13 13 55 25") == [
            Outcome("settlement", 2, SHARP, 250, 3, 1500)
        ]

    def test_open_until_the_shooters_first_point(self):
        table = new_table()
        roll(table, "11 34 56")
        table.bet(1, SHARP, 500)
        roll(table, "22 22 34")
        assert_refused(table, "first point", table.bet, 2, SHARP, 500)

    def test_tenth_point_pays_at_once_and_shuts_it_until_the_next_shooter(self):
        table = new_table()
        table.bet(1, SHARP, 100)
        assert roll(table, "33 " * 20) == [Outcome("settlement", 1, SHARP, 100, 10, 30_000)]
        assert_refused(table, "first point", table.bet, 1, SHARP, 100)
        assert roll(table, "33 34") == []
        table.bet(1, SHARP, 100)
        assert table.wagers[1, SHARP].level == 0

    @pytest.mark.parametrize(("game", "points_made"), [("craps", 0), ("crapless", 4)])
    def test_only_crapless_has_the_outside_points(self, game, points_made):
        table = new_table(game)
        table.bet(1, SHARP, 100)
        roll(table, "11 11 12 21 56 65 66 66")
        assert table.wagers[1, SHARP].level == points_made


class TestBetting:
    def test_unlocked_wager_can_be_changed_and_taken_down(self):
        table = new_table()
        table.bet(16, HOT, 100)
        table.bet(16, HOT, 10_000)
        assert (table.wagers[16, HOT].stake, table.wagers[16, HOT].locked) == (10_000, False)
        assert table.bet(16, HOT, 0) == []
        assert table.wagers == {}

    @pytest.mark.parametrize(
        ("bet", "reason"),
        [
            ((0, HOT, 500), "no spot 0"),
            ((17, HOT, 500), "no spot 17"),
            ((2, "keno", 500), "does not offer keno"),
            ((2, HOT, 99), r"\$0\.99 is outside"),
            ((2, HOT, 10_001), r"\$1\.00 to \$100\.00"),
            ((2, HOT, -500), r"-\$5\.00 is outside"),
            ((1, HOT, 0), "locked"),
            ((1, HOT, 500), "locked"),
        ],
    )
    def test_bad_bet_is_refused(self, bet, reason):
        table = new_table()
        table.bet(1, HOT, 500)
        roll(table, "11")
        assert_refused(table, reason, table.bet, *bet)

    @pytest.mark.parametrize("command", ["close", "no_roll"])
    def test_closing_locks_wagers_and_lasts_until_the_next_roll(self, command):
        table = new_table()
        table.bet(1, HOT, 500)
        assert getattr(table, command)() == []
        assert table.wagers[1, HOT].locked
        closed = visible_state(table)
        assert table.close() == []
        assert visible_state(table) == closed
        assert_refused(table, "closed", table.bet, 2, HOT, 500)
        assert_refused(table, "closed", table.bet, 1, HOT, 0)
        roll(table, "11")
        assert not table.betting_closed

    @pytest.mark.parametrize("faces", [(0, 1), (3, 7)])
    def test_impossible_dice_do_not_even_close_betting(self, faces):
        table = new_table()
        table.bet(1, HOT, 500)
        assert_refused(table, "1 to 6", table.roll, *faces)

    def test_losses_come_before_wins(self):
        table = new_table()
        table.bet(1, HOT, 500)
        table.bet(9, SHARP, 500)
        settled = roll(table, "13 22 14 23 55 34")
        assert [(each.spot, each.returned) for each in settled] == [(9, 0), (1, 3000)]


class TestVoid:
    def test_miscalled_seven_is_reversed_and_the_hand_plays_on(self):
        table = new_table()
        table.bet(4, HOT, 500)
        roll(table, "13 14 23 34")
        table.bet(9, SHARP, 1000)
        assert table.void() == [
            Outcome("reversal", 4, HOT, 500, 1, 0),
            Outcome("refund", 9, SHARP, 1000, 0, 1000),
        ]
        assert table.point == 4
        assert_refused(table, "closed", table.bet, 9, HOT, 500)
        assert roll(table, "22 25") == [Outcome("settlement", 4, HOT, 500, 2, 3000)]

    def test_locked_wager_in_the_place_of_a_settled_one_is_refunded(self):
        table = new_table()
        table.bet(1, HOT, 500)
        roll(table, "34")
        table.bet(1, HOT, 700)
        table.close()
        assert [(each.type, each.stake) for each in table.void()] == [
            ("reversal", 500),
            ("refund", 700),
        ]
        assert (table.wagers[1, HOT].stake, table.wagers[1, HOT].locked) == (500, True)

    def test_wager_already_taken_down_is_not_refunded(self):
        table = new_table()
        roll(table, "11")
        table.bet(1, HOT, 500)
        table.bet(1, HOT, 0)
        assert table.void() == []

    def test_second_void_refunds_what_the_first_restored(self):
        table = new_table()
        roll(table, "11")
        table.bet(1, HOT, 500)
        roll(table, "34")
        assert [each.type for each in table.void()] == ["reversal"]
        assert [each.type for each in table.void()] == ["refund"]
        assert table.wagers == {}

    def test_voiding_the_first_point_reopens_sharp_shooter(self):
        table = new_table()
        roll(table, "22")
        table.void()
        roll(table, "11")
        table.bet(1, SHARP, 500)
        assert table.wagers[1, SHARP].stake == 500

    def test_no_roll_is_not_a_roll_to_take_back(self):
        table = new_table()
        table.no_roll()
        assert_refused(table, "no roll to take back", table.void)

    def test_reaches_back_eight_rolls_and_no_further(self):
        table = new_table()
        roll(table, "22" + " 11" * VOID_DEPTH)
        for _ in range(8):
            table.void()
        assert table.point == 4
        assert_refused(table, "no roll to take back", table.void)


@pytest.mark.parametrize("seed", range(5))
def test_every_cent_staked_is_standing_settled_or_refunded(seed):
    chance = random.Random(seed)
    table = new_table(chance.choice(["craps", "crapless"]))
    placed = resolved = 0
    for _ in range(3000):
        outcomes = []
        try:
            match chance.choices(["bet", "roll", "void", "close"], [6, 6, 3, 1])[0]:
                case "bet":
                    place = chance.randint(1, 3), chance.choice([HOT, SHARP])
                    cents = chance.choice([0, 100, 250, 999])
                    earlier = table.wagers.get(place)
                    table.bet(*place, cents)
                    placed += cents - (earlier.stake if earlier else 0)
                case "roll":
                    outcomes = table.roll(chance.randint(1, 6), chance.randint(1, 6))
                case command:
                    outcomes = getattr(table, command)()
        except Refusal:
            pass
        resolved += sum(-each.stake if each.type == "reversal" else each.stake for each in outcomes)
        assert placed == resolved + sum(wager.stake for wager in table.wagers.values())
    assert resolved > 0
