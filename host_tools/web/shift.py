"""The shift as the dealer's page shows it: people, limits, and what could be corrected."""

from typing import Any

from firmware.commands import REASONS
from host_tools.journal.events import limit_names, place_of
from host_tools.journal.wording import event_in_words
from host_tools.rules.config import Config
from host_tools.sign import postings_of
from host_tools.sign.postings import STANDARD
from host_tools.table_file.catalog import GAMES
from host_tools.web.site import LiveTable, wagers_in
from host_tools.web.sockets import Json

View = dict[str, Any]

_CORRECTION_LINES = 12
_BARS = {"table-closed": "Table closed", "no-dealer": "Waiting for a dealer"}


def limits_in(view: View | None) -> str:
    """A table of release 0.1.0 has no shift."""
    return str((view or {}).get("shift", {}).get("limits", STANDARD))


def bar_in(view: View) -> str | None:
    """Why there is no play, in players' words."""
    return _BARS.get(view.get("shift", {}).get("barred"))


def takes_credits(config: Config) -> bool:
    return bool(config.get("credits", {}).get("enabled", True))


def shift_state(table: LiveTable, view: View, config: Config) -> Json | None:
    if "shift" not in view:
        return None
    game = GAMES[config["game"]]
    postings = {each.name: each for each in postings_of(config, limits_in(view))}
    live = {place_of(each.slot, config): each.stake for each in wagers_in(view)}
    corrections = [event for event in table.recent if "reason" in event]
    return {
        **view["shift"],
        "bar": bar_in(view),
        "has_staff": "staff" in config,
        "limit_sets": {name: _limits_in_words(config, name) for name in limit_names(config)},
        "reasons": REASONS,
        "points": [label for each in game.signals if each.name == "puck" for label in each.bits],
        "debts": view["debts"],
        "wagers": [
            {
                "spot": spot,
                "wager": name,
                "title": postings[name].title,
                "stake": stake,
                # A main wager's refund takes the seat's bonus with it.
                "bonus": sum(cents for (at, _), cents in live.items() if at == spot) - stake
                if name == game.main_wager
                else 0,
            }
            for (spot, name), stake in sorted(live.items())
        ],
        "corrections": [
            {key: event.get(key) for key in ("type", "spot", "amount", "number")}
            | {"words": event_in_words(event)}
            for event in corrections[-_CORRECTION_LINES:]
        ],
    }


def _limits_in_words(config: Config, name: str) -> str:
    return ", ".join(f"{each.title} {each.limits}" for each in postings_of(config, name))
