"""Puts the wagers' titles, and their levels' words, where records have the table file's names."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from firmware.cards import BONUS_CLASSES
from host_tools.errors import UserError
from host_tools.rules import Config
from host_tools.sign import Posting, postings_of
from host_tools.sign.words import WORDS

Postings = Mapping[str, Posting]


def postings_by_name(config: Config) -> Postings:
    """Empty for a configuration that this release has no rules for, whose names then stay."""
    with suppress(UserError, LookupError):
        return {each.name: each for each in postings_of(config)}
    return {}


def titled(data: Any, postings: Postings) -> Any:
    """A copy of an event or a replay's data, to any depth."""
    if isinstance(data, list):
        return [titled(each, postings) for each in data]
    if not isinstance(data, dict):
        return data
    copy = {key: titled(value, postings) for key, value in data.items()}
    if posting := postings.get(data.get("wager", "")):
        copy["wager"] = posting.title
        if "level" in data:
            copy["level"] = _level(data, posting)
    if "classes" in data:
        copy["classes"] = [each.replace("-", " ") for each in data["classes"]]
    if "bonus" in data:
        copy["bonus"] = _bonus(data["bonus"])
    return copy


def _bonus(name: str | int) -> str | int:
    levels = WORDS["asia-bonus"].levels
    return levels[BONUS_CLASSES.index(name)].lower() if name in BONUS_CLASSES[1:] else name


def _level(event: dict[str, Any], posting: Posting) -> Any:
    """The wording leaves a level of "none" unsaid."""
    level = event["level"]
    if posting.name == "asia-poker":
        return f"{level} of 3 hands" if level and "declared" not in event else "none"
    if posting.name == "asia-bonus":
        return _bonus(level)
    return posting.levels[level] if level in range(len(posting.levels)) else level
