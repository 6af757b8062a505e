"""A table's console, a line at a time, without its echo and its prompts."""

import difflib
import re
from collections.abc import Callable

from firmware.language.lines import MAX_LINE, REPORTS
from host_tools.errors import UserError
from host_tools.link.asking import LOCKED, NAMED
from host_tools.link.client import PIN_IN_CLEAR, Line, Link, LinkLost
from host_tools.link.orders import OutcomeUnknown
from host_tools.link.pin_lines import may_hold_pin
from host_tools.link.splitter import Splitter
from host_tools.link.typist import CANCEL, PRACTICE_PROMPT, Typist, is_echo
from host_tools.output.printable import printable

LEAVING = ("exit", "quit")
_FIRST_PROMPT_SECONDS = 3.0


class Terminal:
    """It never reads the journal, and so never acknowledges a record."""

    def __init__(
        self, line: Line, key_for: Callable[[str], bytes], show: Callable[[str], None]
    ) -> None:
        self._line = line
        self._key_for = key_for
        self._show = show
        self._link: Link | None = None
        self._splitter = Splitter()
        self._typist = Typist(line, self.listen)
        self.has_console = False
        self.is_practice = False
        self.table_name = self.lock = ""  # as its console says

    def connect(self) -> str | None:
        """Returns why commands cannot be authenticated, if they cannot."""
        reason = None
        try:
            self._link = Link(self._line, self._key_for)
            self._link.poll()
        except UserError as error:
            self._link, reason = None, str(error)
        # Whatever was left half typed must not become the start of a command.
        self.has_console = self._typist.type(CANCEL, _FIRST_PROMPT_SECONDS)
        if self._typist.is_answering():  # behind a long feed
            self.has_console = self._typist.type(CANCEL)
        self.is_practice = self._typist.unended.endswith(PRACTICE_PROMPT)
        if reason and not self.has_console:
            raise UserError(f"{reason} There is no console on this port either.")
        if self.has_console and not self.is_practice:
            self._ask_status()
        return reason

    @property
    def key_id(self) -> str | None:
        return self._link.key_id if self._link else None

    def _ask_status(self) -> None:
        answer: list[str] = []
        show, self._show = self._show, answer.append
        self._typist.type(b"status\r")
        self._show = show
        for each in map(str.encode, answer):
            if found := re.fullmatch(NAMED, each):
                self.table_name = found["name"].decode()
            elif re.fullmatch(LOCKED, each):
                self.lock = each.decode()

    def enter(self, line: str) -> None:
        words = line.replace("\ufeff", "").partition("#")[0].split()
        text = " ".join(words)
        if not words:
            return
        if len(text) > MAX_LINE:
            self._show(f"refused: the line is longer than {MAX_LINE} characters")
        elif not text.isascii() or not text.isprintable():
            self._show("refused: the line holds a character that is not plain ASCII")
        elif self._link and words[0].lower() not in REPORTS:
            refusal = self._command(self._link, text)
            self._show(printable(f"refused: {refusal}") if refusal else "ok")
            if self.has_console:
                self._typist.type(b"\r")  # the next prompt follows the command's records
        elif not self.has_console:
            self._show("refused: this is the table's UART, and reports come only over USB")
        elif may_hold_pin(text):
            # Whoever jams the greeting must not be sent a PIN as plain typing.
            self._show(f"refused: {PIN_IN_CLEAR}")
        elif not self._typist.type(text.encode() + b"\r"):
            raise LinkLost("The table's console does not answer.")

    def listen(self, timeout: float) -> bool:
        """Show what the table prints, and return whether anything came."""
        if self._link:
            # The link also holds the text that came while it waited for a reply.
            came = self._link.listen(timeout)
            printed = self._link.take_text()
        else:
            data = self._line.read(timeout)
            self._splitter.feed(data)
            came, printed = bool(data), self._splitter.take_text()
        for each in self._typist.hear(printed):
            if not is_echo(each):
                self._show(printable(each.decode(errors="replace")))
        return came

    def _command(self, link: Link, text: str) -> str | None:
        try:
            link.poll()
        except LinkLost:
            # The table has restarted since the last command, which is known before this is sent.
            link = self._link = Link(self._line, self._key_for)
        try:
            refusal = link.command(text)
        except LinkLost:
            raise OutcomeUnknown from None
        if refusal and refusal.code == "unknown-command":
            near = difflib.get_close_matches(text.split()[0].lower(), [*REPORTS, *LEAVING], 1, 0.7)
            return f"{refusal}. " + (f"Did you mean {near[0]}?" if near else "Try help")
        return refusal
