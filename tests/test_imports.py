"""Imports run one way. Those inside functions and under TYPE_CHECKING count like any other."""

import ast

import pytest

from host_tools.resources import PACKAGES

# A layer a line, lowest first. A part may import itself and the parts on the lines above its own.
FIRMWARE = """
    __init__
    cards commands dice_refusals faults file_names money outcomes paytables pins words
    bundle clock drivers loading mac
    board controller games installation vision
    ledger
    journal
    table
    boot_records housekeeping inputs orders service
    language
    dice grammar outputs
    dealer head link
    assembly lockout
    practice
    startup crash
    app
"""
HOST = """
    __init__ catalog errors money printable private_files progress resources
    pin_map rules text_files unix_port
    dice journal odds sign toml_files
    layout store
    fairness link table_file
    audit image power_budget report
    deploy ledtest replay
    simulator
    demo web
    commands
    cli
"""


def layers_of(package, text, lowest=0):
    lines = enumerate(text.strip().splitlines(), lowest)
    return {f"{package}.{part}": layer for layer, line in lines for part in line.split()}


LAYERS = layers_of("firmware", FIRMWARE)
LAYERS |= layers_of("host_tools", HOST, lowest=max(LAYERS.values()) + 1)
LAYERS["firmware.const"] = LAYERS["firmware.__init__"]
OURS = ("firmware", "host_tools", "benchmarks", "tests")


def part_of(name):
    part = ".".join(name.split(".")[:2])
    assert part in LAYERS, f"{name} is in no layer"
    return part


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", ["firmware", "host_tools"])
def test_no_import_runs_against_the_layers(package):
    modules = sorted((PACKAGES / package).rglob("*.py"))
    against = []
    for path in modules:
        module = ".".join(path.relative_to(PACKAGES).with_suffix("").parts)
        own = part_of(module)
        for name in imports_in(path):
            if name.partition(".")[0] in OURS:
                other = part_of(name)
                if other != own and LAYERS[other] >= LAYERS[own]:
                    against.append(f"{module} imports {name}")
    assert modules
    assert against == []
