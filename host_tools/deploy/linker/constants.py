"""Puts each constant's value where its name was, as `const` does within one module."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from host_tools.deploy.linker import opcodes
from host_tools.deploy.linker.imports import imported_names
from host_tools.deploy.linker.model import Function, Instruction, Module, Name, Program, names_used

Constants = dict[Name, Instruction]

_LOADS = (opcodes.LOAD_NAME, opcodes.LOAD_GLOBAL)
# False is for TYPE_CHECKING, which nearly every module has.
_LITERALS = (opcodes.LOAD_INTEGER, opcodes.LOAD_STRING, opcodes.LOAD_FALSE)


def inline_constants(program: Program) -> None:
    defined = defined_constants(program)
    for name, module in program.items():
        known = dict(defined[name])
        of_modules = {}
        once = _bound_once(module)
        for here, (source, there) in imported_names(module).items():
            if here in once and there in defined.get(source, {}):
                known[here] = defined[source][there]
            elif here in once and f"{source}.{there}" in program:
                of_modules[here] = defined[f"{source}.{there}"]
        for function in module.body.walk():
            hidden = set() if function is module.body else set(_stores(function))
            _inline(function, known, of_modules, hidden)


def defined_constants(program: Program) -> dict[str, Constants]:
    """Each module's names in capitals that it sets to a literal, and that nothing sets again."""
    set_from_outside = names_used(program.values(), opcodes.STORE_ATTR)
    defined = {}
    for name, module in program.items():
        fixed = _bound_once(module) - set_from_outside
        defined[name] = {
            store.name: value
            for value, store in pairwise(module.body.code)
            if value.opcode in _LITERALS and store.opcode == opcodes.STORE_NAME
            if store.name in fixed and str(store.name).isupper()
        }
    return defined


def _stores(function: Function) -> Counter[Name]:
    changes = (opcodes.STORE_NAME, opcodes.DELETE_NAME)
    return Counter(each.name for each in function.code if each.opcode in changes)


def _bound_once(module: Module) -> set[Name]:
    once = {name for name, count in _stores(module.body).items() if count == 1}
    return once - names_used([module], opcodes.STORE_GLOBAL, opcodes.DELETE_GLOBAL)


def _inline(
    function: Function, known: Constants, of_modules: dict[Name, Constants], hidden: set[Name]
) -> None:
    """`hidden` are the names that a class's body gives a meaning of its own."""

    code: list[Instruction] = []
    of_last_loaded: Constants = {}
    for each in function.code:
        is_global = each.opcode in _LOADS and each.name not in hidden
        if is_global and each.name in known:
            code.append(replace(known[each.name], line=each.line))
        elif each.opcode == opcodes.LOAD_ATTR and each.name in of_last_loaded:
            code[-1] = replace(of_last_loaded[each.name], line=each.line)
        else:
            code.append(each)
        of_last_loaded = of_modules.get(each.name, {}) if is_global else {}
    function.code = code
