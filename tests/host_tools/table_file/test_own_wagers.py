"""Wagers that a table file describes: what they compile to, and what a designer is told."""

import re

import pytest

from firmware.descriptions import BUILT_IN
from host_tools.table_file.catalog import WAGERS, kind_of

HEAD = 'table = "T"\ngame = "craps"\nspots = 4\n'
MARKERS = '{ low = ["4"], high = ["point 10 x2", "5-5"] }'
PAYS = '{ 1 = "1 to 1", 2 = "9 to 1" }'


def own(name="mine", markers=MARKERS, pays=PAYS, more=""):
    return (
        f'[wagers.{name}]\nopens = "come-out"\nends = "seven"\nmin = 1\nmax = 10\n'
        f"markers = {markers}\npays = {pays}\n{more}\n"
    )


def one_marker(name, need):
    return own(name, f'{{ a = ["{need}"] }}', '{ 1 = "2 to 1" }')


def many_markers(name, count):
    markers = ", ".join(f"m{number} = [4]" for number in range(count))
    return own(name, f"{{ {markers} }}", '{ m0 = "2 to 1" }')


def test_a_wager_paid_by_count_follows_the_built_in_ones(load):
    fire = '[wagers.fire]\npaytable = "FB-1"\nmin = 1\nmax = 5\n'
    wagers = load(HEAD + own("Two_Ways") + own("another") + fire).config()["wagers"]
    assert [wager["name"] for wager in wagers] == ["fire", "two_ways", "another"]
    assert wagers[1] == {
        "name": "two_ways",
        "title": "Two Ways",
        "label": "TWOWA",
        "opens": "come-out",
        "ends": "seven",
        "markers": "low=4;high=point 10 x2,5-5",
        "by": "count",
        "pays": {"1": "1 to 1", "2": "9 to 1"},
        "min": 100,
        "max": 1000,
        "sensor_stake": 100,
    }


def test_named_markers_are_ranked_by_what_they_return_and_the_first_listed_wins_a_tie(load):
    markers = "{ a = [2], b = [3], Cee = [4], d = [5], unpaid = [6] }"
    pays = '{ d = "10 for 1", cee = "10 to 1", a = "11 for 1", b = "9 to 1" }'
    (wager,) = load(HEAD + own(markers=markers, pays=pays, more="max_win = 1")).config()["wagers"]
    assert (wager["by"], wager["markers"]) == ("name", "unpaid=6;b=3;d=5;a=2;Cee=4")
    assert wager["pays"] == {"2": "9 to 1", "3": "10 for 1", "4": "11 for 1", "5": "10 to 1"}
    assert kind_of(wager).level_names == ("none", "unpaid", "b", "d", "a", "Cee")


def test_sections_and_inline_tables_say_the_same(load):
    sections = own().partition("markers")[0] + (
        '[wagers.mine.pays]\n2 = "9 to 1"\n1 = "1 to 1"\n'
        '[wagers.mine.markers]\nlow = ["4"]\nhigh = [\n"point 10 x2",\n"5-5",\n]\n'
    )
    assert load(HEAD + sections).config() == load(HEAD + own()).config()


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ('" Point  8 X3 "', "point 8 x3"),
        ('"point8x3"', "point 8 x3"),
        ('"POINT x 2"', "point x2"),
        ('"point 2"', "point 2"),
        ('"6 - 2 \u00d72"', "2-6 x2"),
        ('"12 x1"', "12"),
        ("8", "8"),
    ],
)
def test_a_need_is_read_in_any_case_and_spacing(load, written, canonical):
    table = load(HEAD + own(markers=f"{{ a = [{written}], b = [4] }}"))
    assert table.config()["wagers"][0]["markers"] == f"a={canonical};b=4"


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_wager_spelt_out_compiles_to_its_own_description(load, name):
    text = BUILT_IN[name][3]
    markers = ", ".join(
        f"{marker} = {needs.split(',')}" for marker, needs in re.findall("([^;]+)=([^;]+)", text)
    )
    pays = f'{{ {WAGERS[name].top_level} = "9 to 1" }}'
    (wager,) = load(HEAD + own("copy", f"{{ {markers} }}", pays)).config()["wagers"]
    assert wager["markers"] == text


def test_limits_caps_and_sensor_stakes_hold_at_crapless_too(load):
    text = HEAD.replace("craps", "crapless") + own(
        "Mine", pays='{ high = "9 to 1", low = "1 to 1" }', more="max_win = 50\nsensor_stake = 5"
    )
    config = load(text + "[limits.a]\nMine = { max = 20 }\n[limits.b]\nmine.min = 6").config()
    assert (config["wagers"][0]["max_win"], config["wagers"][0]["sensor_stake"]) == (5000, 500)
    assert [each["wagers"] for each in config["limits"]] == [
        {"mine": [100, 2000, 500]},
        {"mine": [600, 1000, 600]},
    ]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("lucky-2 lucky-3 lucky-10 lucky", "LUC2 LUC3 LU10 LUCK"),
        ("lucky-3 hard-4", "LUCKY HARD4"),
        ("luck-10 top-4-6", "LU10 TOP6"),  # not LUCK1 or TOP46
        ("hard-ways hard-four", "HARW HARF"),
        ("big-6-easy big-6-hard", "BI6E BI6H"),
        ("fire-2 fire-sale", "FIR2 FIRS"),
    ],
)
def test_a_made_label_has_only_what_its_name_has(load, names, labels):
    fire = '[wagers.fire]\npaytable = "FB-1"\nmin = 1\nmax = 5\n'
    wagers = load(HEAD + fire + "".join(map(own, names.split()))).config()["wagers"]
    assert [wager["label"] for wager in wagers[1:]] == labels.split()


def test_a_name_that_gives_no_label_of_its_own_is_asked_for_one(load, refusal):
    faults = refusal(HEAD + own("smaller") + own("smallest")).splitlines()[1:]
    assert [fault.split(": missing")[0] for fault in faults] == [
        "  wagers.smaller.label",
        "  wagers.smallest.label",
    ]
    table = load(HEAD + own("smaller") + own("smallest", more='label = "least"'))
    assert [wager["label"] for wager in table.config()["wagers"]] == ["SMALL", "LEAST"]


@pytest.mark.parametrize("key", ["opens", "ends"])
def test_the_line_offered_for_a_missing_key_can_be_pasted(load, refusal, key):
    text = HEAD + re.sub(f"{key} = .*", "", own())
    assert load(text + re.search(r"Add a line like (.*) \(line", refusal(text))[1]).wagers


@pytest.mark.parametrize("needs", ["2-2", '"4", 6, 2-6', "8 x3", "point 8", "\n2-2,\n"])
def test_a_need_without_quotes_is_told_to_use_them(refusal, needs):
    assert "Put each need in quotes" in refusal(HEAD + own(markers=f"{{ a = [{needs}] }}"))


def test_a_missing_comma_is_not_blamed_on_quotes(refusal):
    assert "missing comma" in refusal(HEAD + own(markers='{ a = [4], 2-2 = ["2-2" "4"] }'))


def test_a_title_may_be_in_any_script(load):
    table = load(HEAD + own(more='title = " 好運\u3000<b>Café "'))
    assert table.config()["wagers"][0]["title"] == "好運 <b>Café"


@pytest.mark.parametrize(
    ("text", "key", "words", "line"),
    [
        *(
            (one_marker("w", need), "w.markers.a", words, 9)
            for need, words in [
                ("7", "2 to 12, but not 7"),
                ("point 13", "2 to 12, but not 7"),
                ("3-4", "do not total 7"),
                ("0-4", "two faces, 1 to 6"),
                ("8 x0", "x1 to x128"),
                ("8 x999999999", "x1 to x128"),
                ("x3", "is not a need"),
                ("", "is not a need"),
                ("point 2-6", "is not a need"),
                ("4, 5", "is not a need"),
            ]
        ),
        (own(markers='{ a = ["2-6", "6-2"], b = [4] }'), "mine.markers.a", '"2-6 x2"', 9),
        (own(markers="{ a = [], b = [4] }"), "mine.markers.a", "one or more needs", 9),
        (own(markers="{ a = [4], A = [5] }"), "mine.markers.A", "only by letter case", 9),
        (own(markers="{ a = [4], None = [5] }"), "mine.markers.None", "is taken", 9),
        (own(markers='{ a = [4], "b;c" = [5] }'), 'mine.markers."b;c"', "1 to 24 ASCII", 9),
        (own(markers="{}"), "mine.markers", "must name each marker", 9),
        (own(pays='{ 1 = "2 to 1" }'), "mine.pays", "no odds for level 2", 10),
        (own(pays='{ 2 = "2 to 1", 3 = "3 to 1" }'), "mine.pays.3", "levels are 1 to 2", 10),
        (own(pays='{ 2 = "2 to 1", low = "3 to 1" }'), "mine.pays.low", "all counts", 10),
        (own(pays='{ hihg = "2 to 1" }'), "mine.pays.hihg", 'Did you mean "high"?', 10),
        (own(pays='{ low = "2 to 1", LOW = "3 to 1" }'), "mine.pays.LOW", "odds already", 10),
        (own(pays='{ low = "3 to 2" }'), "mine.pays.low", "never rounds", 10),
        (own(pays='{ low = "9999999 to 1" }'), "mine.max", "can return at most", 8),
        (own(more='paytable = "HR-2"'), "mine.paytable", "only a built-in wager", 11),
        (own("a123456"), "a123456.label", "Add a line like label", 4),
        (own(more='label = "SIXSIX"'), "mine.label", "1 to 5 ASCII", 11),
        (own(more=f'title = "{"x" * 41}"'), "mine.title", "1 to 40 printable", 11),
        (own(more='title = "a\\u202eb"'), "mine.title", "1 to 40 printable", 11),
        (own().replace("come-out", "never"), "mine.opens", "new-shooter, come-out, after", 5),
        (own().replace('ends = "seven"', ""), "mine.ends", '"seven" or "seven-out"', 4),
        (own("Fire"), "Fire", "fire is built in", 4),
        (own("fire"), "fire", "fire is built in", 4),
        *((own(name), name, "is taken", 4) for name in ("none", "Gap", "spots", "puck", "turn")),
        (own("12"), "12", "needs a letter", 4),
        (own("w" * 25), "w" * 25, "1 to 24 ASCII", 4),
        (own() + own("MINE"), "MINE", "letter case", 12),
        (own(more='label = "A"') + own("b", more='label = "a"'), "b.label", "label of mine", 19),
        ('[wagers.hot-roler]\npaytable = "HR-2"', "hot-roler", 'Did you mean "hot-roller"?', 4),
        (one_marker("a", "4 x60") + one_marker("b", "4 x69"), "b.markers", "b 69), and the", 17),
        (many_markers("a", 100) + many_markers("b", 23), "a.markers", "is 120. Cut 3.", 9),
        ("".join(own(f"w{n}") for n in range(13)), "w12", "limit is 12. Cut 1.", 100),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_is_one_fault_with_its_key_and_line(refusal, text, key, words, line):
    (fault,) = refusal(HEAD + text).splitlines()[1:]
    assert fault.startswith(f"  wagers.{key}: ") and fault.endswith(f" (line {line})")
    assert words in fault


def test_the_bounds_themselves_are_allowed(load):
    for text in (one_marker("a", "4 x60") + one_marker("b", "4 x68"), many_markers("a", 120)):
        assert load(HEAD + text).wagers


def test_asia_poker_takes_no_described_wager(refusal):
    assert "Only craps and crapless" in refusal(HEAD.replace("craps", "asia-poker") + own())


def test_every_section_has_its_faults_told_in_one_run_in_the_files_order(refusal):
    text = """table = "T"
        game = "crapless"
        spots = 0 # wrong
        [hardware]
        baud = 1 # wrong
        [limits.a.mine]
        min = "a lot" # wrong
        mxa = 5 # wrong
        [wagers.fire] # wrong
        [wagers.mine] # wrong: it has no min
        opens = "any-roll"
        ends = "six" # wrong
        max = 5
        [wagers.mine.pays]
        a = "2 to 1"
        b = "evens" # wrong
        [wagers.mine.markers]
        a = ["7"] # wrong
        b = ["8"]
        [staff]
        required = 1 # wrong
        """
    wrong = [str(number) for number, line in enumerate(text.split("\n"), 1) if "wrong" in line]
    assert re.findall(r"\(line (\d+)\)", refusal(text.replace("\n", "\r\n"))) == wrong
