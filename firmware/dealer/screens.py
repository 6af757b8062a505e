"""The dealer's panel shows one screen at a time. These are the kinds that every game uses."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.dealer.panel import Panel

CANCEL = "*"
ENTER = "#"


class Screen:
    """The panel handles CANCEL, by going home. A screen sees every other key."""

    def __init__(self, panel: "Panel") -> None:
        self.panel = panel

    def lines(self) -> list[str]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        """Forget a half-made entry."""

    def poll(self) -> None:
        """Called on every pass while this screen shows."""


class Confirm(Screen):
    def __init__(self, panel: "Panel", question: list[str], action: "Callable[[], object]") -> None:
        super().__init__(panel)
        self._question = (question + ["", ""])[:3]
        self._action = action

    def lines(self) -> list[str]:
        return self._question + ["#=yes  *=no"]

    def press(self, key: str) -> None:
        if key == ENTER:
            self.panel.go_home()
            self._action()


class Choice(Screen):
    """Up to nine short options, picked by one digit."""

    def __init__(
        self, panel: "Panel", title: str, options: list[str], chosen: "Callable[[int], object]"
    ) -> None:
        super().__init__(panel)
        self._title = title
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

    def press(self, key: str) -> None:
        if key.isdigit() and 1 <= int(key) <= len(self._options):
            self.panel.go_home()
            self._chosen(int(key) - 1)


class Entry(Screen):
    """Digits, ended by ENTER. It never times out: digits typed late would be taken for dice."""

    _MAX_LENGTH = 10

    def __init__(
        self, panel: "Panel", title: str, prompt: str, entered: "Callable[[str], object]"
    ) -> None:
        super().__init__(panel)
        self._title = title
        self._prompt = prompt
        self._entered = entered
        self._text = ""

    def lines(self) -> list[str]:
        point = "A=point " if self._prompt.endswith("$") else ""
        return [self._title, f"{self._prompt}{self._text}_", point + "B=erase", "#=enter  *=cancel"]

    def press(self, key: str) -> None:
        if key == ENTER and self._text:
            self.panel.go_home()
            self._entered(self._text)
        elif key == "B":
            self._text = self._text[:-1]
        elif len(self._text) < self._MAX_LENGTH:
            if key.isdigit():
                self._text += key
            elif key == "A" and self._prompt.endswith("$"):
                self._text += "."
