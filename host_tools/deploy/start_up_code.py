"""Finds the code that only a start needs, so that a table can free it before it plays.

Whatever the main loop might reach is kept. A method is reached by its name alone, on any class.
A function that some code passes on, rather than calls, might be called at any time.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from host_tools.deploy.linker import LinkError
from host_tools.deploy.subset import Trees, from_imports

# These are still running while the rest is freed.
_NEVER_TRIMMED = ("firmware.app", "firmware.bundle")
_OUTLIVE_THEIR_MAKER = (ast.Lambda, ast.GeneratorExp, ast.FunctionDef)
_ANY_CLASS = ""


class _Key(NamedTuple):
    module: str  # or _ANY_CLASS, for a method
    name: str


_MAIN_LOOP = _Key("firmware.app", "_loop")


class StartUpCode(NamedTuple):
    parts: dict[str, list[str]]  # of each module that stays: "Class.method", and global names
    whole_modules: set[str]  # nothing will refer to these, so the collector frees them


def start_up_code(trees: Trees) -> StartUpCode:
    modules = [_Module(name, trees) for name in trees]
    needs: dict[_Key, set[_Key]] = {}
    for module in modules:
        for key, needed in module.needs():
            needs.setdefault(key, set()).update(needed)
    code = {key for module in modules for key in module.code()}
    waiting = [_MAIN_LOOP]
    for module in modules:
        waiting += [*code.intersection(module.passed_on()), *module.run_later()]
    reached = set()
    while waiting:
        if (key := waiting.pop()) not in reached:
            reached.add(key)
            waiting += needs.get(key, ())
    found = StartUpCode({}, {module.name for module in modules if not module.is_reached(reached)})
    for module in modules:
        if module.name not in found.whole_modules and module.name not in _NEVER_TRIMMED:
            module.refuse_imports(reached)
            found.parts[module.name] = list(module.unreached(reached))
    return found


class _Module:
    def __init__(self, name: str, trees: Trees) -> None:
        self.name = name
        self._tree = trees[name]
        self._functions = [each for each in self._tree.body if isinstance(each, ast.FunctionDef)]
        self._classes = [each for each in self._tree.body if isinstance(each, ast.ClassDef)]
        self._imported = {name: _Key(*origin) for name, *origin in from_imports(self._tree)}
        self._modules = {
            name: ".".join(key) for name, key in self._imported.items() if ".".join(key) in trees
        }

    def needs(self) -> Iterator[tuple[_Key, set[_Key]]]:
        for name, origin in self._imported.items():
            yield _Key(self.name, name), {origin}
        for function in self._functions:
            yield _Key(self.name, function.name), self._mentions(function)
        for class_ in self._classes:
            yield _Key(self.name, class_.name), self._mentions(*class_.bases)
            for method in _methods(class_):
                yield self._method_key(class_, method), self._mentions(method)

    def code(self) -> Iterator[_Key]:
        """Functions, classes and methods, as against data."""
        yield from (_Key(self.name, name) for name in self._definitions())
        yield from (self._method_key(each, m) for each in self._classes for m in _methods(each))

    def passed_on(self) -> Iterator[_Key]:
        called = {each.func for each in ast.walk(self._tree) if isinstance(each, ast.Call)}
        bases = {base for class_ in self._classes for base in class_.bases}
        for node in set(ast.walk(self._tree)) - called - bases:
            if key := self._key(node):
                yield self._imported.get(key.name, key) if key.module == self.name else key

    def run_later(self) -> Iterator[_Key]:
        """Closures and generators outlast the call that makes them, and MicroPython calls hooks."""
        methods = [method for class_ in self._classes for method in _methods(class_)]
        for function in (*self._functions, *methods):
            inner = [node for node in ast.walk(function) if node is not function]
            is_hook = function.name.startswith("__") and function.name != "__init__"
            if is_hook:
                yield _Key(_ANY_CLASS, function.name)
            if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in inner):
                yield from self._mentions(function)
            yield from self._mentions(*(n for n in inner if isinstance(n, _OUTLIVE_THEIR_MAKER)))
        yield from self._mentions(*(n for n in ast.walk(self._tree) if isinstance(n, ast.Lambda)))

    def is_reached(self, reached: set[_Key]) -> bool:
        return any(key in reached for key in self.code()) or any(
            _Key(self.name, name) in reached for name in self._data()
        )

    def unreached(self, reached: set[_Key]) -> Iterator[str]:
        for class_ in self._classes:
            for method in _methods(class_):
                if self._method_key(class_, method) not in reached:
                    yield f"{class_.name}.{method.name}"
        for name in dict.fromkeys([*self._imported, *self._data(), *self._definitions()]):
            if _Key(self.name, name) not in reached:
                yield name

    def refuse_imports(self, reached: set[_Key]) -> None:
        keyed = [(_Key(self.name, each.name), each) for each in self._functions]
        keyed += [(self._method_key(each, m), m) for each in self._classes for m in _methods(each)]
        for key, function in keyed:
            imports = any(isinstance(n, ast.Import | ast.ImportFrom) for n in ast.walk(function))
            if imports and key in reached:
                raise LinkError(f"{self.name}: play can reach {function.name}, which imports")

    def _definitions(self) -> list[str]:
        return [each.name for each in self._functions] + [each.name for each in self._classes]

    def _data(self) -> list[str]:
        assignments = [each for each in self._tree.body if isinstance(each, ast.Assign)]
        return [t.id for each in assignments for t in each.targets if isinstance(t, ast.Name)]

    def _method_key(self, class_: ast.ClassDef, method: ast.FunctionDef) -> _Key:
        """A constructor is reached with its class."""
        if method.name == "__init__":
            return _Key(self.name, class_.name)
        return _Key(_ANY_CLASS, method.name)

    def _mentions(self, *nodes: ast.AST) -> set[_Key]:
        return {key for node in nodes for each in ast.walk(node) if (key := self._key(each))}

    def _key(self, node: ast.AST) -> _Key | None:
        if isinstance(node, ast.Name):
            return _Key(self.name, node.id)
        if not isinstance(node, ast.Attribute):
            return None
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        return _Key(self._modules.get(owner, _ANY_CLASS), node.attr)


def _methods(class_: ast.ClassDef) -> list[ast.FunctionDef]:
    return [each for each in class_.body if isinstance(each, ast.FunctionDef)]
