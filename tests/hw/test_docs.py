"""The technician's pages follow the pin map, the power budget and the firmware's faults."""

import re

import pytest

from firmware import faults
from host_tools.files.resources import HW, ROOT
from host_tools.hardware.pin_map import load_pin_map
from tests.hw.pico import HEADER, HEADER_PIN_OF
from tests.support.cli import lammer

PINS = load_pin_map()


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def rows(name, first_cell):
    lines = re.findall(rf"^\| ({first_cell} \|.*) \|$", page(name), re.MULTILINE)
    return [line.replace("`", "").split(" | ") for line in lines]


def test_the_pin_table_is_the_map():
    assert rows("hardware", "`[A-Z_0-9]+`") == [
        [name, str(use.gpio), str(HEADER_PIN_OF.get(use.gpio, "none")), use.function, use.to]
        for name, use in PINS.items()
    ]


@pytest.mark.parametrize("name", ["hardware", "install", "faults"])
def test_pins_named_in_prose_have_their_header_numbers(name):
    named = re.findall(r"`(\w+)`\s+\(pin\s+(\d+)\)", page(name))
    assert named
    for label, pin in named:
        assert HEADER[int(pin)] == (PINS[label].gpio if label in PINS else label), label


def test_the_power_budget_is_the_computed_one():
    printed = lammer("power", HW / "tables" / "craps.toml").stdout
    assert f"$ lammer power hw/tables/craps.toml\n{printed}```" in page("hardware")


def test_every_sheet_is_linked():
    linked = re.findall(r"\(\.\./hw/harness/([\w-]+\.svg)\)", page("hardware"))
    assert set(linked) == {path.name for path in (HW / "harness").glob("*.svg")}


def test_every_fault_has_its_cause_its_effect_and_its_remedy():
    listed = rows("faults", r"`F\d\d [^`]+`")
    assert {row[0] for row in listed} >= set(map(faults.title, faults.NAMES))
    assert all(len(row) == 4 and all(row) for row in listed)
