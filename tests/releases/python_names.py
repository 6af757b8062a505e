"""Describes the public shape of a Python name, so that two releases can be compared.

To store a release's, run this file with that release's source on PYTHONPATH:

    python python_names.py < NAMES > python-names-VERSION.json

Each line of NAMES is `module: Name other_name`, or `module: *` for all that it defines.
"""

import ast
import inspect
import json
import sys
import textwrap
from importlib import import_module

PROTOCOLS = ("__call__", "__enter__", "__exit__", "__iter__", "__len__", "__getitem__")


def arguments_of(function):
    """Each argument as "name KIND", with " optional" if a caller may leave it out."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a built-in, such as an exception's constructor
        return None
    return [
        f"{each.name} {each.kind.name}"
        + " optional" * (each.default is not each.empty or each.kind.name.startswith("VAR_"))
        for each in parameters
    ]


def members_of(cls):
    """Public methods with their arguments; None for attributes, fields and what `self` is given."""
    members = {}
    for base in reversed(cls.__mro__):
        if not base.__module__.startswith(("firmware", "host_tools")):
            continue
        source = ast.parse(textwrap.dedent(inspect.getsource(base)))
        for node in ast.walk(source):
            stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if stored and ast.unparse(node.value) == "self":
                members.setdefault(node.attr)
        for name in (*inspect.get_annotations(base), *vars(base)):
            value = getattr(cls, name, None)
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            members[name] = arguments_of(value) if is_method else None
    return {
        name: members[name]
        for name in sorted(members)
        if name in PROTOCOLS or not (name.startswith("_") or name == "model_config")
    }


def shape_of(value):
    if inspect.isclass(value):
        return {"()": arguments_of(value), **members_of(value)}
    return {"()": arguments_of(value)} if inspect.isfunction(value) else {}


def names_defined_in(module):
    tree = ast.parse(inspect.getsource(module))
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    imported = {alias.asname or alias.name for node in imports for alias in node.names}
    public = (name for name in vars(module) if not name.startswith("_"))
    return [name for name in public if name not in {*imported, "TYPE_CHECKING"}]


def main():
    rows = []
    for line in sys.stdin:
        if not line.startswith("#"):
            path, *names = line.replace(":", " ").split()
            module = import_module(path)
            for name in names_defined_in(module) if names == ["*"] else names:
                rows.append(f' "{path}:{name}": {json.dumps(shape_of(getattr(module, name)))}')
    print("{\n" + ",\n".join(rows) + "\n}")


if __name__ == "__main__":
    main()
