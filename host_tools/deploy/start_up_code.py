"""Finds the code that only a start needs, so that a table can free it before it plays.

Whatever the main loop might reach is kept. A method is reached by its name alone, on any class.
A function that some code passes on, rather than calls, might be called at any time.
"""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from host_tools.deploy.linker import LinkError

# These are still running while the rest is freed.
_KEPT_WHOLE = ("firmware", "firmware.app", "firmware.bundle")
_HIDE_NAMES = {"getattr", "hasattr", "globals", "eval", "exec"}
_OUTLIVE_THEIR_MAKER = (ast.Lambda, ast.GeneratorExp, ast.FunctionDef)
_ANY_CLASS = ""


class _Key(NamedTuple):
    module: str  # or _ANY_CLASS, for a method
    name: str


_MAIN_LOOP = _Key("firmware.app", "_loop")


class StartUpCode(NamedTuple):
    parts: dict[str, list[str]]  # of each module: each "Class.method", and then global names
    whole_modules: set[str]


def start_up_code(sources: Mapping[str, bytes]) -> StartUpCode:
    modules = [_Module(name, sources) for name in sources]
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
    return StartUpCode(
        {m.name: list(m.unreached(reached)) for m in modules if m.name not in _KEPT_WHOLE},
        {m.name for m in modules if not m.is_reached(reached)},
    )


class _Module:
    def __init__(self, name: str, sources: Mapping[str, bytes]) -> None:
        self.name = name
        self._tree = _WithoutAnnotations().visit(ast.parse(sources[name]))
        body = self._tree.body
        self._defined = [each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
        self._functions = [each for each in body if isinstance(each, ast.FunctionDef)]
        self._classes = [each for each in body if isinstance(each, ast.ClassDef)]
        self._imported = {
            alias.asname or alias.name: _Key(each.module, alias.name)
            for each in ast.walk(self._tree)
            if isinstance(each, ast.ImportFrom) and each.module
            for alias in each.names
        }
        self._modules = {
            here: ".".join(key) for here, key in self._imported.items() if ".".join(key) in sources
        }
        if hidden := _HIDE_NAMES.intersection(key.name for key in self._mentions(self._tree)):
            raise LinkError(f"{name} uses {min(hidden)}, which hides what it reaches")

    def needs(self) -> Iterator[tuple[_Key, set[_Key]]]:
        for here, there in self._imported.items():
            yield _Key(self.name, here), {there}
        for function in self._functions:
            yield _Key(self.name, function.name), self._mentions(function)
        for class_ in self._classes:
            yield _Key(self.name, class_.name), self._mentions(*class_.bases)
            for method in _methods(class_):
                yield self._method_key(class_, method), self._mentions(method)

    def code(self) -> Iterator[_Key]:
        """Functions, classes and methods, as against data."""
        yield from (_Key(self.name, each.name) for each in self._defined)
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
        defined = [each.name for each in self._defined]
        for name in dict.fromkeys([*self._imported, *self._data(), *defined]):
            if _Key(self.name, name) not in reached:
                yield name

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


class _WithoutAnnotations(ast.NodeTransformer):
    """MicroPython never evaluates them."""

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return ast.Assign([node.target], node.value, lineno=node.lineno) if node.value else None
