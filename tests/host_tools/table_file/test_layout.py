import pytest

from host_tools.errors import UserError
from host_tools.table_file.layout import Lamp, load_layout


def load(tmp_path, text):
    (tmp_path / "own.toml").write_text(text)
    return load_layout("own.toml", tmp_path)


@pytest.mark.parametrize("game", ["craps", "crapless"])
def test_built_in_layout_has_markers_then_four_spots_a_strip(game):
    markers, *rest = load_layout(game).strips
    assert {lamp.spot for lamp in markers} == {None}
    assert [len(strip) for strip in rest] == [80] * 4
    assert [lamp.spot for strip in rest for lamp in strip[::20]] == list(range(1, 17))


def test_built_in_numbers_follow_their_own_pairs():
    totals = []
    for lamp in load_layout("craps").strips[0]:
        if lamp.signal == "pairs":
            totals.append(sum(map(int, lamp.label.split("-"))))
        elif lamp.signal == "numbers":
            assert set(totals) == {int(lamp.label)}
            totals = []


def test_lamps_come_in_any_order_with_gaps(tmp_path):
    layout = load(
        tmp_path, '[strips]\n2 = ["Puck 10, OFF", "gap 2", "hot-roller pairs 5-5", "gap"]'
    )
    assert layout.strips[2] == [
        Lamp("puck", None, None, 10, "10"),
        Lamp("puck", None, None, 0, "off"),
        None,
        None,
        Lamp("pairs", "hot-roller", None, 13, "5-5"),
        None,
    ]
    assert [len(strip) for strip in layout.strips] == [0, 0, 6, 0, 0]


def test_pattern_repeats_over_spots_in_the_order_given(tmp_path):
    layout = load(
        tmp_path,
        '[strips]\n0 = ["spots 4 3: mirrored", "spot 9: sharp-shooter state 1"]\n'
        '[patterns]\nmirrored = ["hot-roller state 2 1", "gap"]',
    )
    assert [lamp and (lamp.spot, lamp.bit) for lamp in layout.strips[0]] == [
        *[(4, 1), (4, 0), None],
        *[(3, 1), (3, 0), None],
        (9, 0),
    ]


def test_a_strip_may_hold_ninety_pixels(tmp_path):
    assert len(load(tmp_path, '[strips]\n0 = ["gap 90"]').strips[0]) == 90


@pytest.mark.parametrize(
    ("strips", "message"),
    [
        ("", "strips: missing"),
        ('0 = ["gap 90", "puck off"]', "strips.0: has 91 pixels, and the limit is 90"),
        ('5 = ["gap"]', "numbered 0 to 4"),
        ('0 = "puck"', "list of quoted entries"),
        ('0 = [""]', "cannot start an entry"),
        ('0 = ["gap 0"]', "from 1 to 90"),
        ('0 = ["puck 7"]', 'puck has no lamp "7"'),
        ('0 = ["hotroller pairs"]', 'Did you mean "hot-roller"?'),
        ('0 = ["hot-roller points"]', 'has no signal "points"'),
        ('0 = ["hot-roller state"]', "needs a spot"),
        ('0 = ["spot 1: hot-roller pairs"]', "shared by the table"),
        ('0 = ["spot 17: hot-roller state"]', "from 1 to 16"),
        ('0 = ["spots 1 2"]', "a colon and a pattern"),
        ('0 = ["spots ,: gap"]', "a colon and a pattern"),
        ('0 = ["spots 1: playr"]\n[patterns]\nplayer = []', 'Did you mean "player"?'),
        ('0 = ["spots 1: p"]\n[patterns]\np = ["spots 2: p"]', "patterns.p:"),
        ('0 = ["puck 4 5 4"]', '"puck 4" is named twice'),
        ('0 = ["spots 1 1: hot-roller state"]', '"spot 1: hot-roller state 1 2" is named twice'),
        ('0 = ["puck 4"]\n1 = ["puck 5"]', 'strips.0 and strips.1: "puck" is split'),
        ('0 = ["gap"]\n[pattern]', 'Did you mean "patterns"?'),
    ],
)
def test_fault_is_named(tmp_path, strips, message):
    with pytest.raises(UserError, match=r"layout .*own\.toml") as caught:
        load(tmp_path, f"[strips]\n{strips}")
    assert message in str(caught.value)


def test_fault_in_a_pattern_is_told_once(tmp_path):
    with pytest.raises(UserError) as caught:
        load(tmp_path, '[strips]\n0 = ["spots 1 2 3: p"]\n[patterns]\np = ["hot-roller stat"]')
    assert str(caught.value).count('Did you mean "state"?') == 1


def test_unknown_built_in_gets_a_suggestion():
    with pytest.raises(UserError, match='Did you mean "crapless"'):
        load_layout("craples")
