import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.games.blocks import SMALL_INT_LIMIT
from firmware.paytables import PAYTABLES
from host_tools.files.resources import HW
from host_tools.table_file import load_table
from host_tools.table_file.catalog import WAGERS
from host_tools.table_file.pays import filed_odds
from host_tools.table_file.values import to_cents

TABLE = """table = "CR-07"
game = "craps"
spots = 16
[wagers.hot-roller]
paytable = "HR-2"
min = 1
max = 100
"""
PAYTABLE = 'paytable = "HR-2"'


def test_config_is_canonical_whatever_the_files_order_and_spelling(load):
    table = load(
        """spots = 16
        game = "Craps"
        table = "CR-07"
        [wagers.sharp-shooter]
        max = "$100"
        min = 0.29
        sensor_stake = 2.5
        pays = { 10 = " 300  FOR 1", 9 = "2 to 1" }
        [wagers.hot-roller]
        paytable = "hr-2"
        min = 1
        max = 100
        """
    )
    hot_roller = {"name": "hot-roller", "paytable": "HR-2", "min": 100, "max": 10000}
    sharp_shooter = {"name": "sharp-shooter", "pays": {"9": "2 to 1", "10": "300 for 1"}}
    assert json.dumps(table.config()) == json.dumps(
        {
            "table": "CR-07",
            "game": "craps",
            "spots": 16,
            "wagers": [
                hot_roller | {"sensor_stake": 100, "opens": "come-out"},
                sharp_shooter | {"min": 29, "max": 10000, "sensor_stake": 250},
            ],
            "supervisor": {"win_over": 100000, "tax_win": 200000, "tax_odds": 300},
        }
    )


def test_hardware_defaults(load):
    hardware = load(TABLE).hardware()
    del hardware["strips"], hardware["lamps"]
    assert hardware == {
        "debounce_ms": 60,
        "die_timeout_ms": 5000,
        "led_budget_ma": 2000,
        "led_brightness": 100,
        "led_timing": [320, 850, 700, 590],
        "shaker": "none",
        "shake_ms": 1500,
        "shakes": 1,
        "rest_ms": 1000,
        "dice_head": False,
        "confirm_reads": False,
        "link": "usb",
        "baud": 115200,
    }


def test_optional_settings_are_taken(load):
    table = load(
        f'{TABLE}opens = "after-seven"\n[supervisor]\nwin_over = 500.50\n'
        '[hardware]\nlink = "uart"\nled_timing = [300, 900, 700, 500]'
    )
    assert table.config()["wagers"][0]["opens"] == "after-seven"
    assert table.config()["supervisor"]["win_over"] == 50050
    assert table.hardware()["link"] == "uart"
    assert table.hardware()["led_timing"] == [300, 900, 700, 500]


def test_file_saved_by_notepad(load):
    assert load(TABLE.replace("\n", "\r\n"), "utf-16").config() == load(TABLE).config()


@given(st.integers(0, SMALL_INT_LIMIT - 1))
def test_every_amount_converts_exactly(cents):
    assert to_cents(f"{cents // 100}.{cents % 100:02}") == cents


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"CR-07"', '"-7"', 'table: cannot be "-7"'),
        ('"CR-07"', '"CR-07\\n"', "table: cannot be"),
        ('"CR-07"', '"Café"', "table: cannot be"),
        ('"CR-07"', f'"{"x" * 17}"', "1 to 16"),
        ('"craps"', '"crap"', 'game: cannot be "crap". Did you mean "craps"?'),
        ("spots = 16", "", "spots: missing. Add a line like spots = 16"),
        ("16", "17", "spots: must be a whole number from 1 to 16"),
        ("16", "true", "spots: must be a whole number"),
        ("16", '"16"', "Leave out the quotes"),
        ("hot-roller", "hot_roller", 'Did you mean "hot-roller"?'),
        ("[wagers.hot-roller]", "[hot-roller]", "as [wagers.hot-roller]"),
        ("[wagers.hot-roller]", "[[wagers.hot-roller]]", "must be one [wagers.hot-roller] section"),
        ("HR-2", "SS-01", "paytable: SS-01 is a paytable of sharp-shooter"),
        ("HR-2", "HR-4", "Choose from: HR-1, HR-2, HR-3"),
        (PAYTABLE, "", "neither paytable nor pays"),
        (PAYTABLE, PAYTABLE + '\npays = { 6 = "9 to 1" }', "both given"),
        (PAYTABLE, "pays = {}", "must give each level its odds"),
        (PAYTABLE, 'pays = { 6 = "3 to 2" }', "never rounds"),
        (PAYTABLE, 'pays = { 6 = "1.5 to 1" }', "never rounds"),
        (PAYTABLE, 'pays = { 6 = "0 to 1" }', "1 or more"),
        (PAYTABLE, 'pays = { 6 = "5:1" }', "is not odds"),
        (PAYTABLE, "pays = { 6 = 5 }", "is not odds"),
        (PAYTABLE, 'pays = { 3 = "2 to 1", 5 = "9 to 1" }', "no odds for level 4, 6"),
        (PAYTABLE, 'pays = { 0 = "2 to 1" }', "has no level 0"),
        (PAYTABLE, 'pays = { 6 = "2 to 1", 06 = "3 to 1" }', "has no level 06"),
        (PAYTABLE, 'pays = { 6 = "2 to 1", 7 = "3 to 1" }', "has no level 7"),
        ("min = 1", "min = 0", "min: must be at least $0.01"),
        ("min = 1", "min = -1", "min: must be from $0"),
        ("min = 1", "min = nan", "min: must be from $0"),
        ("min = 1", "min = 1e999999", "min: must be from $0"),
        ("min = 1", "min = true", "min: must be dollars"),
        ("min = 1", "min = 1.005", "more than two decimals"),
        ("min = 1", "min = 101", "max: $100.00 is below min, $101.00"),
        ("max = 100", "max = 1.000", "more than two decimals"),
        ("max = 100", 'max = "1,000"', "no commas"),
    ],
)
def test_bad_value_is_named(refusal, old, new, message):
    assert message in refusal(TABLE.replace(old, new))


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("sensor_stake = 101", "wagers.hot-roller.sensor_stake: $101.00 is outside the limits"),
        ("sensor_stake = 0.99", "outside the limits"),
        ("sensor-stake = 5", 'unknown key. Did you mean "sensor_stake"?'),
        ('opens = "after seven"', 'Did you mean "after-seven"?'),
        ('[wagers.sharp-shooter]\nopens = "come-out"', "It belongs under [wagers.hot-roller]"),
        ("baud = 9600", "It belongs under [hardware]"),
        ("[hardwear]", 'Did you mean "hardware"?'),
        ("[supervisor]\ntax_odds = 0", "supervisor.tax_odds: must be a whole number"),
        ("[hardware]\nbaud = 921600", "from 9600 to 115200"),
        ("[hardware]\nled_timing = [1, 2]", "four times"),
        ("[hardware]\nled_timing = [800, 450, 400, 850]", "must be below"),
        ('[hardware]\nlayout = "none.toml"', "none.toml does not exist"),
        ('[hardware]\nlayout = "pit\\new.toml"', "control character"),
    ],
)
def test_bad_extra_setting_is_named(refusal, extra, message):
    assert message in refusal(TABLE + extra)


@pytest.mark.parametrize(
    ("odds", "highest", "too_high"),
    [
        (PAYTABLE, "53419.99", "53420.00"),
        ('pays = { 6 = "1023 to 1" }', "10485.75", "10485.76"),
        ('pays = { 5 = "1024 for 1", 6 = "2 to 1" }', "10485.75", "10485.76"),
    ],
)
def test_top_return_stays_below_the_boards_small_integers(load, refusal, odds, highest, too_high):
    text = TABLE.replace(PAYTABLE, odds).replace("max = 100", "max = ")
    assert load(text.rstrip() + highest).config()["wagers"][0]["max"] == to_cents(highest)
    assert f"Lower max to ${highest[:2]},{highest[2:]} " in refusal(text.rstrip() + too_high)


def test_all_faults_come_at_once(refusal):
    text = TABLE.replace("16", "0").replace("HR-2", "HR").replace("min = 1", "min = 200")
    lines = refusal(f'{text}colour = 1\n[hardware]\nlink = "wifi"').splitlines()[1:]
    assert {line.split(":")[0].strip() for line in lines} == {
        "spots",
        "wagers.hot-roller.paytable",
        "wagers.hot-roller.max",
        "wagers.hot-roller.colour",
        "hardware.link",
    }


@pytest.mark.parametrize("game", ["craps", "crapless"])
def test_shipped_table_loads(game):
    config = load_table(HW / "tables" / f"{game}.toml").config()
    assert (config["game"], config["spots"]) == (game, 16)
    assert [wager["sensor_stake"] for wager in config["wagers"]] == [500, 500]


@pytest.mark.parametrize("paytable", PAYTABLES)
def test_filed_paytable_ends_at_its_wagers_top_level(paytable):
    assert max(filed_odds(paytable)) == WAGERS[PAYTABLES[paytable][0].split()[0]].top_level


def test_a_file_without_the_shifts_sections_gives_the_configuration_of_0_1_0(load):
    assert set(load(TABLE).config()) == {"table", "game", "spots", "wagers", "supervisor"}


def test_the_shifts_sections(load):
    config = load(
        TABLE + "sensor_stake = 5\n[staff]\n[credits]\nkey_over = 1000\n"
        "[limits.Weekend]\nhot-roller = { min = 5, max = 200 }\n"
        "[limits.high]\nhot-roller = { min = 25 }\n[limits.same]\n"
    ).config()
    assert config["staff"] == {"required": False}
    assert config["credits"] == {"enabled": True, "key_over": 100_000}
    assert config["limits"] == [
        {"name": "weekend", "wagers": {"hot-roller": [500, 20_000, 500]}},
        {"name": "high", "wagers": {"hot-roller": [2500, 10_000, 2500]}},
        {"name": "same", "wagers": {}},
    ]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("[limits.standard]", "that name is taken"),
        ("[limits.a]\n[limits.A]", "that name is taken"),
        ('[limits."new year"]', "1 to 16 ASCII"),
        ("[limits]\nhot-roller = 5", "sections like [limits.weekend]"),
        ("[limits.a]\nfire = { min = 5 }", "limits.a.fire: not a wager of this table"),
        ("[limits.a]\nhot-roller = 5", "takes min, max"),
        ('[limits.a]\nhot-roller = { paytable = "HR-1" }', "takes min, max"),
        ("[limits.a]\nhot-roller = { min = 500 }", "limits.a.hot-roller.max: $100.00 is below"),
        ("[limits.a]\nhot-roller = { max = 100000 }", "can return at most"),
        ('[staff]\nrequired = "yes"', "staff.required"),
        ("[credits]\nkey-over = 5", 'Did you mean "key_over"'),
        ("max_win = 0", "capped at nothing"),
    ],
)
def test_faults_in_the_shifts_sections(more, words, refusal):
    assert words in refusal(TABLE + more)
