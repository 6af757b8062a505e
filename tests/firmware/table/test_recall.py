"""The last ten games, on the console and on the dealer's display."""

from tests.support.people import ask, display, host_link
from tests.support.tables import CRAPS


def play(table, *lines):
    link = host_link(table)
    for line in lines:
        assert link.command(line) is None, line


def test_a_new_table_has_no_games(table):
    table.press("7")

    assert display(table)[0] == "No games yet"
    assert ask(table, "recall") == ["no games yet"]


def test_the_last_ten_of_twelve_games_outlive_a_restart(table):
    for dollars in range(1, 13):
        play(table, f"bet 1 hot-roller {dollars}", "roll 3 4", "clear")
    table.power_cycle()

    listed = [line.partition("roll 3-4: ")[2] for line in ask(table, "recall")]
    assert listed == [f"staked ${dollars}.00, returned $0.00" for dollars in range(12, 2, -1)]
    assert ask(table, "recall 11") == ["refused: a game is 1 to 10, not '11'"]
    for back in (*range(1, 11), 1):
        table.press("7")
        assert display(table)[:2] == [f"-{back} roll 3-4", f"1 HR -${13 - back}.00"]


def test_one_game_record_by_record_and_page_by_page(table):
    bets = [f"bet {spot} hot-roller {spot}" for spot in (1, 2, 3)]
    play(table, *bets, "roll 1 3", "roll 2 2", "roll 1 4", "roll 2 3", "roll 1 6")

    lines = ask(table, "recall 1")
    assert lines[0].endswith("bet spot 1 hot-roller $1.00 (host)")
    assert sum(" roll " in line for line in lines) == 5
    assert lines[-1] == "settlement: spot 3 hot-roller $3.00 wins $15.00 at level 2"
    table.press("7")
    assert display(table)[1:3] == ["1 HR +$5.00", "2 HR +$10.00"]
    table.press("#")
    assert display(table)[1:3] == ["3 HR +$15.00", ""]


def test_a_large_voided_win_is_not_cut_short(table):
    rolls = ["1 3", "2 2", "1 4", "2 3", "3 6", "4 5", "4 6", "5 5", "1 5", "2 4", "3 3"]
    rolls += ["2 6", "3 5", "4 4"]
    play(table, "bet 16 hot-roller 99.99", *[f"roll {dice}" for dice in rolls])
    table.turn_key(True)
    play(table, "void")

    table.press("7")

    assert display(table)[:2] == ["-1 void", "16 HR void +$19998"]


def test_a_new_paytable_keeps_the_games(table, simulate):
    play(table, "bet 1 hot-roller 5", "roll 3 4", "clear")
    before = ask(table, "recall 1")
    table.power_off()

    table = simulate(CRAPS.replace("HR-2", "HR-1"))

    assert "hot-roller HR-1 (counts and cents)" in ask(table, "meters")
    assert ask(table, "recall 1") == before
