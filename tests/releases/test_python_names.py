"""A program written against any release's Python names still runs. Names may only be added."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases.python_names import shape_of

PROMISED = [
    pytest.param(name, shape, id=f"{path.stem.rpartition('-')[2]} {name}")
    for path in sorted(Path(__file__).parent.glob("python-names-*.json"))
    for name, shape in json.loads(path.read_text()).items()
]


def takes_every_old_call(old, new):
    """Each old argument keeps its name, place and default, and each new one is optional."""

    def positional(arguments):
        return [each.split()[0] for each in arguments if "POSITIONAL" in each]

    # A keyword may also come to be taken by position.
    old_kinds, new_kinds = (
        {each.replace("KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD") for each in side}
        for side in (old, new)
    )
    return (
        positional(new)[: len(positional(old))] == positional(old)
        and all({each, f"{each} optional"} & new_kinds for each in old_kinds)
        and all(each.endswith(" optional") for each in new_kinds - old_kinds)
    )


@pytest.mark.parametrize(("name", "old"), PROMISED)
def test_name_keeps_its_arguments_methods_and_attributes(name, old):
    module, attribute = name.split(":")
    new = shape_of(getattr(import_module(module), attribute))
    assert not old.keys() - new.keys(), "these are gone"
    for member, arguments in old.items():
        if arguments is not None:
            assert new[member] is not None, f"{member} is no longer a method"
            assert takes_every_old_call(arguments, new[member]), member


@pytest.mark.parametrize(
    ("now", "compatible"),
    [
        (lambda a, b=0, *, c=0: 0, True),
        (lambda a=0, b=0, c=0, d=0: 0, True),
        (lambda a, b, *, c=0: 0, False),
        (lambda a, b=0: 0, False),
        (lambda x, b=0, *, c=0: 0, False),
        (lambda a, d=0, b=0, *, c=0: 0, False),
        (lambda a, *, b=0, c=0: 0, False),
        (lambda a, b=0, *, c=0, d: 0, False),
    ],
)
def test_only_optional_arguments_may_be_added(now, compatible):
    before = shape_of(lambda a, b=0, *, c=0: 0)
    assert takes_every_old_call(before["()"], shape_of(now)["()"]) == compatible
