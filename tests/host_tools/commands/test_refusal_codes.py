"""A refusal reaches a program as a code, so that its words are free to change."""

import ast
import re

import pytest

from firmware import refusals
from host_tools.files.resources import PACKAGES
from tests.support.cli import json_lines, lammer_here
from tests.support.people import ask, host_link
from tests.support.tables import ASIA, CRAPS, table_file

WORDS = dict(line.split(": ", 1) for line in refusals._WORDS.splitlines() if line)
HOST = PACKAGES / "host_tools"
AT_CRAPS = {
    "jump": "unknown-command",
    "roll 1": "usage",
    "bet 17 hot-roller 5": "out-of-range",
    "bet 1 hot-roller 5000": "over-maximum",
    "bet 1 hot-roller five": "not-an-amount",
    "void": "key-for-void",
    "cash-out 1": "no-credits",
    "status é": "not-ascii",
    "recall 1 2": "console",
    "sim jump": "simulator",
}
AT_ASIA = {"bet 1 asia-bonus 5": "lone-bonus", "settle": "not-started"}
SEARCHES = "startswith|endswith|removeprefix|partition|find|index|search|match|fullmatch"


@pytest.mark.parametrize(
    ("text", "codes"), [(CRAPS, AT_CRAPS), (ASIA, AT_ASIA)], ids=["craps", "asia-poker"]
)
def test_play_gives_each_refusal_its_code(tmp_path, text, codes):
    table_file(tmp_path, text)
    (tmp_path / "script").write_text("\n".join(codes), encoding="utf-8")

    events = json_lines(lammer_here("play", tmp_path / "table.toml", tmp_path / "script", "--json"))

    assert [(each["type"], each["code"]) for each in events] == [
        ("refused", code) for code in codes.values()
    ]


def test_the_link_has_the_code_of_what_the_console_says_in_words(table):
    table.turn_key(True)
    said = ask(table, "void")
    refused = host_link(table).command("void")

    assert refused.code == "no-roll-to-void"
    assert said == [f"refused: {refused}"] == [f"refused: {WORDS[refused.code]}"]


def test_every_code_has_its_words():
    tree = ast.parse((PACKAGES / "firmware" / "refusals.py").read_text(encoding="utf-8"))
    literal = next(node for node in ast.walk(tree) if ast.unparse(node).startswith("Literal["))
    codes = ast.literal_eval(literal.slice)
    assert sorted(codes) == sorted(WORDS)
    assert {code: refusals.Refusal(code, *["{}"] * 4).words for code in codes} == WORDS


def test_a_locked_table_refuses_with_a_code(table):
    for _ in range(3):
        table.set_chip("fram", "drops_next_write", True)
        table.press("A")
        table.wait(200)

    assert host_link(table).command("close").code == "locked"


def searched_for(source):
    """Each string that the source compares or searches with, and the expression that does so."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare():
                operands = [node.left, *node.comparators]
            case ast.MatchValue():
                operands = [node.value]
            case ast.Call(func=ast.Attribute(attr=name)) if re.fullmatch(SEARCHES, name):
                operands = node.args
            case _:
                continue
        for operand in operands:
            for each in getattr(operand, "elts", [operand]):
                if isinstance(each, ast.Constant) and isinstance(each.value, str):
                    yield each.value, ast.unparse(node)


def is_refusal_text(string, expression):
    """One word may be anyone's, so it counts only beside a name such as `refusal`."""
    if string in WORDS and ".code" in expression:
        return False
    if not any(re.search(rf"\b{re.escape(string.strip())}\b", each) for each in WORDS.values()):
        return False
    names = expression.replace(string, "")
    return len(string.split()) > 1 or (string.isalpha() and bool(re.search("refus|reason", names)))


def matches_in_python(source):
    return [found[1] for found in searched_for(source) if is_refusal_text(*found)]


def matches_in_javascript(source):
    method = r"\.(?:includes|startsWith|endsWith|indexOf|match)\("
    search = rf"""[\w.?]+(?:{method}| [!=]==? )["'`/](.+?)["'`/]"""
    return [
        found[0] for found in re.finditer(search, source) if is_refusal_text(found[1], found[0])
    ]


@pytest.mark.parametrize(
    ("pattern", "matches_in"), [("*.py", matches_in_python), ("*.js", matches_in_javascript)]
)
def test_no_host_code_goes_by_a_refusals_words(pattern, matches_in):
    found = {path: matches_in(path.read_text(encoding="utf-8")) for path in HOST.rglob(pattern)}

    assert found and {path: each for path, each in found.items() if each} == {}


def test_the_search_tells_words_from_codes():
    assert matches_in_python('answer.startswith(("ok", "too late"))')
    assert matches_in_python('"locked" in refusal')
    assert not matches_in_python('refusal.code == "locked"')
    assert matches_in_javascript('if (answer.includes("too late")) retry();')
    assert not matches_in_javascript('if (refusal.code === "locked") stop();')
