"""Linking must change nothing but size. The `simulate` fixture also runs the linked firmware."""

import builtins
import keyword
import re
import subprocess
from textwrap import dedent

import pytest

from host_tools import image
from host_tools.deploy.compiler import compile_module, module_name
from host_tools.deploy.linker import link, opcodes, read_module, write_module
from host_tools.deploy.linker.model import names_used
from host_tools.deploy.start_up_code import start_up_code
from host_tools.deploy.subset import parse_program
from host_tools.unix_port.interpreter import find_micropython

SOURCES = {
    module_name(path): source for path, source in image.program_sources().items() if "/" in path
}

SAMPLE = {
    "kit": "",
    "kit.limits": """
        SMALL = 47
        WIDE = 48
        NEGATIVE = -17
        SIGN_BIT = 8192
        LARGEST = 1073741823
        WORD = "word"
        EITHER = 1 if SMALL > 50 else 2
        TWICE = 1
        TWICE = 2
        FIRST = 1
        SECOND = 2
        COUNTER = 0
        PATCHED = 0
        TABLE = ("a string in a tuple", b"bytes", (None, 2**70))

        def count():
            global COUNTER
            COUNTER += 1
    """,
    "kit.base": """
        class Annotation:
            pass

        class Base:
            def __init__(self):
                self._first = "base's first"
                self._shared = "shared"

            def first(self):
                return self._first
    """,
    "kit.apart": """
        class Apart:
            def __init__(self):
                self._apart = "apart"
    """,
    "kit.main": """
        import sys
        from kit import limits
        from kit.base import Annotation, Base
        from kit.limits import EITHER, NEGATIVE, SMALL, TWICE, WIDE as RENAMED, WORD

        class Child(Base):
            SMALL = "the class's own"
            ECHO = SMALL

            def __init__(self):
                super().__init__()
                self._child = "child's"

            def all(self):
                return self.first(), self._shared, self._child, self.ECHO, SMALL

        def late():
            from kit.limits import FIRST, SECOND
            return FIRST, SECOND

        def subtract(minuend: Annotation, subtrahend=0):
            return minuend - subtrahend

        def fail(depth):
            for _ in range(2):
                try:
                    if depth:
                        break
                finally:
                    print("finally", depth)
            PADDING
            return fail(depth - 1) if depth else 1 // 0

        limits.PATCHED = 5
        limits.count()
        print(SMALL, RENAMED, NEGATIVE, limits.SIGN_BIT, limits.LARGEST, WORD, EITHER, TWICE)
        print(limits.COUNTER, limits.PATCHED, limits.TABLE, Child().all(), late())
        print(subtract(9, subtrahend=2), (limits if SMALL else sys).WORD, "a long string")
        try:
            fail(1)
        except ZeroDivisionError as error:
            sys.print_exception(error)
    """.replace(
        "PADDING",
        # A jump that needs two bytes until the constants go in, and a long gap between lines.
        "if depth: depth = depth + 0 * (" + "+".join(["limits.SMALL"] * 20) + ")" + "\n" * 3000,
    ),
}


def compiled(sources):
    return {name: compile_module(name, dedent(text).encode()) for name, text in sources.items()}


def linked(files):
    program = {name: read_module(content) for name, content in files.items()}
    link(program)
    return program


def output_of(files, folder):
    (folder / "kit").mkdir(parents=True)
    for name, content in files.items():
        (folder / "kit" / f"{name[4:] or '__init__'}.mpy").write_bytes(content)
    command = [find_micropython(), "-c", "import kit.main"]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True, text=True).stdout


@pytest.fixture(scope="module")
def sample():
    return compiled(SAMPLE)


def test_every_module_is_written_back_byte_for_byte():
    for name, source in SOURCES.items():
        # With no line numbers, which mpy-cross does not pack in the fewest bytes.
        content = compile_module(name, source, "-O3")
        assert write_module(read_module(content)) == content, name


def test_a_linked_program_prints_the_same_results_and_traceback(sample, tmp_path):
    smaller = {name: write_module(module) for name, module in linked(sample).items()}
    expected = output_of(sample, tmp_path / "plain")
    assert 'File "kit.main", line 3033, in fail' in expected
    assert output_of(smaller, tmp_path / "linked") == expected


def test_linking_takes_out_the_names_that_nothing_needs(sample):
    program = linked(sample)
    names = {name for module in program.values() for name in module.names}
    assert not names & {"LARGEST", "NEGATIVE", "RENAMED", "minuend", "_first", "_child"}
    assert "Annotation" not in program["kit.main"].names
    assert {"subtrahend", "a string in a tuple"} <= names
    stored = {name: names_used([program[name]], opcodes.STORE_ATTR) for name in program}
    assert stored["kit.apart"] <= stored["kit.base"] | stored["kit.main"]


def test_no_code_that_stays_for_play_names_anything_that_has_gone():
    """Checks the reading of the source against the bytecode, on paths that no test plays too."""
    program = linked({name: compile_module(name, source) for name, source in SOURCES.items()})
    parts = start_up_code(parse_program(SOURCES)).parts
    spelling = spellings()
    freed_methods = {part.partition(".")[2] for each in parts.values() for part in each}
    checked = 0
    for name, freed in parts.items():
        body = program[name].body
        bound = {spelling(each.name) for each in body.code if each.opcode == opcodes.STORE_NAME}
        for label, function in definitions(body, spelling):
            if label in freed:
                continue
            for each in (each for inner in function.walk() for each in inner.code):
                used = spelling(each.name)
                where = f"{name}: {label} uses {used}"
                if each.opcode == opcodes.LOAD_GLOBAL:
                    assert used in bound - set(freed) or hasattr(builtins, used), where
                    checked += 1
                elif each.opcode in (opcodes.LOAD_METHOD, opcodes.LOAD_ATTR):
                    assert used not in freed_methods, where
    assert checked > 300


def spellings():
    """A name that is built into MicroPython is compiled to a number, so mpy-cross is asked."""
    words = sorted(set(re.findall(r"[A-Za-z_]\w*", b" ".join(SOURCES.values()).decode())))
    words = [word for word in words if not keyword.iskeyword(word)] + ["AssertionError"]
    module = read_module(compile_module("m", "".join(f"m.{word}\n" for word in words).encode()))
    names = [each.name for each in module.body.code if each.opcode == opcodes.LOAD_ATTR]
    known = dict(zip(names, words, strict=True))
    return lambda name: known.get(name, name)


def definitions(body, spelling):
    for child in body.children:
        if any(each.opcode == opcodes.STORE_NAME for each in child.code):
            for method in child.children:
                yield f"{spelling(child.name)}.{spelling(method.name)}", method
        elif isinstance(spelling(child.name), str):  # not a comprehension in the module's body
            yield spelling(child.name), child
