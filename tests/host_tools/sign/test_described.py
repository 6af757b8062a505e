"""The words and lamps that are posted for a wager of the house's own."""

import pytest

from host_tools.rules.craps.description import EVENTS, Marker, Need
from host_tools.rules.craps.needs_in_words import all_of, any_of
from host_tools.sign import postings_of
from host_tools.sign.as_html import sign_as_html
from tests.support.tables import CRAPS, table_file

HEAD = """
table = "CR-09"
game = "craps"
spots = 2
[wagers.mine]
title = "<b>Mine</b> & yours"
min = 1
max = 5
"""
BY_NAME = f"""{HEAD}
opens = "new-shooter"
ends = "seven-out"
max_win = 500
pays = {{ low = "5 to 1", four = "120 to 1", ten = "121 for 1" }}
[wagers.mine.markers]
four = ["point 4 x3"]
idle = ["point 4"]
ten = ["point 10 x3"]
low = ["3-1", "12 x2"]
"""
BY_COUNT = f"""{HEAD}
opens = "any-roll"
ends = "seven"
pays = {{ 1 = "2 for 1", 2 = "3 to 1", 3 = "3 to 1", 4 = "1 to 1" }}
markers = {{ a = ["2"], b = ["3"], c = ["11"], d = ["12"] }}
"""


def needs(*texts):
    return tuple(
        Need(event, int(times or 1)) for event, _, times in (t.partition(" x") for t in texts)
    )


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (["8"], "8 rolled"),
        (["point"], "Any point made"),
        (["point x3"], "Any 3 points made"),
        (["point 4", "point 10"], "Points 4 and 10 made"),
        (["2 x2", "3 x2", "12 x2"], "2, 3 and 12 each rolled twice"),
        (["1-3", "point 6 x4", "2-2"], "Dice 1-3 and 2-2 rolled, and point 6 made 4 times"),
    ],
)
def test_a_markers_needs_in_words(asked, words):
    assert all_of(needs(*asked)) == words


def test_no_two_needs_read_alike():
    said = [all_of([Need(event, times)]) for event in EVENTS for times in (1, 2, 3)]
    assert len(set(said)) == len(said)


def test_markers_with_one_award_do_not_read_as_one_count():
    asked = (["2"], ["4 x3"], ["5", "9"], ["12"], ["10 x3"])
    assert any_of([Marker("any", needs(*each)) for each in asked]) == (
        "2 or 12 rolled; or same total (4 or 10) rolled 3 times; or 5 and 9 rolled"
    )


def test_by_name_equal_awards_share_a_line_and_a_title_stays_text(tmp_path):
    config = table_file(tmp_path, BY_NAME).config()
    (posting,) = postings_of(config)
    assert [(pay.words, pay.markers, pay.odds) for pay in posting.pays] == [
        ("Same point (4 or 10) made 3 times", ("four", "ten"), "120 to 1"),
        ("Dice 1-3 rolled, and 12 rolled twice", ("low",), "5 to 1"),
    ]
    page = sign_as_html(config)
    assert "<h2>&lt;b&gt;Mine&lt;/b&gt; &amp; yours</h2>" in page
    assert "<dt>idle</dt><dd>Point 4 made (no award)</dd>" in page
    assert "The seven-out settles" in page and "Bet before a new shooter" in page
    assert posting.notes == ("Maximum win: $500 per wager.",)  # "121 for 1" is not shown


def test_a_shared_lines_names_stand_in_the_order_of_its_words(tmp_path):
    markers = '{ both = [5, 9], four = [4], made = ["point"], ten = [10] }'
    pays = ", ".join(f'{name} = "2 to 1"' for name in ("both", "four", "made", "ten"))
    text = f'{HEAD}opens = "any-roll"\nends = "seven"\nmarkers = {markers}\npays = {{ {pays} }}'
    (line,) = postings_of(table_file(tmp_path, text).config())[0].pays
    assert line.words == "4 or 10 rolled; or any point made; or 5 and 9 rolled"
    assert line.markers == ("four", "ten", "made", "both")


def test_by_count_only_neighbours_share_a_line(tmp_path):
    config = table_file(tmp_path, BY_COUNT).config()
    assert [(pay.words, pay.odds) for pay in postings_of(config)[0].pays] == [
        ("4 markers", "1 to 1"),
        ("2 to 3 markers", "3 to 1"),
        ("1 marker", "2 for 1"),
    ]
    page = sign_as_html(config)
    assert "include your stake" in page
    assert "<dt>c</dt><dd>11 rolled</dd>" in page
    assert "Any 7 settles" in page and "Bet at any time between rolls." in page


def test_each_marker_and_place_has_the_lamp_that_the_layout_gives_it(tmp_path):
    totals = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
    markers = [f'm{total}-{n} = ["{total} x{n}"]' for total in totals for n in (1, 2, 3)]
    many = f'{HEAD}opens = "any-roll"\nends = "seven"\npays = {{ 30 = "9 to 1" }}\n'
    many += "\n".join(["[wagers.mine.markers]", *markers])
    for text, places in ((CRAPS, 14), (BY_NAME, 9), (many, 30)):
        table = table_file(tmp_path, text)
        posting = postings_of(table.config())[0]
        labels = {
            (lamp.signal, lamp.bit): lamp.label
            for strip in table.layout.strips
            for lamp in strip
            if lamp and lamp.wager == posting.name and not lamp.spot
        }
        assert all(labels.pop(each.light) == each.name for each in posting.markers)
        assert len(labels) == places
        for track in posting.tracks:
            for light in track.lights:
                assert labels.pop(light).replace("point-", "point ").startswith(track.event)
        assert not labels
