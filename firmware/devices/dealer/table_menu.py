"""What staff do for the table as a whole: sign in, open and close, limits, and corrections.

Whatever an entry comes to stays on show until it is dismissed, so that no stray PIN becomes dice.
"""

from firmware import commands, const
from firmware.devices.dealer.display import wrap
from firmware.devices.dealer.forms import Choice, Confirm, Entry, Form
from firmware.devices.dealer.panel import ENTER, Panel
from firmware.language.lines import execute
from firmware.money import dollars, parse_dollars

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_REASONS = ["miskey", "late bet", "sensor", "left", "dispute", "other"]  # as commands.REASONS


class Result(Form):
    def __init__(self, panel: Panel, text: str) -> None:
        super().__init__(panel)
        self._text = text

    def lines(self) -> list[str]:
        return (wrap(self._text) + ["", ""])[:3] + ["*=go on"]

    def take(self, button: str) -> None:
        """In a refused entry, A may be an amount's point. Otherwise it closes betting, as ever."""
        if button == "A" and not self._text.startswith("NO: "):
            self.panel.start_over(button)


def _refuse(form: Form, reason: str) -> None:
    form.panel.open(Result(form.panel, "NO: " + reason))


class Menu(Choice):
    refuse = _refuse


class Question(Confirm):
    refuse = _refuse


class PinEntry(Entry):
    def shown(self, text: str) -> str:
        return "*" * len(text)

    def press(self, button: str) -> None:
        self.take(button)  # a slip onto C must not put the rest of the PIN on show


class LimitsChoice(Form):
    """A table may have more sets than a menu holds."""

    _index = 0

    def lines(self) -> list[str]:
        shift = self.panel.table.ledger.shift
        name = shift.limit_names[self._index]
        return ["Now " + shift.limits_name(), "Use " + name, "1=next set", "#=yes  *=no"]

    def take(self, button: str) -> None:
        names = self.panel.table.ledger.shift.limit_names
        if button == ENTER:
            TableMenu(self.panel).finish("limits " + names[self._index], "Limits changed")
        elif button == "1":
            self._index = (self._index + 1) % len(names)
        else:
            _refuse(self, "that key is neither yes nor no")


class TableMenu:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._ledger = panel.table.ledger

    def open(self) -> None:
        panel = self._panel
        self._choose(
            "Table",
            [
                ("sign in", lambda: self._ask_person("sign-in", "Signed in")),
                ("sign out", lambda: self._confirm(["Sign out?"], "sign-out", "Signed out")),
                ("approve", lambda: self._ask_person("approve", "Approved")),
                ("shift", self._shift),
                ("limits", lambda: panel.open(LimitsChoice(panel))),
                ("correct", self._corrections),
            ],
        )

    def finish(self, line: str, done: str) -> None:
        refusal = execute(self._panel.table, line.encode(), commands.KEYPAD)
        if line == "close-table" and not refusal:
            self._panel.ask(commands.SIGN_OUT)  # or the next shift could begin in their name
        self._panel.open(Result(self._panel, "NO: " + refusal.words if refusal else done))

    def _shift(self) -> None:
        self._choose(
            "The table",
            [
                ("open", lambda: self._confirm(["Open the table?"], "open-table", "Table open")),
                ("close", lambda: self._confirm(["Close the table?"], "close-table", "Closed")),
            ],
        )

    def _ask_person(self, verb: str, done: str) -> None:
        panel = self._panel

        def ask_pin(number: str) -> None:
            def entered(pin: str) -> None:
                if panel.execute(f"{verb} {number} {pin}", "PIN again, or *"):
                    panel.open(Result(panel, f"{done}: {number}"))
                else:
                    panel.open(PinEntry(panel, verb, "PIN ", entered))

            panel.open(PinEntry(panel, verb, "PIN ", entered))

        # Hidden too, as people key their PIN here by mistake.
        panel.open(PinEntry(panel, verb, "Staff no. ", ask_pin))

    def _corrections(self) -> None:
        ask = self._ask
        self._choose(
            "Correct",
            [
                ("refund", lambda: self._ask_wager("Refund", self._refund)),
                ("restake", lambda: self._ask_wager("Restake", self._restake)),
                ("point", lambda: ask("Set point (0=off)", "Point ", self._set_point)),
                ("writeoff", lambda: ask("Write off", "Spot ", self._write_off)),
                ("pay", lambda: ask("Hand pay", "Spot ", self._hand_pay)),
            ],
        )

    def _refund(self, place: str, title: str, stake: int) -> None:
        with_bonus = " + bonus" if place.endswith("asia-poker") and self._has_bonus(place) else ""
        self._correct([title, dollars(stake) + with_bonus], "refund " + place, f"seen={stake}")

    def _restake(self, place: str, title: str, stake: int) -> None:
        def entered(amount: str) -> None:
            question = [title, "to " + _as_money(amount)]
            self._correct(question, f"restake {place} {amount}", f"seen={stake}")

        self._ask(title, "Stake $", entered)

    def _set_point(self, point: str) -> None:
        point = "off" if point == "0" else point
        self._correct(["Set the point", point], "set-point " + point)

    def _write_off(self, spot: str) -> None:
        debt = self._ledger.corrections.debt(int(spot) - 1) if self._is_spot(spot) else 0
        self._correct(
            ["Write off spot " + spot, dollars(debt)], "write-off " + spot, f"seen={debt}"
        )

    def _hand_pay(self, spot: str) -> None:
        def entered(amount: str) -> None:
            question = ["Hand pay spot " + spot, _as_money(amount)]
            self._correct(question, f"hand-pay {spot} {amount}", done="Now pay " + question[1])

        self._ask("Hand pay spot " + spot, "Amount $", entered)

    def _ask_wager(self, title: str, then: "Callable[[str, str, int], None]") -> None:
        wagers = self._ledger.game.wagers

        def entered(spot: str) -> None:
            def chosen(index: int) -> None:
                wager = wagers[index]
                stake = wager.stakes[int(spot) - 1] if self._is_spot(spot) else 0
                then(f"{spot} {wager.name}", f"{title} {spot} {wager.label}", stake)

            labels = [wager.label for wager in wagers]
            self._panel.open(Menu(self._panel, f"{title} spot {spot}", labels, chosen))

        self._ask(title, "Spot ", entered)

    def _correct(self, question: list[str], line: str, seen: str = "", done: str = "Done") -> None:
        def chosen(index: int) -> None:
            reason = commands.REASONS[index]
            self._confirm(question + [reason], f"{line} {reason} {seen}", done)

        self._panel.open(Menu(self._panel, "Why?", _REASONS, chosen))

    def _choose(self, title: str, options: "list[tuple[str, Callable[[], object]]]") -> None:
        labels = [label for label, _ in options]
        self._panel.open(Menu(self._panel, title, labels, lambda index: options[index][1]()))

    def _ask(self, title: str, prompt: str, then: "Callable[[str], object]") -> None:
        self._panel.open(Entry(self._panel, title, prompt, then))

    def _confirm(self, question: list[str], line: str, done: str) -> None:
        self._panel.open(Question(self._panel, question, lambda: self.finish(line, done)))

    def _has_bonus(self, place: str) -> bool:
        spot = place.split()[0]
        others = self._ledger.game.wagers[1:]
        return self._is_spot(spot) and any(each.stakes[int(spot) - 1] for each in others)

    def _is_spot(self, spot: str) -> bool:
        return spot.isdigit() and 1 <= int(spot) <= self._ledger.game.spots


def _as_money(amount: str) -> str:
    cents = parse_dollars(amount)
    return amount + "?" if cents is None else dollars(cents)
