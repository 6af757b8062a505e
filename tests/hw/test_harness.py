"""The harness follows the pin map, and its drawings and parts list follow the harness."""

import csv
import re

import pytest
import yaml

from host_tools.files.resources import HW, ROOT
from host_tools.hardware.pin_map import load_pin_map
from hw.harness.render import FOLDER, stamp
from tests.hw.pico import HEADER, ON_BOARD

PINS = load_pin_map()
SHEETS = {path.stem: yaml.safe_load(path.read_bytes()) for path in sorted(FOLDER.glob("*.yml"))}
FAR_ENDS = {
    "LINK_TX": "TRANSCEIVER DI",
    "LINK_RX": "TRANSCEIVER RO",
    "FRAM_SCK": "FRAM SCK",
    "FRAM_MOSI": "FRAM SI",
    "FRAM_MISO": "FRAM SO",
    "FRAM_CS": "FRAM /CS",
    "PANEL_SDA": "SCANNER SDA",
    "PANEL_SCL": "SCANNER SCL",
    "PANEL_RESET": "SWITCH /RESET",
    "HEAD_TX": "HEAD RX",
    "HEAD_RX": "HEAD TX",
    "CHAIN_SCK": "NEAREST CLK",
    "CHAIN_MOSI": "FARTHEST SER",
    "CHAIN_MISO": "NEAREST QH",
    "CHAIN_LOAD": "NEAREST SH//LD",
    "MOTOR": "MOSFET gate",
    "MOTOR_SENSE": "OPTO collector",
    "KEY_SWITCH": "KEY NO",
    "DOOR": "CABINET NO",
    "SERVICE_JUMPER": "JUMPER A",
    "DOME": "SHAKER_DOME NO",
} | {f"STRIP_{number}": f"SHIFTER A{number + 1}" for number in range(5)}


def wires_from(connector):
    """(pin, the far end) for each wire that starts at a connector."""
    for sheet in SHEETS.values():
        for start, _, end in sheet["connections"]:
            [(far, far_pins)] = end.items()
            if connector in start:
                for pin, far_pin in zip(start[connector], far_pins, strict=True):
                    yield pin, f"{far} {far_pin}"


@pytest.mark.parametrize("name", [name for name in SHEETS if "PICO" in SHEETS[name]["connectors"]])
def test_each_label_is_on_its_header_pin(name):
    pico = SHEETS[name]["connectors"]["PICO"]
    labelled = [PINS[label].gpio if label in PINS else label for label in pico["pinlabels"]]
    assert labelled == [HEADER[pin] for pin in pico["pins"]]


def test_every_signal_has_one_wire_and_it_goes_to_the_right_pin():
    assert set(FAR_ENDS) == set(PINS) - set(ON_BOARD)
    to_the_switch = [("PANEL_SDA", "SWITCH SDA"), ("PANEL_SCL", "SWITCH SCL")]
    assert sorted(wire for wire in wires_from("PICO") if wire[0] in PINS) == sorted(
        [*FAR_ENDS.items(), *to_the_switch]
    )


def test_each_strip_is_on_its_own_channel_of_the_shifter():
    assert list(wires_from("SHIFTER")) == [(f"Y{n + 1}", f"LEDS_{n} DIN") for n in range(5)]


def test_the_keypad_is_wired_as_the_firmware_numbers_its_keys():
    source = (ROOT / "firmware/devices/dealer/keypad.py").read_text(encoding="utf-8")
    keys = re.search(r'^BUTTONS = "(.{16})"', source, re.MULTILINE)[1]
    wires = dict(wires_from("SCANNER"))
    for line in range(4):
        assert wires[f"ROW{line}"].split()[1:] == list(keys[4 * line : 4 * line + 4])
        assert wires[f"COL{line}"].split()[1:] == list(keys[line::4])


def test_each_sheet_has_a_current_drawing():
    assert sorted(path.stem for path in FOLDER.glob("*.svg")) == list(SHEETS)
    for sheet in FOLDER.glob("*.yml"):
        drawing = sheet.with_suffix(".svg").read_text(encoding="utf-8")
        assert drawing.endswith(stamp(sheet)), f"{sheet.name} has changed: run make drawings"


def test_every_drawn_part_is_in_the_parts_list():
    with (HW / "parts.csv").open(encoding="utf-8", newline="") as file:
        parts = list(csv.DictReader(file))
    connectors = [each for sheet in SHEETS.values() for each in sheet["connectors"].values()]
    drawn = {each["mpn"] for each in connectors if "mpn" in each}
    assert drawn and drawn <= {part["part_number"] for part in parts}
    assert {part["sheet"] for part in parts} == {*SHEETS, "all"}
    assert [part for part in parts if None in part or None in part.values()] == []
