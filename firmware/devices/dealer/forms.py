"""The dealer's panel shows one screen at a time. These are the kinds that every game uses."""

from firmware import const
from firmware.devices.dealer.display import wrap
from firmware.devices.dealer.panel import ENTER, Panel, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

STAKE = "C"


class Form(Screen):
    """A step of an entry. STAKE always begins a new one, as a dealer who has slipped will."""

    def press(self, button: str) -> None:
        if button == STAKE:
            self.panel.start_over(button)
        else:
            self.take(button)

    def take(self, button: str) -> None:
        raise NotImplementedError

    def refuse(self, reason: str) -> None:
        self.panel.open(Refused(self.panel, reason))


class Refused(Form):
    """Swallows the rest of a refused entry: up to its ENTER, or as many `presses` as are left."""

    def __init__(self, panel: Panel, reason: str, presses: int = -1) -> None:
        super().__init__(panel)
        self._message = "NO: " + reason
        self._presses = presses

    def lines(self) -> list[str]:
        return (wrap(self._message) + ["", ""])[:3] + ["*=start again"]

    def take(self, button: str) -> None:
        self._presses -= 1
        if button == ENTER or not self._presses:
            self.panel.go_home()
            self.panel.tell(self._message)


class Confirm(Form):
    """It holds only for the state of play in which it was asked."""

    def __init__(self, panel: Panel, question: list[str], action: "Callable[[], object]") -> None:
        super().__init__(panel)
        self._question = (question + ["", ""])[:3]
        self._action = action
        self._period = panel.table.period

    def lines(self) -> list[str]:
        return self._question + ["#=yes  *=no"]

    def take(self, button: str) -> None:
        panel = self.panel
        if button != ENTER:
            self.refuse("that key is neither yes nor no")
            return
        panel.go_home()
        if self._period == panel.table.period:
            self._action()
        else:
            panel.tell("NO: play has moved on")


class Choice(Form):
    """Short options, picked by one digit. Past nine, the ninth leads to the rest."""

    def __init__(
        self, panel: Panel, title: str, options: list[str], chosen: "Callable[[int], object]"
    ) -> None:
        super().__init__(panel)
        self._title = title
        self._rest = options[8:] if len(options) > 9 else []
        if self._rest:
            options = options[:8] + ["more"]
        self._options = [f"{index + 1}={option}" for index, option in enumerate(options)]
        self._chosen = chosen

    def lines(self) -> list[str]:
        across, width = (2, 10) if len(self._options) <= 6 else (3, 7)
        # Three across, each option keeps a space after it, and so loses its last letters.
        kept = width if across == 2 else width - 1
        cells = [f"{option[:kept]:<10}"[:width] for option in self._options]
        return [self._title] + [
            "".join(cells[at : at + across]) for at in range(0, len(cells), across)
        ]

    def take(self, button: str) -> None:
        if button == "9" and self._rest:
            rest = type(self)(self.panel, self._title, self._rest, lambda at: self._chosen(8 + at))
            self.panel.open(rest)
        elif button.isdigit() and 1 <= int(button) <= len(self._options):
            self.panel.go_home()
            self._chosen(int(button) - 1)
        elif button != ENTER:
            self.refuse(f"choose 1 to {len(self._options)}, not {button}")


class Entry(Form):
    """Digits, ended by ENTER. It never times out: digits typed late would be taken for dice."""

    _MAX_LENGTH = 10

    def __init__(
        self, panel: Panel, title: str, prompt: str, entered: "Callable[[str], object]"
    ) -> None:
        super().__init__(panel)
        self._title = title
        self._prompt = prompt
        self._entered = entered
        self._text = ""
        self.hint = "A=point " if prompt.endswith("$") else ""

    def lines(self) -> list[str]:
        return [
            self._title,
            f"{self._prompt}{self.shown(self._text)}_",
            self.hint + "B=erase",
            "#=enter  *=cancel",
        ]

    def shown(self, text: str) -> str:
        return text

    def take(self, button: str) -> None:
        """A wrong button is kept, to be erased or refused. Without it the rest would mislead."""
        if button == "B":
            self._text = self._text[:-1]
        elif button == ENTER:
            if self._text:
                self.panel.go_home()
                self._entered(self._text)
        elif len(self._text) == self._MAX_LENGTH:
            self._text = self._text[:-1] + "?"
        else:
            self._text += "." if button == "A" and self._prompt.endswith("$") else button
