"""Lists only the names and constants that a module still uses."""

from collections import Counter
from io import BytesIO

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.model import Module
from host_tools.deploy.linker.reading import STRING, read_strings

_LONGEST_NAME = 255


def rebuild_tables(module: Module, interns: bool) -> None:
    """An interned string is kept as a name: about 20 bytes cheaper, but never freed."""
    uses = Counter(name for each in module.body.walk() for name in (each.name, *each.arguments))
    constants = []
    for each in module.instructions():
        if interns and each.opcode == opcodes.LOAD_OBJECT:
            strings = _short_strings(each.constant)
            if strings and each.constant[0] == STRING:
                each.opcode, each.name = opcodes.LOAD_STRING, strings[0]
            # MicroPython builds a tuple's strings from the names that it has, where it can.
            uses.update(dict.fromkeys(strings, 0))
        if each.opcode in opcodes.TAKES_NAME:
            uses[each.name] += 1
        elif each.opcode == opcodes.LOAD_OBJECT:
            constants.append(each.constant)
    # The commonest come first, as the first 128 take one byte to name.
    module.names = list(dict.fromkeys([module.names[0], *dict(uses.most_common())]))
    module.constants = list(dict.fromkeys(constants))


def _short_strings(constant: bytes) -> list[str]:
    strings = read_strings(BytesIO(constant))
    return [text.decode() for text in strings if 0 < len(text) <= _LONGEST_NAME]
