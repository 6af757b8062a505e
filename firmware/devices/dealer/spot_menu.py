"""What the dealer can do for one spot: set a stake, or buy it in or cash it out."""

from firmware import commands
from firmware.commands import Command
from firmware.devices.dealer.forms import Choice, Confirm, Entry, Refused
from firmware.devices.dealer.panel import Panel
from firmware.money import dollars


def spot_menu(panel: Panel, spot: str) -> None:
    ledger = panel.table.ledger
    wagers = ledger.game.wagers
    if not spot.isdigit() or not 1 <= int(spot) <= ledger.game.spots:
        panel.open(Refused(panel, f"a spot is 1 to {ledger.game.spots}, not '{spot}'"))
        return
    if not panel.spots >> (int(spot) - 1) & 1:
        panel.open(Refused(panel, f"spot {spot} is at the other end"))
        return
    period = panel.table.period

    def ask_amount(title: str, prompt: str, line: str) -> None:
        def entered(amount: str) -> None:
            # An amount that was simply keyed again would be taken for dice.
            panel.execute(line.format(amount), "Start again with C")

        panel.open(Entry(panel, f"Spot {spot} {title}", prompt, entered))

    def chosen(index: int) -> None:
        if index < len(wagers):
            wager = wagers[index]
            ask_amount(wager.label, "Stake $", f"bet {spot} {wager.name} {{}} period={period}")
        elif index == len(wagers):
            ask_amount("buys in", "Amount $", f"buy-in {spot} {{}}")
        else:
            _confirm_cash_out(panel, int(spot))

    options = [wager.label for wager in wagers] + ["buy in", "cash out"]
    panel.open(Choice(panel, f"Spot {spot}", options, chosen))


def _confirm_cash_out(panel: Panel, spot: int) -> None:
    shown = panel.table.ledger.credits.balance(spot - 1)
    amount = dollars(abs(shown))
    question = [f"Spot {spot} cashes out", ("COLLECT " if shown < 0 else "PAY ") + amount]
    cash_out = Command().set(commands.CASH_OUT, commands.KEYPAD, spot)
    if panel.table.ledger.lacks_authority(cash_out, panel.table.key_on):
        question[1:] = [("Owes " if shown < 0 else "Has ") + amount, "CALL THE SUPERVISOR"]
    # The player may bet or win meanwhile, and the dealer pays what was on show.
    panel.open(Confirm(panel, question, lambda: panel.execute(f"cash-out {spot} seen={shown}")))
