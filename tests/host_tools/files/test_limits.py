"""Past a limit of docs/file-limits.md, a command names it and exits 2 at little cost."""

import os
import resource
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from host_tools.files.nesting import check_nesting
from host_tools.store.database import Database
from tests.support.cli import json_lines, lammer
from tests.support.journals import new_journal
from tests.support.tables import CRAPS, table_file

KIB, MIB = 1 << 10, 1 << 20
TABLE = "odds bad"
LAYOUT = "odds laid.toml"
SCRIPT = "play table.toml bad --json"
ROLLS = "report --rolls bad"
LABELS = "dice score bad"
PROFILE = "dice read photo.png --dice 2 --profile bad"
IMAGE = "dice read bad --dice 2"
SERVE = "serve no-port --db audit.db --port 0"
SIM = "sim table.toml --state state --port 0"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.fixture
def run(tmp_path):
    (tmp_path / "table.toml").write_text(CRAPS)
    (tmp_path / "laid.toml").write_text(CRAPS + '[hardware]\nlayout = "./bad"\n')
    for folder in ("audit.db-web", "state/table"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "state/lammer-sim.lock").touch()
    # Each thread reserves address space, and these would otherwise grow with the processor count.
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    return lambda command: lammer(
        *command.split(), cwd=tmp_path, env=env, preexec_fn=cap, timeout=60
    )


def assert_refused(finished, cause):
    assert finished.returncode == 2, finished.stderr
    assert cause in finished.stderr
    assert len(finished.stderr) < 20_000


@pytest.mark.parametrize(
    ("command", "name", "limit"),
    [
        (TABLE, "bad", "64 KiB"),
        (LAYOUT, "bad", "64 KiB"),
        (SCRIPT, "bad", "64 MiB"),
        (ROLLS, "bad", "16 MiB"),
        (LABELS, "bad", "4 MiB"),
        (PROFILE, "bad", "16 KiB"),
        (IMAGE, "bad", "64 MiB"),
        (SERVE, "audit.db-web/staff.json", "4 MiB"),
        (SERVE, "audit.db-web/terminals.json", "4 MiB"),
        (SERVE + " --certificate bad", "bad", "1 MiB"),
        (SIM, "state/surroundings.json", "4 MiB"),
        (SIM, "state/table/bench.json", "64 KiB"),
    ],
)
def test_a_file_without_end(run, tmp_path, command, name, limit):
    (tmp_path / name).symlink_to("/dev/zero")
    assert_refused(run(command), f"{name} is too large: the limit is {limit}")


def layout(pattern, entry, entries=1):
    return f"[patterns]\np = {pattern}\n[strips]\n0 = {[entry] * entries}"


DEEP = "nested too deeply: the limit is 32 levels"
WIDE = "line 2: the row is too long: the limit is 100,000 characters"
SPOTS = f"spots {'1 ' * 200}: p"
TEXTS = {
    "dotted key": (TABLE, lambda: "a." * 15_000 + "a = 1", DEEP),
    "quoted key": (TABLE, lambda: "'#' . \"=\"." * 5000 + "a = 1", DEEP),
    "heading": (TABLE, lambda: f"[{'a.' * 15_000}a]\n" + "k = 1\n" * 3000, DEEP),
    "inline key": (TABLE, lambda: f"t = {{ {'a.' * 15_000}a = 1 }}", DEEP),
    "brackets": (TABLE, lambda: "a = " + "[{b=" * 10_000, DEEP),
    "long fault": (TABLE, lambda: "={}" * 20_000, "not valid TOML"),
    "many faults": (TABLE, lambda: "".join(f"k{n}=1\n" for n in range(8000)), "more faults"),
    "layout key": (LAYOUT, lambda: "a." * 15_000 + "a = 1", DEEP),
    "pixels": (LAYOUT, lambda: layout(["gap 90"] * 500, SPOTS, 100), "thousands of pixels"),
    "one fault": (LAYOUT, lambda: layout(["x"] * 500, SPOTS, 100), "more faults"),
    "entries": (LAYOUT, lambda: layout(["gap"] * 501, "gap"), "500 entries"),
    "entry": (LAYOUT, lambda: layout([], f"spot 1: a{' ' * 60_000}b"), "500 characters"),
    "patterns": (
        LAYOUT,
        lambda: "[patterns]\n" + "".join(f"p{n} = []\n" for n in range(101)),
        "has 101 keys, and the limit is 100",
    ),
    "script": (SCRIPT, lambda: "#b\n" * (21 * MIB), "10,000,000 lines"),
    "rolls": (ROLLS, lambda: "\n" * (16 * MIB), "6,000,000 lines"),
    "roll cells": (ROLLS, lambda: "1,2\n" + "ab," * (5 * MIB), WIDE),
    "quoted lines": (ROLLS, lambda: 'ab,"\n",' * (2 * MIB), "the row is too long"),
    "labels": (LABELS, lambda: "file,faces\n" + "a,1\n" * 1_000_000, "100,000 lines"),
    "label cells": (LABELS, lambda: "file,faces\n" + "ab," * MIB, WIDE),
    "profile": (PROFILE, lambda: "[" * (16 * KIB), DEEP),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_a_small_file_that_would_take_much(run, tmp_path, kind):
    command, text, cause = TEXTS[kind]
    (tmp_path / "bad").write_text(text())
    assert_refused(run(command), cause)


@pytest.mark.parametrize(
    ("command", "name"), [(SERVE, "audit.db-web/staff.json"), (SIM, "state/table/bench.json")]
)
def test_a_deeply_nested_state_file(run, tmp_path, command, name):
    (tmp_path / name).write_text("[" * 60_000)
    assert_refused(run(command), f"{name} is damaged")


@pytest.mark.parametrize("size", [(8001, 8000), (16, 32_769)])
def test_a_small_image_of_many_pixels(run, tmp_path, size):
    Image.new("1", size).save(tmp_path / "bad", "PNG")
    assert_refused(run(IMAGE), "the limit is 64 megapixels, and 32,768 a side")


def test_a_huge_key_file(run, tmp_path):
    with Database(tmp_path / "audit.db", create=True) as database:
        new_journal(database).sync()
    (key,) = (tmp_path / "keys").glob("*.key")
    os.truncate(key, 4 << 30)
    finished = run("audit --db audit.db")
    assert finished.returncode == 2
    assert "does not hold the key" in " ".join((finished.stdout + finished.stderr).split())


def test_a_script_goes_on_after_a_line_of_millions_of_words(run, tmp_path):
    (tmp_path / "bad").write_text("ab " * (21 * MIB) + "\nbet 1 hot-roller 5")
    events = [(event["line"], event["type"]) for event in json_lines(run(SCRIPT))]
    assert events == [(1, "refused"), (2, "chips")]


def test_the_largest_photo_is_read(run, tmp_path):
    Image.new("RGB", (8000, 8000)).save(tmp_path / "bad", "JPEG")
    assert run(IMAGE).returncode == 0


def test_a_comment_is_not_nested(tmp_path):
    assert table_file(tmp_path, f"# {'a.[' * 500}\n{CRAPS}").table == "CR-07"


@given(st.sampled_from(['"', "'", '"""', "'''"]), st.text("\"'\\#.[\n=a", max_size=8))
def test_no_string_hides_a_deep_key_or_counts_as_one(quote, inside):
    value = f"{quote}{'a.[' * 40}{inside}{quote}"
    try:
        tomllib.loads(f"t = {{ a = {value}, b = 1 }}")
    except tomllib.TOMLDecodeError:
        return
    check_nesting(f"t = {{ a = {value}, {'b.' * 31}b = 1 }}")
    with pytest.raises(ValueError, match="too deeply"):
        check_nesting(f"t = {{ a = {value}, {'b.' * 32}b = 1 }}")
