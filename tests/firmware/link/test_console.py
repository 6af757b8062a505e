import pytest

from tests.support.people import HR, SS, ask, display, lit, serial_lines, serial_text, throw


def test_help_lists_every_command_within_80_columns(table):
    lines = ask(table, "help")
    names = {line.split()[0] for line in lines}
    assert names >= {"help", "status", "sensors", "ledtest", "memory", "bet", "roll", "void"}
    assert max(map(len, lines)) < 78


def test_status_shows_the_point_and_each_wager(table):
    table.set_sensor(7, SS, True)
    throw(table, "23")
    assert ask(table, "STATUS  # a comment") == [
        "table CR-07, craps, 16 spots",
        "2-3 point 5, betting open",
        "key off, door shut",
        "faults: none",
        "wagers: 1",
        "spot 7 sharp-shooter $5.00 locked, level 0",
        "losers to clear: 0, payouts due: 0",
    ]


def test_sensors_shows_each_chip(table):
    table.set_sensor(2, SS, True)
    assert ask(table, "sensors")[2].split() == [SS, ".", "O", *"." * 14]


def test_memory_reports_the_heap_and_the_journal(table):
    assert [line.split(":")[0] for line in ask(table, "memory")] == ["heap", "journal", "records"]


def test_commands_work_with_the_key_on_and_only_then(table):
    assert "only reads" in ask(table, "bet 1 hot-roller 5")[0]
    table.turn_key(True)
    assert sorted(ask(table, "\ufeff  Bet 1   HOT-ROLLER $2.50")) == [
        "#5 bet spot 1 hot-roller $2.50 (console)",
        "ok",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"dance", "'dance' is not a command"),
        (b"roll 1 7", "a die's face is 1 to 6"),
        (b"roll 1", "roll takes FACE FACE"),
        (b"status now", "status takes nothing"),
        (b"bet 1 hot-roller \xff", "not plain ASCII"),
        (b"roll 1 1 " + b"x" * 5000, "longer than 120"),
        (b"bet 1 hot-roller " + b"0" * 200 + b"5", "longer than 120"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause_and_changes_nothing(table, line, cause):
    table.turn_key(True)
    before = ask(table, "memory")[2]
    (answer,) = ask(table, line)
    assert answer.startswith("refused: ") and cause in answer
    assert ask(table, "memory")[2] == before


def test_typing_can_be_edited_and_control_keys_stop_nothing(table):
    assert ask(table, b"junk\x03vers\x1b[A\x1bOBiox\x7fn")[1].startswith("version")
    assert table.look().boots == 1


def test_crlf_is_one_line_end(table):
    serial_text(table)
    table.usb.write(b"\r\n")
    assert serial_text(table) == "\r\n> "


def test_news_is_printed_above_a_half_typed_line(table):
    table.usb.write(b"sta")
    table.press("A")
    assert serial_text(table).endswith("\r#4 close (keypad)\r\n> sta")


def test_the_led_test_cannot_hide_live_markers_without_the_key(table):
    table.set_sensor(1, HR, True)
    assert "needs the key" in ask(table, "ledtest")[0]


def test_a_console_that_nobody_reads_does_not_block_play(table):
    for _ in range(150):
        table.usb.write(b"help\r")
        table.wait(50)
    table.set_sensor(1, HR, True)
    throw(table, "13")
    assert lit(table.look(), "pairs") == ["1-3"]
    assert display(table)[0] == "1-3 POINT 4 BETS"
    assert "#6 roll 1-3 (keypad)" in serial_lines(table)
