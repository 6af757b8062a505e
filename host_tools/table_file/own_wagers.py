"""Checks the description of a wager of the house's own, and compiles it for the configuration."""

import re
import string
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import Field, field_validator

from host_tools.files.toml_files import Problems, show
from host_tools.table_file.catalog import NO_LEVEL, WAGERS, WagerKind
from host_tools.table_file.labels import LONGEST_LABEL
from host_tools.table_file.layout import LAYOUT_WORDS
from host_tools.table_file.needs import (
    MAX_PLACES,
    Needs,
    markers_text,
    places,
    to_needs,
)
from host_tools.table_file.sections import Section, Terms
from host_tools.table_file.table import Wager
from host_tools.table_file.values import check_entries, one_of

MAX_WAGERS = 12
MAX_MARKERS = 120  # of a table's own wagers together
_LONGEST_TITLE = 40
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}")
_NAME_RULE = 'a name has 1 to 24 ASCII letters, digits, "-" or "_", and starts with neither sign.'
_OPENS = ("new-shooter", "come-out", "after-seven", "any-roll")
_ENDS = ("seven", "seven-out")


class Description(Section):
    """The keys that an own wager has besides its Terms."""

    title: str | None = None
    label: str | None = None
    opens: Annotated[str, one_of(*_OPENS)] = Field(examples=[f'"{each}"' for each in _OPENS])
    ends: Annotated[str, one_of(*_ENDS)] = Field(examples=[f'"{each}"' for each in _ENDS])
    markers: dict[str, Needs] = Field(examples=['{ hard-eight = ["4-4"], twice = ["point x2"] }'])

    @field_validator("title", mode="plain")
    @classmethod
    def _check_title(cls, value: object) -> str:
        title = " ".join(value.split()) if isinstance(value, str) else ""
        # Some scripts are not spelt right without the two joiners.
        seen = re.sub("[\u200c\u200d]", "", title)
        if seen and seen.isprintable() and len(title) <= _LONGEST_TITLE:
            return title
        raise ValueError(
            f"cannot be {show(value)}. Give 1 to {_LONGEST_TITLE} printable characters, in quotes."
        )

    @field_validator("label", mode="plain")
    @classmethod
    def _check_label(cls, value: object) -> str:
        if isinstance(value, str) and re.fullmatch(r"[A-Za-z0-9]{1,5}", value.strip()):
            return value.strip().upper()
        raise ValueError(
            f"cannot be {show(value)}. Give 1 to {LONGEST_LABEL} ASCII letters or digits, in "
            "quotes, for the dealer's display."
        )

    @field_validator("markers", mode="plain")
    @classmethod
    def _check_markers(cls, value: object) -> dict[str, Needs]:
        if not isinstance(value, dict) or not value:
            raise ValueError('must name each marker and its needs, as in { hard-eight = ["4-4"] }.')
        taken = {NO_LEVEL: f"{NO_LEVEL} is the level of a wager that loses"}

        def check(name: str, needs: object) -> Needs:
            if not _NAME.fullmatch(name):
                raise ValueError(_NAME_RULE)
            if name.lower() in taken:
                raise ValueError(f"that name is taken: {taken[name.lower()]}. Choose another.")
            taken[name.lower()] = f"it differs from {name} only by letter case"
            return to_needs(needs)

        return check_entries(value, check)


def name_fault(name: str, earlier: Collection[str]) -> str | None:
    """Why commands, layouts or reports could not tell this wager from something else."""
    folded = name.lower()
    if not _NAME.fullmatch(name):
        return _NAME_RULE
    if name.isdecimal():
        return "a wager's name needs a letter, or it would read as a spot or a stake."
    if folded in WAGERS:
        return f"{folded} is built in, and takes no markers. Give a wager of your own another name."
    if folded in (reserved := (NO_LEVEL, *LAYOUT_WORDS)):
        return f"that name is taken. A wager may not be called: {', '.join(reserved)}."
    if folded in map(str.lower, earlier):
        return "that name is taken: letter case does not tell two wagers apart."
    return None


def draft_kind(name: str, section: Mapping[str, Any]) -> WagerKind:
    """Enough to check the odds by, even while the markers have faults."""
    markers, pays = section.get("markers"), section.get("pays")
    names = tuple(markers) if isinstance(markers, dict) else ()
    by_name = isinstance(pays, dict) and 2 * sum(key[:1].isalpha() for key in pays) > len(pays)
    return WagerKind(
        name, len(names), (), level_names=(NO_LEVEL, *names) if by_name else (), own=True
    )


def compile_wager(draft: WagerKind, description: Description, terms: Terms, label: str) -> Wager:
    markers = description.markers
    if draft.level_names:
        # The best award comes last, and so, among equals, does the one that is listed first.
        listed = {draft.level_names[level]: odds for level, odds in (terms.pays or {}).items()}
        ranked = [name for name in markers if name not in listed]
        ranked += sorted(listed, key=lambda name: -listed[name].multiplier)[::-1]
        markers = {name: markers[name] for name in ranked}
        pays = {level: listed[name] for level, name in enumerate(ranked, 1) if name in listed}
        terms = terms.model_copy(update={"pays": pays})
    name = draft.name.lower()
    options = {
        "title": description.title or string.capwords(re.sub("[-_]", " ", name)),
        "label": label,
        "opens": description.opens,
        "ends": description.ends,
        "markers": markers_text(markers),
        "by": "name" if draft.level_names else "count",
    }
    return Wager(name, terms, options)


def check_room(own: Mapping[str, Description], problems: Problems) -> bool:
    """Whether the wagers are within a table's bounds together."""
    markers = {name: each.markers for name, each in own.items()}
    fits = True
    for what, most, used, fix in (
        ("markers", MAX_MARKERS, {name: len(each) for name, each in markers.items()}, "."),
        (
            "places",
            MAX_PLACES,
            {name: len(places(each.values())) for name, each in markers.items()},
            ": lower the highest counts, or need fewer different rolls. Each different roll that "
            'a wager needs takes as many places as its highest count, so "8 x3" takes 3.',
        ),
    ):
        if (total := sum(used.values())) > most:
            shares = ", ".join(f"{name} {number}" for name, number in used.items())
            problems.add(
                f"wagers.{max(used, key=used.__getitem__)}.markers",
                f"the table's own wagers have {total} {what} ({shares}), and the limit is {most}. "
                f"Cut {total - most}{fix}",
            )
            fits = False
    return fits
