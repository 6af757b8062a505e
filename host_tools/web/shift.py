"""The shift as the dealer's page shows it: people, limits, and what could be corrected."""

from typing import Any

from firmware.commands import REASONS
from host_tools.journal.events import Event, limit_names, place_of
from host_tools.rules.config import Config
from host_tools.sign import postings_of
from host_tools.sign.postings import STANDARD
from host_tools.table_file.catalog import GAMES
from host_tools.web.dealer_words import record_in_words, titles_in
from host_tools.web.record_times import time_of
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
    if view["door"]:
        return "Play is suspended"
    return _BARS.get(view.get("shift", {}).get("barred"))


def chips_owed(view: View, spot: int) -> int:
    """What the dealer has yet to collect there. A table of release 0.1.0 does not say."""
    if "debts" not in view:
        return 0
    return int(view["debts"][spot - 1] + min(0, view["credits"][spot - 1]))


def takes_credits(config: Config) -> bool:
    return bool(config.get("credits", {}).get("enabled", True))


def dated(table: LiveTable, event: Event) -> Event:
    return event | {"time": time_of(table.database, table.key_id or "", event["number"])}


def shift_state(table: LiveTable, view: View, config: Config) -> Json | None:
    if "shift" not in view:
        return None
    game = GAMES[config["game"]]
    live = {place_of(each.slot, config): each.stake for each in wagers_in(view)}
    titles = titles_in(config)
    corrections = [each for each in table.acts if "reason" in each[0] or each[0]["type"] == "void"]
    return {
        **view["shift"],
        "bar": f"{bar_in(view)}: the door is open" if view["door"] else bar_in(view),
        "has_staff": "staff" in config,
        "limit_sets": {name: _limits_in_words(config, name) for name in limit_names(config)},
        "reasons": REASONS,
        "points": [label for each in game.signals if each.name == "puck" for label in each.bits],
        "debts": view["debts"],
        "wagers": [
            {
                "spot": spot,
                "wager": name,
                "title": titles[name],
                "stake": stake,
                # A main wager's refund takes the seat's bonus with it.
                "bonus": sum(cents for (at, _), cents in live.items() if at == spot) - stake
                if name == game.main_wager
                else 0,
            }
            for (spot, name), stake in sorted(live.items())
        ],
        "corrections": [
            dated(table, {key: events[0].get(key) for key in ("type", "spot", "amount", "number")})
            | {"words": record_in_words(events, titles)}
            for events in corrections[-_CORRECTION_LINES:]
        ],
    }


def _limits_in_words(config: Config, name: str) -> list[str]:
    return [f"{each.title}: {each.limits}" for each in postings_of(config, name)]
