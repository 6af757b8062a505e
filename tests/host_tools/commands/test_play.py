"""`lammer play`, as operators and their scripts rely on it."""

import codecs
import sys

import pytest

from tests.support.cli import json_lines, lammer, lammer_here
from tests.support.tables import CRAPS

HAND = """\
# Both ways of 4 and of 5, which also makes two points.
bet 1 hot-roller 5
bet 16 sharp-shooter $2.50

roll 1 3
bet 2 hot-roller 5  # too late
roll 2 2
roll 4 1
roll 2 3
roll 3 3
roll 6 1
bet 3 hot-roller 10
sim key on
sim power-cycle
void
"""
WIN = {"spot": 1, "wager": "hot-roller", "stake": 500, "level": 2, "returned": 3000}
LOSS = {"spot": 16, "wager": "sharp-shooter", "stake": 250, "level": 2, "returned": 0}
PUT_UP = {"type": "chips", "from": "player", "to": "felt"}
TOO_LATE = {"reason": "hot-roller is open only on a come-out", "code": "come-out-only"}
HAND_EVENTS = [
    {"line": 2, **PUT_UP, "spot": 1, "wager": "hot-roller", "amount": 500},
    {"line": 3, **PUT_UP, "spot": 16, "wager": "sharp-shooter", "amount": 250},
    {"line": 6, "type": "refused", **TOO_LATE},
    {"line": 11, "type": "settlement", **LOSS},
    {"line": 11, "type": "settlement", **WIN},
    {"line": 12, **PUT_UP, "spot": 3, "wager": "hot-roller", "amount": 1000},
    {"line": 15, "type": "reversal", **LOSS},
    {"line": 15, "type": "reversal", **WIN},
    {"line": 15, "type": "refund", "spot": 3, "wager": "hot-roller", "stake": 1000},
]


def play(folder, script, *options, table=CRAPS, run=lammer_here):
    for name, content in (("table.toml", table), ("script.txt", script)):
        if content is not None:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return run("play", folder / "table.toml", folder / "script.txt", *options)


def without(field, events):
    return [{key: value for key, value in event.items() if key != field} for event in events]


def test_json_is_one_object_a_line_and_a_refusal_still_exits_0(tmp_path):
    assert without("record", json_lines(play(tmp_path, HAND, "--json", run=lammer))) == HAND_EVENTS


def test_without_json_the_events_are_in_words(tmp_path):
    finished = play(tmp_path, HAND)

    assert finished.returncode == 0
    assert [" ".join(line.split()) for line in finished.stdout.splitlines()[1:5]] == [
        "line 3 chips: spot 16 sharp-shooter $2.50, player to felt",
        "line 6 refused: hot-roller is open only on a come-out",
        "line 11 settlement: spot 16 sharp-shooter $2.50 loses at level 2",
        "line 11 settlement: spot 1 hot-roller $5.00 wins $25.00 at level 2",
    ]


def test_an_empty_script_prints_nothing(tmp_path):
    assert json_lines(play(tmp_path, "", "--json")) == []


def as_on_windows(text):
    return text.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("script", "table"),
    [
        pytest.param(
            HAND.upper().replace(" ", " \t" + " " * 200).replace("\n", " \n  ").rstrip(),
            CRAPS,
            id="capitals, spaces and no last newline",
        ),
        pytest.param(
            as_on_windows(HAND).encode("utf-8-sig"),
            as_on_windows(CRAPS).encode("utf-8-sig"),
            id="CRLF and a byte-order mark",
        ),
        pytest.param(
            as_on_windows(HAND).encode("utf-16"), as_on_windows(CRAPS).encode("utf-16"), id="UTF-16"
        ),
        pytest.param(
            HAND.replace("\n", "# roll 3 4 \u2028 \f café 骰子" * 500 + "\n"),
            CRAPS,
            id="long comments, with characters that some take for line ends",
        ),
    ],
)
def test_how_a_file_is_typed_or_saved_makes_no_difference(tmp_path, script, table):
    events = json_lines(play(tmp_path, script, "--json", table=table))

    assert without("record", events) == HAND_EVENTS


@pytest.mark.parametrize(
    ("script", "table", "causes"),
    [
        pytest.param(None, CRAPS, ["script.txt", "does not exist"], id="no script"),
        pytest.param(HAND, None, ["table.toml", "does not exist"], id="no table"),
        pytest.param(bytes(range(256)), CRAPS, ["script.txt", "not a plain text"], id="binary"),
        pytest.param(
            HAND, codecs.BOM_UTF16_LE + b"t", ["table.toml", "damaged"], id="cut-off table"
        ),
        pytest.param(CRAPS, HAND, ["table.toml", "line 2"], id="files swapped"),
        pytest.param(HAND, CRAPS.replace("spots", "spot"), ["spot: unknown key"], id="bad key"),
    ],
)
def test_a_file_that_cannot_be_used_exits_2_with_the_cause(tmp_path, script, table, causes):
    finished = play(tmp_path, script, "--json", table=table)

    assert_failed_because(finished, *causes)


def test_cpython_is_not_taken_for_micropython(tmp_path):
    finished = play(tmp_path, HAND, "--json", "--micropython", sys.executable, run=lammer)

    assert_failed_because(finished, "is not MicroPython")


def assert_failed_because(finished, *causes):
    assert (finished.returncode, finished.stdout) == (2, "")
    for cause in causes:
        assert cause in finished.stderr
    assert "Traceback" not in finished.stderr
    assert "internal error" not in finished.stderr


# line: what its refusal must say
BAD_LINES = {
    "rol 3 4": "'rol' is not a command",
    "shake 1 2 3": "'shake' is not a command at this table: it plays craps",
    "roll": "roll takes FACE FACE",
    "roll 34": "roll takes FACE FACE",
    "roll 3 4 5": "roll takes FACE FACE",
    "close now": "close takes nothing",
    "void": "supervisor's key",
    "roll 0 4": "face is 1 to 6, not '0'",
    "roll 3 7": "face is 1 to 6, not '7'",
    "roll -3 4": "face is 1 to 6, not '-3'",
    "roll 3.0 4": "face is 1 to 6, not '3.0'",
    "roll three 4": "face is 1 to 6, not 'three'",
    "roll \uff13 4": "not plain ASCII",
    "roll 3\x03 4": "not plain ASCII",
    "bet 1 hot-roller": "bet takes SPOT WAGER DOLLARS",
    "bet 0 hot-roller 5": "spot is 1 to 16, not '0'",
    "bet 17 hot-roller 5": "spot is 1 to 16, not '17'",
    "bet one hot-roller 5": "spot is 1 to 16, not 'one'",
    f"bet {2**64 + 1} hot-roller 5": "spot is 1 to 16",
    "bet 1 hotroller 5": "no wager 'hotroller'",
    "bet 1 hot-roller 0.99": "under the minimum",
    "bet 1 hot-roller 100.01": "over the maximum",
    "bet 1 hot-roller 1,000": "over the maximum",
    f"bet 1 hot-roller {2**64 + 7}": "over the maximum",
    **{
        f"bet 1 hot-roller {amount}": f"'{amount}' is not an amount"
        for amount in ("-5", "2.505", "2,50", "1.000", "1e1", "1_0", "0x10", "nan", "$", ".", "$$5")
    },
    "bet 1 hot-roller " + "0" * 104 + "7": "longer than 120",
    "roll 3 4 " + "x" * 100_000: "longer than 120",
    "sim": "sim takes",
    "sim key maybe": "sim takes",
    "sim chip 17 hot-roller on": "spot is 1 to 16",
    "sim chip 1 fire on": "no wager 'fire'",
    "sim wait 9999": "at most 3600 seconds",
    "status now": "status takes nothing",
    "status " + "x" * 300: "longer than 120",
    "status \x15": "not plain ASCII",
    "status \x02": "not plain ASCII",
    "recall 9\x7f": "not plain ASCII",
}
BEFORE_BAD_LINES = ["bet 1 hot-roller 5"]
# The bet shows that betting is still open, and the 7 settles whatever stands.
AFTER_BAD_LINES = ["bet 3 hot-roller 6", "roll 3 4"]


@pytest.fixture(scope="module")
def events_with_bad_lines(tmp_path_factory):
    script = "\n".join([*BEFORE_BAD_LINES, *BAD_LINES, *AFTER_BAD_LINES])
    return json_lines(play(tmp_path_factory.mktemp("bad"), script, "--json"))


@pytest.mark.parametrize(
    ("number", "line"),
    [
        pytest.param(number, line, id=line[:40])
        for number, line in enumerate(BAD_LINES, len(BEFORE_BAD_LINES) + 1)
    ],
)
def test_a_bad_line_is_refused_with_its_cause(events_with_bad_lines, number, line):
    events = [event for event in events_with_bad_lines if event["line"] == number]

    assert [event["type"] for event in events] == ["refused"]
    assert BAD_LINES[line] in events[0]["reason"]


def test_bad_lines_change_nothing(tmp_path, events_with_bad_lines):
    clean = json_lines(play(tmp_path, "\n".join(BEFORE_BAD_LINES + AFTER_BAD_LINES), "--json"))
    accepted = [event for event in events_with_bad_lines if event["type"] != "refused"]

    assert [(event["spot"], event["stake"]) for event in clean if "stake" in event] == [
        (1, 500),
        (3, 600),
    ]
    # The records' numbers match too, so no bad line reached the journal.
    assert without("line", accepted) == without("line", clean)
