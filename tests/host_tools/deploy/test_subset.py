"""Each of these would run as source, and go wrong once linked."""

import pytest

from host_tools.deploy.linker import LinkError
from host_tools.deploy.subset import parse_program

OTHERS = {
    "firmware": b"from firmware.base import Base",
    "firmware.base": b"class Base: pass\ndef pay(): pass",
}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("RULES = []\nRULES.append(1)", "line 2: a module or class may only import"),
        ("RULES = {}\nRULES[1] = 2", "may only import"),
        ("try:\n    from network import WLAN\nexcept ImportError:\n    pass", "may only import"),
        ("async def pay(): pass", "may only import"),
        ("def make():\n    class Inner: pass", "top of its module"),
        ("@register\ndef pay(): pass", "only decorator"),
        ("from .base import pay", "relative"),
        ("from firmware.base import *", r"take \*"),
        ("import firmware.base as base", "by from-import"),
        ("from firmware.base import pay\ndef f():\n    from other import pay", "two places"),
        ("from firmware import base\nKEPT = base", "base is a module"),
        ("from firmware import base\ndef f(base): return base.pay()", "base is a module"),
        ("from firmware import Base\nclass Part(Base): pass", "where it is defined"),
        ("from io import IOBase\nclass Sink(IOBase): pass", "where it is defined"),
        ("class Part:\n    def pay(self): pass\n    ON = {1: pay}", "pass on its methods"),
        ("def f(settings): return f(**settings)", r"may not take \*\*"),
        ("class Part:\n    def reset(self): self.__init__()", "name a constructor"),
        ("def tick(self): self._ticks = 1", "own class may touch _ticks"),
        ("class Part:\n    def f(self, other): other._stake", "own class may touch _stake"),
        ("def f(part, name): return getattr(part, name)", "getattr hides"),
        ("def f(part): return part.__class__()", "__class__ hides"),
    ],
)
def test_it_is_refused_with_its_cause(source, cause):
    with pytest.raises(LinkError, match=f"^firmware.part, .*{cause}"):
        parse_program(OTHERS | {"firmware.part": source.encode()})
