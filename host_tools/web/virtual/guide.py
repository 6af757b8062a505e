"""What a dealer's panel is waiting for, and what each button does there, read from its display."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from firmware.cards import DEALER

Keys = dict[str, str]  # a caption for each button that is of use; "" if it just types itself

_HEADLINE = re.compile(r"(\d-\d )?(POINT|COME-OUT)|NEW ROUND|START ")
_OFFER = re.compile(r"([0-9A-D*#])=(.*?) *(?=[0-9A-D*#]=|$)")
_DIGITS = dict.fromkeys("0123456789", "")
_RANKS = {"1": "ace", "0": "ten", "A": "jack", "B": "queen", "C": "king", "D": "joker"}
_LEAVE = {"C": "stake", "*": "cancel"}
_ENTRIES = {
    "Spot ": "Key the spot's number, then #.",
    "Seat ": "Key the seat's number, then #.",
    "Stake $": "Key the stake in dollars, then #.",
    "Amount $": "Key the amount in dollars, then #.",
    "Staff no. ": "Key the staff number, then #. It shows as stars.",
    "PIN ": "Key the PIN, then #. It shows as stars.",
    "Point ": "Key the point, or 0 for off, then #.",
    "Number ": "Key the number of the new set of dice, then #.",
}


class Guide(NamedTuple):
    screen: str
    waiting: str
    keys: Keys


class Setting(NamedTuple):
    """What a person at the panel knows besides its display."""

    has_dice: bool = True  # false at the far end of a table with two panels
    powered: bool = True
    key_on: bool = False
    door_open: bool = False
    approved: bool = False
    cards_in: Collection[int] = ()  # the seats whose cards are entered, the dealer's being 0


def guide_to(display: Sequence[str], setting: Setting) -> Guide:
    rows = [row.strip() for row in display]
    if not setting.powered:
        return Guide("off", "The table has no power. Switch Power on: it comes back as it was.", {})
    if not any(rows):
        return Guide("blank", "The table is starting.", {})
    if rows[0] == "TABLE LOCKED":
        said = "The table has locked itself, and no button works. Type selftest at the console."
        return Guide("locked", said, {})
    return _home(rows, setting) if _HEADLINE.match(rows[0]) else _form(rows)


def _offers(rows: Sequence[str]) -> Keys:
    """The buttons that the display itself names, as in "B=erase"."""
    return {key: words for row in rows for key, words in _OFFER.findall(row)}


def _form(rows: list[str]) -> Guide:
    offers = _offers(rows[1:])
    if rows[0] == "KEYS LOST":
        said = "A button may have been missed. Press *, then key the whole entry again."
        return Guide("keys-lost", said, {"*": "restart"})
    if rows[3] == "*=start again":
        said = "That entry was refused, and did nothing. Press * to start again."
        return Guide("refused", said, {"*": "restart", "#": "dismiss", "C": "stake"})
    if rows[3] == "*=go on":
        close = {} if rows[0].startswith("NO: ") else {"A": "close"}
        return Guide("result", "Read the answer, then press *.", offers | close | {"C": "stake"})
    if rows[3].startswith("7=older"):
        said = "The last ten games. 7 goes back one, and * returns to play."
        return Guide("recall", said, offers)
    if rows[3] == "#=yes  *=no":
        said = "Check the display. # does it, and * leaves things as they are."
        return Guide("question", said, _LEAVE | offers)
    if " / " in rows[1]:
        return _cards(rows, offers)
    if rows[3] == "#=enter  *=cancel":
        return _entry(rows, offers)
    if rows[1].startswith("1="):
        return Guide("menu", "Choose by number. * goes back to play.", _LEAVE | offers)
    said = "A message. It goes after four seconds, or at the next button; # does nothing else."
    return Guide("message", said, {"#": "dismiss"})


def _entry(rows: list[str], offers: Keys) -> Guide:
    prompt = next((each for each in _ENTRIES if rows[1].startswith(each)), "")
    said, keys = _ENTRIES.get(prompt, "Key it, then #."), _DIGITS | offers | {"#": "enter"}
    if rows[2].startswith("D#="):
        said, keys = f"{said} For the table's menu, press D, then #.", keys | {"D": "table"}
    is_secret = prompt in ("Staff no. ", "PIN ")
    return Guide("secret" if is_secret else "entry", said, keys if is_secret else _LEAVE | keys)


def _cards(rows: list[str], offers: Keys) -> Guide:
    if rows[2].startswith("1=club"):
        return Guide("suit", "Key that card's suit.", offers | {"*": "cancel"})
    if rows[2] == "B=erase":
        return Guide("cards", "Check the seven cards, then # enters them.", offers)
    said = "Key a card's rank, then its suit: four for the high hand, two medium, one low."
    return Guide("rank", said, _DIGITS | _RANKS | {"#": "erase", "*": "cancel"})


def _home(rows: list[str], setting: Setting) -> Guide:
    if rows[2] in ("TABLE CLOSED", "NO DEALER"):
        return Guide(rows[2].lower().replace(" ", "-"), _to_start(rows[2], setting), {"C": "menu"})
    is_cards = rows[0].startswith("NEW ROUND")
    is_dealt = rows[0].startswith("START ")
    guide = _round(rows, setting) if is_dealt else _throw(rows, is_cards, setting)
    if setting.door_open:
        return guide._replace(screen="door", waiting="Play has stopped. Shut the cabinet door.")
    if rows[1].startswith("NO BET: "):
        return guide._replace(waiting=f"Lift the chip that is no bet. {guide.waiting}")
    return guide


def _to_start(bar: str, setting: Setting) -> str:
    if bar == "NO DEALER":
        return "No dealer has signed in. Press C D # 1, then a dealer's number #, and PIN #."
    if not setting.key_on:
        return (
            "The table is closed. Under Roster on the Dealer page, add a supervisor and a dealer."
            " Then turn the supervisor's key on here."
        )
    if not setting.approved:
        return "A supervisor must approve. Press C D # 3, then their number #, and PIN #."
    return "Open the table: press C D # 4 1 #."


def _round(rows: list[str], setting: Setting) -> Guide:
    keys = {"7": "recall", "8": "redo", "9": "void", "0": "surrender"}
    keys |= {"A": "close", "B": "misdeal", "C": "stake", "#": "settle"}
    if seat := re.match(r"SEAT (\d)", rows[2]):
        if int(seat[1]) in setting.cards_in:  # 3 would ask for the seat's cards again
            said = f"Seat {seat[1]}'s cards are in. Now enter the dealer's, with Pick cards."
        else:
            cards = "its cards" if DEALER in setting.cards_in else "its cards and the dealer's"
            said = (
                f"Seat {seat[1]} needs a result: 1 wins, 2 loses."
                f" Or enter {cards}, with 3 or Pick cards."
            )
        return Guide("seat", said, keys | {"1": "win", "2": "lose", "3": "cards"})
    return Guide("settle", "Every seat has a result. Check them, then # settles the round.", keys)


def _throw(rows: list[str], is_cards: bool, setting: Setting) -> Guide:
    """Any home screen on which the dice may be keyed."""

    def shows(*starts: str) -> bool:
        return any(row.startswith(starts) for row in rows[1:])

    is_closed = rows[0].endswith("CLOSED")
    dice = "three dice" if is_cards else "two dice"
    keys = {"7": "recall", "9": "void", "A": "close", "C": "stake"}
    if setting.has_dice:
        keys |= dict.fromkeys("123456", "die") | {"B": "draw" if is_cards else "no roll"}
        keys["0"] = "misdeal" if is_cards and is_closed else "new dice"
    if shows("DICE "):
        keys = {key: keys[key] for key in "123456ABC"} | {"*": "cancel"}
        return Guide("dice", "Key the next die. * drops the dice keyed so far.", keys)
    if shows("Dice in play", "Reading"):
        return Guide("shaking", "Wait: the shaker is throwing, and then the camera reads.", keys)
    if shows("READ "):
        said = "Check the dice in the dome. # agrees with the camera; if it is wrong, key them."
        return Guide("read", said, keys | {"#": "right"})
    if shows("KEY THE DICE SHOWN"):
        return Guide("unread", f"The camera gave no read. Key the {dice} in the dome.", keys)
    if setting.has_dice:
        keys["8"] = "shake"
    if shows("Key all the dice"):
        said = f"A keyed die has shut betting. Key all {dice}, or * if there was no throw."
        return Guide("rekey", said, keys | {"*": "reopen"})
    if shows("NO ROLL"):
        return Guide("no-roll", "That throw did not count. Shake again.", keys)
    if rows[1].startswith("SPOT "):
        return _payout(rows, keys)
    if shows("Wait: "):
        return Guide("wait", "Winners wait until the other end has taken its losers.", keys)
    throw = f"key the {dice} or Shake" if setting.has_dice else "the other end takes the dice"
    if is_closed:
        return Guide("closed", f"Betting is closed. Now {throw}.", keys)
    said = f"Click a circle to bet where one lamp is on. A closes betting; then {throw}."
    return Guide("bets", said, keys)


def _payout(rows: list[str], keys: Keys) -> Guide:
    keys = keys | {"D": "done"}
    if rows[1].endswith("KEY"):
        return Guide("held", "This win needs the supervisor. Turn their key on, then D.", keys)
    if rows[1].endswith("APPROVE"):
        return Guide("held", "A supervisor must approve this win: C D # 3. Then pay, and D.", keys)
    said = "Chips are due. Move them as the display says, then press D."
    if rows[3].startswith("#=all"):
        return Guide("losers", f"{said} # takes every loser at once.", keys | {"#": "take all"})
    return Guide("payout", said, keys)
