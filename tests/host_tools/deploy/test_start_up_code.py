from textwrap import dedent

import pytest

from host_tools.deploy.linker import LinkError
from host_tools.deploy.start_up_code import start_up_code
from host_tools.deploy.subset import parse_program

APP = "def _loop(running):\n    running.step()"
PARTS = """
    from firmware import shapes
    from firmware.shapes import OnlyAnnotates, make_buffer

    WHILE_PLAYING = [1]
    AT_THE_START = [2]

    class Part:
        def __init__(self):
            self.buffer = make_buffer(AT_THE_START)
            self.check()
            self.bound = self.passed_on
            self.function = stored
            self.later = lambda: in_a_closure()
            self.lines = lazy()

        def check(self): ...
        def passed_on(self): ...
        def __len__(self): return in_a_hook()

        def step(self) -> OnlyAnnotates:
            return shapes.MadeInPlay(WHILE_PLAYING)

    def stored(): ...
    def in_a_closure(): ...
    def in_a_hook(): ...
    def in_a_generator(): ...
    def lazy(): yield in_a_generator()
"""
SHAPES = """
    class OnlyAnnotates:
        def __init__(self): ...

    class Base:
        def __init__(self): ...

    class MadeInPlay(Base): pass

    def make_buffer(size): ...
"""


def analysed(**sources):
    sources = {"app": APP} | sources
    encoded = {f"firmware.{name}": dedent(text).encode() for name, text in sources.items()}
    return start_up_code(parse_program(encoded))


def test_only_what_play_cannot_reach_is_freed():
    found = analysed(parts=PARTS, shapes=SHAPES, setup="def assemble(): ...")
    assert found.parts == {
        "firmware.parts": [
            *("Part.__init__", "Part.check"),
            *("OnlyAnnotates", "make_buffer", "AT_THE_START", "lazy", "Part"),
        ],
        "firmware.shapes": ["OnlyAnnotates.__init__", "make_buffer", "OnlyAnnotates"],
    }
    assert found.whole_modules == {"firmware.setup"}


def test_an_import_during_play_is_refused():
    with pytest.raises(LinkError, match="play can reach step, which imports"):
        analysed(parts="class Part:\n    def step(self):\n        import json")
