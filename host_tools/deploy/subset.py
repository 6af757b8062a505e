"""Refuses the Python that linking, or freeing the start-up code, would get wrong.

Both work from the names in the code. These rules keep every use of a name in plain sight.
"""

import ast
import builtins
from collections.abc import Iterator, Mapping

from host_tools.deploy.linker import LinkError

_REFLECTION = {
    *("getattr", "hasattr", "setattr", "delattr", "globals", "locals", "eval", "exec", "type"),
    *("__import__", "__dict__", "__class__", "__name__", "__file__"),
}
# These two do the loading and the freeing.
_MAY_REFLECT = ("firmware.bundle", "firmware.loading")
_IN_A_CLASS = (ast.FunctionDef, ast.Assign, ast.Pass)
_IN_A_MODULE = (*_IN_A_CLASS, ast.ClassDef, ast.Import, ast.ImportFrom)

Trees = Mapping[str, ast.Module]
Faults = Iterator[tuple[ast.AST, str]]


def parse_program(sources: Mapping[str, bytes]) -> Trees:
    """Each module as MicroPython runs it. Raises LinkError with the first line that is refused."""
    trees = {name: _WithoutTypes().visit(ast.parse(source)) for name, source in sources.items()}
    for name, tree in trees.items():
        faults = [*_statements(tree), *_imports(tree, trees), *_classes(tree, trees), *_calls(tree)]
        faults += [*_private_attributes(tree), *([] if name in _MAY_REFLECT else _reflection(tree))]
        for node, fault in faults:
            raise LinkError(f"{name}, line {getattr(node, 'lineno', 1)}: {fault}")
    return trees


def from_imports(tree: ast.Module) -> Iterator[tuple[str, str, str]]:
    """(the name that it binds, the module, the name in that module), in functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, node.module or "", alias.name


def _statements(tree: ast.Module) -> Faults:
    classes = [each for each in tree.body if isinstance(each, ast.ClassDef)]
    blocks: list[ast.Module | ast.ClassDef] = [tree, *classes]
    for block in blocks:
        allowed = _IN_A_MODULE if block is tree else _IN_A_CLASS
        for each in block.body[bool(ast.get_docstring(block)) :]:
            targets = each.targets if isinstance(each, ast.Assign) else []
            if not isinstance(each, allowed) or not all(isinstance(t, ast.Name) for t in targets):
                yield each, "a module or class may only import, define and name things"
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node not in classes:
            yield node, "a class must stand at the top of its module"
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            for decorator in node.decorator_list:
                if ast.unparse(decorator) != "property":
                    yield decorator, "the only decorator is @property"


def _imports(tree: ast.Module, trees: Trees) -> Faults:
    origins: dict[str, tuple[str, str]] = {}
    for name, module, original in from_imports(tree):
        if origins.setdefault(name, (module, original)) != (module, original):
            yield tree, f"{name} is imported from two places"
    modules = {name for name, origin in origins.items() if ".".join(origin) in trees}
    owners = {node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom() if node.level or node.names[0].name == "*":
                yield node, "an import may not be relative, or take *"
            case ast.Import() if any(alias.name in trees for alias in node.names):
                yield node, "take a module of the firmware by from-import"
            case ast.Name(id=name) | ast.arg(arg=name) if name in modules and node not in owners:
                yield node, f"{name} is a module, so it may only come before a dot"


def _classes(tree: ast.Module, trees: Trees) -> Faults:
    known = _class_names(tree) | {
        name
        for name, module, original in from_imports(tree)
        if module in trees and original in _class_names(trees[module])
    }
    for class_ in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        for base in class_.bases:
            built_in = getattr(builtins, ast.unparse(base), None)
            is_error = isinstance(built_in, type) and issubclass(built_in, Exception)
            if ast.unparse(base) not in known and not is_error:
                yield base, "a base must be an exception, or a class named from where it is defined"
        methods = {each.name for each in class_.body if isinstance(each, ast.FunctionDef)}
        for value in (each.value for each in class_.body if isinstance(each, ast.Assign)):
            if methods & {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}:
                yield value, "a class's body may not pass on its methods"


def _class_names(tree: ast.Module) -> set[str]:
    return {each.name for each in tree.body if isinstance(each, ast.ClassDef)}


def _calls(tree: ast.Module) -> Faults:
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg=None):
                yield node, "a call may not take **"
            case ast.Attribute(attr="__init__") if ast.unparse(node.value) != "super()":
                yield node, "only super().__init__ may name a constructor"


def _private_attributes(tree: ast.Module) -> Faults:
    for statement in tree.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[-2:] != "__":
                is_own = ast.unparse(node.value) in ("self", "super()")
                if not is_own or not isinstance(statement, ast.ClassDef):
                    yield node, f"only an object's own class may touch {node.attr}"


def _reflection(tree: ast.Module) -> Faults:
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) if name in _REFLECTION:
                yield node, f"{name} hides which names are used"
            case ast.Attribute(attr=name) if name in _REFLECTION and name.startswith("__"):
                yield node, f"{name} hides which names are used"


class _WithoutTypes(ast.NodeTransformer):
    """MicroPython evaluates no annotation, and nothing under TYPE_CHECKING."""

    def visit_If(self, node: ast.If) -> ast.AST | None:
        is_for_types = ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse
        return None if is_for_types else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return (
            ast.copy_location(ast.Assign([node.target], node.value), node) if node.value else None
        )
