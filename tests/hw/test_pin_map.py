"""hw/pins.toml fits both boards, and the firmware follows it."""

import ast

import pytest

from host_tools.files.resources import ROOT
from host_tools.hardware.pin_map import gpio_numbers, load_pin_map
from tests.hw.pico import GPIOS_FOR, HEADER_PIN_OF, ON_BOARD

PINS = load_pin_map()
CONSTANTS = gpio_numbers() | {"STRIPS": tuple(PINS[f"STRIP_{n}"].gpio for n in range(5))}
WIRING = ("firmware/board/reference.py", "firmware/board/panel_bus.py")
ROLES = {
    "sck": "SCK",
    "mosi": "TX",
    "miso": "RX",
    "tx": "TX",
    "rx": "RX",
    "sda": "SDA",
    "scl": "SCL",
}


def parse(path):
    return ast.parse((ROOT / path).read_text(encoding="utf-8"))


def constants(path):
    """A file's module-level names in capitals, with their values."""
    found = {}

    def value(node):
        if isinstance(node, ast.Tuple):
            return tuple(map(value, node.elts))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("const"):
            return value(node.args[0])
        return found[node.id] if isinstance(node, ast.Name) else ast.literal_eval(node)

    for node in parse(path).body:
        if isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])).isupper():
            found[name] = value(node.value)
    return {name: each for name, each in found.items() if not name.startswith("_")}


def calls(tree, *names):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in names:
            yield node


def local_values(function):
    values = {}
    for node in ast.walk(function):
        if isinstance(node, ast.Assign):
            target = node.targets[0]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                values |= zip(map(ast.unparse, target.elts), node.value.elts, strict=True)
            else:
                values[ast.unparse(target)] = node.value
    return values


def bus_uses():
    """(pin name, function) for each pin that the firmware hands to a bus."""
    for function in (node for path in WIRING for node in ast.walk(parse(path))):
        if not isinstance(function, ast.FunctionDef):
            continue
        values = local_values(function)
        for call in calls(function, "SPI", "I2C", "UART"):
            bus = ast.unparse(call.func).split(".")[-1] + ast.unparse(call.args[0])
            for keyword in call.keywords:
                if keyword.arg in ROLES:
                    pin = values.get(ast.unparse(keyword.value), keyword.value)
                    yield (
                        ast.unparse(pin.args[0]).removeprefix("pins."),
                        f"{bus} {ROLES[keyword.arg]}",
                    )


@pytest.mark.parametrize("name", PINS)
def test_each_pin_serves_its_function_on_both_chips_and_can_be_reached(name):
    use = PINS[name]
    assert use.gpio in GPIOS_FOR[use.function]
    assert use.gpio in ([ON_BOARD[name]] if name in ON_BOARD else HEADER_PIN_OF)


def test_no_gpio_or_bus_signal_is_used_twice():
    signals = [use.function for use in PINS.values() if use.function not in ("input", "output")]
    assert len(set(signals)) == len(signals)
    assert len({use.gpio for use in PINS.values()}) == len(PINS)


def test_the_firmware_has_the_maps_numbers():
    assert constants("firmware/board/pins.py") == CONSTANTS


@pytest.mark.parametrize("path", ["boot.py", "main.py"])
def test_the_start_up_files_have_the_maps_numbers(path):
    found = constants(path)
    assert found == {name: CONSTANTS.get(name) for name in found}


@pytest.mark.parametrize("path", ["boot.py", "main.py", *WIRING])
def test_no_pin_is_opened_by_a_bare_number(path):
    opened = [call.args[0] for call in calls(parse(path), "Pin", "_switch")]
    assert opened
    assert [node.value for node in opened if isinstance(node, ast.Constant)] == []


def test_the_board_puts_each_pin_on_the_maps_bus():
    used = sorted(bus_uses())
    assert used == [(name, PINS[name].function) for name, _ in used]
    assert {function.split()[0] for _, function in used} >= {"SPI0", "SPI1", "I2C1", "UART0"}
