"""Everything that runs on a board."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Value = TypeVar("Value")


def const(value: "Value") -> "Value":
    """Marks a constant. MicroPython's compiler knows this name, and puts the value in its place.

    A private constant then takes no memory, and a branch on a false one no code. This function
    is for CPython, where the host reads the firmware's formats.
    """
    return value
