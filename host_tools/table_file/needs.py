"""A marker's needs: as a designer may write them, and as a configuration spells them."""

import re
from collections.abc import Iterable, Mapping

from host_tools.files.toml_files import show

MAX_PLACES = 128  # of a table's own wagers together

Needs = Mapping[str, int]  # an event, as "8", "2-6", "point 8" or "point": how many times

_NEED = re.compile(
    r"(?: (?P<point>point)? \ ? (?P<total>[0-9]{1,3})? | (?P<a>[0-9]) \ ?-\ ? (?P<b>[0-9]) )"
    r"(?: \ ?[x\u00d7]\ ? (?P<times>[0-9]{1,9}) )?",
    re.VERBOSE,
)
_FORMS = (
    'A need is a total ("8"), a pair ("2-6"), a point made ("point 8") or any point made '
    '("point"), with " x3" after it for three times.'
)


def to_needs(value: object) -> dict[str, int]:
    """Read one marker. The ValueError has a line for each fault."""
    if not isinstance(value, list) or not value:
        raise ValueError(f'must be a list of one or more needs, as in ["2-6", "4-4"]. {_FORMS}')
    needs: dict[str, int] = {}
    faults = []
    for each in value:
        try:
            event, times = _to_need(each)
        except ValueError as error:
            faults.append(f"{show(each)} {error}")
            continue
        if event in needs:
            twice = _spell(event, needs[event] + times)
            faults.append(f'names "{event}" twice. Name it once, with a count: "{twice}".')
        needs[event] = times
    if faults:
        raise ValueError("\n".join(faults))
    return needs


def markers_text(markers: Mapping[str, Needs]) -> str:
    return ";".join(
        f"{name}={','.join(_spell(*need) for need in needs.items())}"
        for name, needs in markers.items()
    )


def read_markers(text: str) -> dict[str, Needs]:
    markers = (marker.split("=") for marker in text.split(";"))
    return {name: to_needs(needs.split(",")) for name, needs in markers}


def places(markers: Iterable[Needs]) -> list[str]:
    """Label each hit that a wager must remember, in the firmware's order: "8", "8x2", "point-4"."""
    highest: dict[str, int] = {}
    for needs in markers:
        for event, times in needs.items():
            highest[event] = max(times, highest.get(event, 0))
    return [
        _spell(event.replace(" ", "-"), hit).replace(" ", "")
        for event, times in highest.items()
        for hit in range(1, times + 1)
    ]


def _spell(event: str, times: int) -> str:
    return f"{event} x{times}" if times > 1 else event


def _to_need(value: object) -> tuple[str, int]:
    text = value if isinstance(value, str) else show(value)
    match = _NEED.fullmatch(" ".join(text.lower().split()))
    if not match or not (match["point"] or match["total"] or match["a"]):
        raise ValueError(f"is not a need. {_FORMS}")
    times = int(match["times"] or 1)
    if not 1 <= times <= MAX_PLACES:
        raise ValueError(f"has a count outside x1 to x{MAX_PLACES}, the places that a table has.")
    if match["a"]:
        low, high = sorted((int(match["a"]), int(match["b"])))
        if low < 1 or high > 6 or low + high == 7:
            raise ValueError("cannot be marked. A pair is two faces, 1 to 6, that do not total 7.")
        return f"{low}-{high}", times
    if not match["total"]:
        return "point", times
    total = int(match["total"])
    if not 2 <= total <= 12 or total == 7:
        raise ValueError("cannot be marked. A total or a point is 2 to 12, but not 7.")
    return f"point {total}" if match["point"] else str(total), times
