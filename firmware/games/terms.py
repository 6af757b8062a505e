"""The terms on which a table offers one wager: its limits and what each level returns."""

from firmware import const
from firmware.games.blocks import SMALL_INT_LIMIT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.refusals import Code


class Terms:
    """One entry of the configuration's `wagers`. Raises ValueError if it could pay wrong."""

    def __init__(self, settings: "dict[str, Any]", top_level: int) -> None:
        self.name: str = settings["name"]
        self._max_win: int = settings.get("max_win", 0)
        # Stakes returned at each level, the stake itself included; 0 is a loss.
        self.returns = [0] * (top_level + 1)
        for level, odds, form in _pays(settings):
            if not 1 <= level <= top_level or odds < 1 or form not in ("to", "for"):
                raise ValueError(f"{self.name} cannot pay {odds} {form} 1 at level {level}")
            self.returns[level] = odds + 1 if form == "to" else odds
        least = settings["min"]
        self.standard = (least, settings["max"], settings.get("sensor_stake", least))
        self.limit(*self.standard)

    def limit(self, least: int, most: int, sensor_stake: int) -> None:
        """Take new stakes within these limits from now on."""
        if not 0 < least <= sensor_stake <= most:
            raise ValueError(f"{self.name} has limits out of order")
        if max(self.returned(most, level) for level in range(len(self.returns))) >= SMALL_INT_LIMIT:
            raise ValueError(f"{self.name} has a top win that is too large")
        self.min, self.max, self.sensor_stake = least, most, sensor_stake

    def returned(self, stake: int, level: int) -> int:
        """The stake and its win, which is capped; 0 for a loss."""
        odds = self.returns[level] - 1
        # Dividing keeps the numbers small where multiplying the stake might not.
        if self._max_win and odds > 0 and stake > self._max_win // odds:
            return stake + self._max_win
        return stake + stake * odds

    def forbids(self, cents: int) -> "Code | None":
        return "under-minimum" if cents < self.min else "over-maximum" if cents > self.max else None


def _pays(settings: "dict[str, Any]") -> list[tuple[int, int, str]]:
    """(level, odds, "to" or "for") from a filed paytable or from the house's own."""
    if "paytable" in settings:
        from firmware.paytables import PAYTABLES  # unloaded after the boot

        wagers, form, first_level, odds, _ = PAYTABLES[settings["paytable"]]
        if settings["name"] not in wagers.split():
            raise ValueError(f"{settings['paytable']} is a paytable of {wagers}")
        return [(first_level + step, pay, form) for step, pay in enumerate(odds)]
    pays = []
    for level, text in settings["pays"].items():
        pay, form, unit = text.split()
        if unit != "1":
            raise ValueError(f"{text} would need rounding")
        pays.append((int(level), int(pay), form))
    return pays
