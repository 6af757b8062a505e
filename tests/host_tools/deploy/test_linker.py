"""Linking must change nothing but size. The `simulate` fixture also runs the linked firmware."""

import builtins
import subprocess
from textwrap import dedent

import pytest

from host_tools import image
from host_tools.deploy.compiler import compile_module, module_name
from host_tools.deploy.linker import LinkError, link, opcodes, read_module, write_module
from host_tools.deploy.linker.model import names_used
from host_tools.deploy.start_up_code import start_up_code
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
        print(limits.COUNTER, limits.PATCHED, limits.TABLE, Child().all())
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
    assert 'File "kit.main", line 3029, in fail' in expected
    assert output_of(smaller, tmp_path / "linked") == expected


def test_linking_takes_out_the_names_that_nothing_needs(sample):
    program = linked(sample)
    names = {name for module in program.values() for name in module.names}
    assert not names & {"LARGEST", "NEGATIVE", "RENAMED", "minuend", "_first", "_child"}
    assert "Annotation" not in program["kit.main"].names
    assert {"subtrahend", "a string in a tuple"} <= names
    stored = {name: names_used([program[name]], opcodes.STORE_ATTR) for name in program}
    assert stored["kit.apart"] <= stored["kit.base"] | stored["kit.main"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import kit\nclass A(kit.B): pass", "class A is nested, or has a base"),
        ("def make():\n    class A: pass", "class A is nested, or has a base"),
        ("from kit.limits import *", r"import \*"),
    ],
)
def test_what_the_linker_cannot_follow_is_refused(source, cause):
    with pytest.raises(LinkError, match=cause):
        linked(compiled({"kit": source}))


def test_no_code_that_stays_for_play_names_anything_that_has_gone():
    """Checks the reading of the source against the bytecode, on paths that no test plays too."""
    program = linked({name: compile_module(name, source) for name, source in SOURCES.items()})
    parts = start_up_code(SOURCES).parts
    freed_methods = {part.partition(".")[2] for each in parts.values() for part in each}
    checked = 0
    for name, freed in parts.items():
        body = program[name].body
        bound = {each.name for each in body.code if each.opcode == opcodes.STORE_NAME}
        for function in staying(body, freed):
            for each in (each for inner in function.walk() for each in inner.code):
                where = f"{name}: {function.name} uses {each.name}"
                assert each.opcode != opcodes.IMPORT_NAME, where
                if each.opcode == opcodes.LOAD_GLOBAL and isinstance(each.name, str):
                    assert each.name in bound - set(freed) or hasattr(builtins, each.name), where
                    checked += 1
                elif each.opcode in (opcodes.LOAD_METHOD, opcodes.LOAD_ATTR):
                    assert each.name not in freed_methods, where
    assert checked > 300


def staying(body, freed):
    """A number in place of a name cannot be looked up, so such a function is passed over."""
    for child in body.children:
        is_class = any(each.opcode == opcodes.STORE_NAME for each in child.code)
        prefix = f"{child.name}." if is_class else ""
        for function in child.children if is_class else [child]:
            if isinstance(function.name, str) and prefix + function.name not in freed:
                yield function
