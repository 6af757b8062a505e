"""The terms that the table plays by, as its ledger has them."""

from firmware import const, faults
from firmware.money import dollars
from firmware.paytables import PAYTABLES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.link.reports import Parts, Steps

_SHOWN = ("name", "min", "max", "sensor_stake", "paytable", "pays", "markers", "title", "label")
_IN_CENTS = ("max_win", "win_over", "tax_win", "key_over")


def report(parts: "Parts") -> "Steps":
    ledger = parts.table.ledger
    config, game, shift = ledger.config, ledger.game, ledger.shift
    yield f"table {config['table']}, {game.name}, {game.spots} spots"
    yield f"limits in force: {shift.limits_name()} (of {', '.join(shift.limit_names)})"
    for wager, settings in zip(game.wagers, config["wagers"]):
        terms = wager.terms
        limits = f"{dollars(terms.min)} to {dollars(terms.max)}"
        yield f"{wager.name}: {limits}, {dollars(terms.sensor_stake)} by sensor"
        if "paytable" in settings or "pays" in settings:
            yield "  paytable: " + settings.get("paytable", "the house's own")
        for level, returned in enumerate(terms.returns):
            if returned:
                odds = f"{returned} for 1" if _is_for(settings, level) else f"{returned - 1} to 1"
                yield f"  level {game.level_name(wager.first_slot, level)}: {odds}"
        for marker in settings["markers"].split(";") if "markers" in settings else ():
            yield "  marker " + marker.replace("=", " needs ").replace(",", ", ")
        yield from _settings("  ", settings)
    for name in ("supervisor", "staff", "credits"):
        yield from _settings(name + " ", config.get(name, {}))
    for number, panel in enumerate(parts.panels if len(parts.panels) > 1 else ()):
        spots = [spot + 1 for spot in range(game.spots) if panel.spots >> spot & 1]
        serves = f"spots {spots[0]} to {spots[-1]}" if spots else "out of order"
        yield f"panel {number + 1}: {serves}{', and the dice' if panel.has_dice else ''}"
    if parts.table.has_fault(faults.CONFIGURATION_WAITING):
        yield faults.title(faults.CONFIGURATION_WAITING) + ": these are the old terms"


def _is_for(settings: "dict[str, Any]", level: int) -> bool:
    """Whether the paytable, and so the felt, counts the stake in these odds."""
    if "paytable" in settings:
        return PAYTABLES[settings["paytable"]][1] == "for"
    return "for" in settings.get("pays", {}).get(str(level), "")


def _settings(label: str, settings: "dict[str, Any]") -> "Steps":
    """By their names in a table file."""
    for name in sorted(settings):
        if name not in _SHOWN:
            value = settings[name]
            yield f"{label}{name}: {dollars(value) if name in _IN_CENTS else str(value).lower()}"
