"""The command language of scripts, the console, the host and the keypad's forms."""

from firmware import commands, const
from firmware.commands import Command
from firmware.games.game import Game
from firmware.language import orders
from firmware.language.fields import no_fields, one_of, whole_number
from firmware.money import parse_dollars
from firmware.pieces import joined, json_pieces
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.table.table import Table

    # (kind, what follows the command's name, reads those words into fields)
    Verb = tuple[int, str, Callable[[Game, list[str]], list[int]]]

MAX_LINE = 120  # not counting a comment or extra spaces
_BYTE_ORDER_MARK = const(b"\xef\xbb\xbf")
_LONGEST_NAME = const(16)
_DRAW_POSITIONS = const(7)  # Asia Poker's dealer and six seats
_DAY_SECONDS = const(86_400)
_LAST_DAY = const(84_006)  # the end of 2199

# The commands that only read, which the console answers. name: what may follow it
REPORTS = {
    "help": "",
    "status": "",
    "sensors": "",
    "meters": "",
    "recall": "[N]",
    "memory": "",
    "version": "",
    "ledtest": "",
    "config": "",
    "log": "[N]",
    "time": "",
    "selftest": "",
}


def words_of(line: bytes) -> list[str]:
    if line.startswith(_BYTE_ORDER_MARK):
        line = line[len(_BYTE_ORDER_MARK) :]
    line = b" ".join(line.split(b"#")[0].split())
    if len(line) > MAX_LINE:
        raise Refusal("long-line", MAX_LINE)
    if line and (min(line) < 32 or max(line) > 126):
        raise Refusal("not-ascii")
    return line.decode().lower().split()


def _spot(game: Game, words: list[str]) -> list[int]:
    return [whole_number(words[0], "a spot", 1, game.spots)]


def _slot(game: Game, words: list[str]) -> list[int]:
    spot = _spot(game, words)[0]
    for wager in game.wagers:
        if wager.name == words[1]:
            return [wager.first_slot + spot - 1]
    offered = ", ".join(wager.name for wager in game.wagers)
    raise Refusal("unknown-wager", words[1], offered)


def _cents(word: str) -> int:
    cents = parse_dollars(word)
    if cents is None:
        raise Refusal("not-an-amount", word)
    return cents


def _bet(game: Game, words: list[str]) -> list[int]:
    return _slot(game, words) + [_cents(words[2])]


def _buy_in(game: Game, words: list[str]) -> list[int]:
    return _spot(game, words) + [_cents(words[1])]


def _clock(game: Game, words: list[str]) -> list[int]:
    seconds = whole_number(words[0], "a Unix time", 0, _LAST_DAY * _DAY_SECONDS)
    return [seconds // _DAY_SECONDS, seconds % _DAY_SECONDS]


def _reason(word: str) -> list[int]:
    return [one_of(word, "a reason", commands.REASONS)]


def _refund(game: Game, words: list[str]) -> list[int]:
    return _slot(game, words) + _reason(words[2])


def _restake(game: Game, words: list[str]) -> list[int]:
    return _bet(game, words) + _reason(words[3])


def _set_point(game: Game, words: list[str]) -> list[int]:
    return [0 if words[0] == "off" else whole_number(words[0], "a point", 2, 12)] + _reason(
        words[1]
    )


def _write_off(game: Game, words: list[str]) -> list[int]:
    return _spot(game, words) + _reason(words[1])


def _hand_pay(game: Game, words: list[str]) -> list[int]:
    return _buy_in(game, words) + _reason(words[2])


def _person(game: Game, words: list[str]) -> list[int]:
    """A number, and a PIN if one follows. No refusal repeats either, as they may be swapped."""
    number = words[0]
    is_number = number.isdigit() and len(number) <= 6 and int(number)
    if not is_number or not all(pin.isdigit() and 4 <= len(pin) <= 8 for pin in words[1:]):
        raise Refusal("not-a-pin")
    return [int(number)]


def _staff(game: Game, words: list[str]) -> list[int]:
    role = one_of(words[1], "a role", commands.ROLES) if len(words) > 1 else None
    if role is None or len(words) != (3 if role else 2):
        raise Refusal("usage", "staff", "NUMBER dealer|supervisor PIN, or NUMBER none")
    return _person(game, words[:1] + words[2:]) + [role]


_COMMON: "dict[str, Verb]" = {
    "bet": (commands.BET, "SPOT WAGER DOLLARS", _bet),
    "close": (commands.CLOSE, "", no_fields),
    "void": (commands.VOID, "", no_fields),
    "clear": (commands.CLEAR, "", no_fields),
    "paid": (commands.PAID, "SPOT WAGER", _slot),
    "terminal": (commands.BET, "SPOT WAGER DOLLARS", _bet),
    "buy-in": (commands.BUY_IN, "SPOT DOLLARS", _buy_in),
    "cash-out": (commands.CASH_OUT, "SPOT", _spot),
    "dice-set": (commands.DICE_SET, "NAME", no_fields),
    "clock": (commands.CLOCK, "UNIX-TIME", _clock),
    "config-copy": (commands.CONFIG_COPY, "", no_fields),
    "refund": (commands.REFUND, "SPOT WAGER REASON", _refund),
    "restake": (commands.RESTAKE, "SPOT WAGER DOLLARS REASON", _restake),
    "set-point": (commands.SET_POINT, "N|off REASON", _set_point),
    "write-off": (commands.WRITE_OFF, "SPOT REASON", _write_off),
    "hand-pay": (commands.HAND_PAY, "SPOT DOLLARS REASON", _hand_pay),
    "staff": (commands.STAFF, "NUMBER ROLE PIN...", _staff),
    "sign-in": (commands.SIGN_IN, "NUMBER PIN", _person),
    "sign-out": (commands.SIGN_OUT, "", no_fields),
    "approve": (commands.APPROVE, "NUMBER PIN", _person),
    "open-table": (commands.OPEN_TABLE, "", no_fields),
    "close-table": (commands.CLOSE_TABLE, "", no_fields),
    "limits": (commands.LIMITS, "NAME", no_fields),
}
_verbs_of: "dict[str, dict[str, Verb]]" = {}


def verbs(game: Game) -> "dict[str, Verb]":
    if game.family not in _verbs_of:
        if game.family == "asia":
            from firmware.language.asia import VERBS
        else:
            from firmware.language.craps import VERBS
        _verbs_of[game.family] = dict(_COMMON, **VERBS)
    return _verbs_of[game.family]


def parse(game: Game, words: list[str], source: int) -> Command:
    if not words:
        raise Refusal("empty-line")
    verb = verbs(game).get(words[0])
    if not verb:
        # It may have a PIN run into it.
        hidden = "".join("*" if letter.isdigit() else letter for letter in words[0])
        raise Refusal("unknown-command", hidden, game.name)
    kind, usage, read_fields = verb
    # A usage that ends in dots counts its own words.
    if len(words) - 1 != len(usage.split()) and not usage.endswith("..."):
        raise Refusal("usage", words[0], usage or "nothing after it")
    if words[0] == "terminal":
        if source != commands.HOST:
            raise Refusal("host-only")
        source = commands.TERMINAL
    if kind == commands.STAFF and source != commands.HOST:
        raise Refusal("host-only-roster")
    command = Command().set(kind, source)
    fields = read_fields(game, words[1:])
    command.fields[: len(fields)] = fields
    if kind == commands.DICE_SET:
        if len(words[1]) > _LONGEST_NAME:
            raise Refusal("long-name", _LONGEST_NAME)
        command.text = words[1].encode()
    return command


def execute(table: "Table", line: bytes, source: int) -> Refusal | None:
    """Carry out one line from a source that may change the table. Returns why not, or None."""
    try:
        words = words_of(line)
        conditions: list[str] = []
        while len(words) > 1 and words[-1].startswith(orders.CONDITIONS):
            conditions.insert(0, words.pop())
        command = parse(table.ledger.game, words, source)
        for condition in conditions:
            orders.check(table, command, condition)
        if command.kind == commands.LIMITS:
            command.fields[0] = one_of(words[1], "a set of limits", table.ledger.shift.limit_names)
    except Refusal as refusal:
        return refusal
    if command.kind == commands.DRAW:
        command.fields[0] = 1 + table.journal.generator.below(_DRAW_POSITIONS, table.clock.now)
    if command.kind == commands.CONFIG_COPY:
        command.pieces = joined(json_pieces(table.ledger.config))
    if command.kind in commands.WITH_A_PIN and table.pin_check:
        return table.pin_check(command, words[-1])
    return table.attempt(command)
