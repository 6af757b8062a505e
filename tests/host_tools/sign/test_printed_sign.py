import re

import pytest

from firmware.games.terms import Terms
from host_tools.sign import GAME_TITLES, postings_of
from host_tools.sign.as_html import sign_as_html
from host_tools.sign.words import WORDS
from host_tools.table_file.catalog import GAMES, WAGERS
from tests.support.cli import lammer
from tests.support.shifts import STAFFED
from tests.support.tables import ASIA, CRAPLESS, CRAPS, table_file


def test_every_built_in_wager_and_game_has_its_words():
    assert GAME_TITLES.keys() == GAMES.keys()
    assert {name: len(words.levels) - 1 for name, words in WORDS.items()} == {
        name: kind.top_level for name, kind in WAGERS.items()
    }
    for name, words in WORDS.items():
        for option, sentences in words.by_option.items():
            assert tuple(sentences) == WAGERS[name].options[option]


@pytest.mark.parametrize("text", [CRAPS, CRAPLESS, ASIA], ids=["craps", "crapless", "asia"])
def test_the_posted_odds_are_those_that_the_firmware_pays(tmp_path, text):
    config = table_file(tmp_path, text).config()
    page = sign_as_html(config)
    for wager, posting in zip(config["wagers"], postings_of(config), strict=True):
        if WAGERS[posting.name].even_money:
            continue
        returns = [0] * len(posting.levels)
        for pay in posting.pays:
            odds, form, _ = pay.odds.split()
            returns[pay.level] = int(odds) + (form == "to")
            assert f"{pay.words}</th><td>{pay.odds}</td>" in page
        assert returns == Terms(wager, WAGERS[posting.name].top_level).returns


def test_asia_poker_posts_its_cap_and_never_says_for(tmp_path):
    config = table_file(tmp_path, ASIA).config()
    assert "Maximum win: $50,000" in sign_as_html(config)
    assert "for" not in sign_as_html(config).lower()

    bonus = config["wagers"][1]
    del bonus["paytable"], bonus["max_win"]
    bonus["pays"] = {str(level): "6001 for 1" for level in range(1, 12)}
    page = sign_as_html(config)
    assert "6000 to 1" in page
    assert not re.search("for|maximum win", page, re.IGNORECASE)


def test_limits_and_house_options_are_posted_and_a_name_stays_text(tmp_path):
    config = table_file(tmp_path).config() | {"table": "<b>7"}
    config["wagers"][0] |= {"opens": "after-seven", "min": 250}
    page = sign_as_html(config)
    assert "Wagers $2.50 to $100" in page
    assert "Bet right after a 7." in page
    assert "Table &lt;b&gt;7" in page


def test_the_command_writes_the_page_but_never_over_the_table_file(tmp_path):
    table, page = table_file(tmp_path), tmp_path / "sign.html"
    assert lammer("sign", table.path, "-o", page).returncode == 0
    assert page.read_text(encoding="utf-8") == sign_as_html(table.config())

    refused = lammer("sign", table.path, "-o", table.path)
    assert (refused.returncode, "overwrite the table file" in refused.stderr) == (2, True)
    assert table.path.read_text(encoding="utf-8") == CRAPS


def test_a_sign_posts_the_limits_named_and_a_craps_cap(tmp_path):
    capped = STAFFED.replace("[wagers.hot-roller]", "[wagers.hot-roller]\nmax_win = 5000")
    table_file(tmp_path, capped)
    arguments = ("sign", tmp_path / "table.toml", "--limits")
    page = lammer(*arguments, "weekend").stdout
    assert "Wagers $10 to $200" in page and "Maximum win: $5,000 per wager." in page
    assert "It has: standard, weekend." in lammer(*arguments, "weekday").stderr
