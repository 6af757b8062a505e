"""What the dealer can do for one spot: set a stake, or buy it in or cash it out."""

from firmware.dealer.panel import Panel
from firmware.dealer.screens import Choice, Confirm, Entry
from firmware.money import dollars


def spot_menu(panel: Panel, spot: str) -> None:
    ledger = panel.table.ledger
    wagers = ledger.game.wagers
    if not 1 <= int(spot) <= ledger.game.spots:
        panel.tell(f"NO: a spot is 1 to {ledger.game.spots}, not '{spot}'")
        return

    def ask_amount(title: str, prompt: str, line: str) -> None:
        title = f"Spot {spot} {title}"
        panel.open(Entry(panel, title, prompt, lambda amount: panel.execute(line + amount)))

    def chosen(index: int) -> None:
        if index < len(wagers):
            ask_amount(wagers[index].label, "Stake $", f"bet {spot} {wagers[index].name} ")
        elif index == len(wagers):
            ask_amount("buys in", "Amount $", f"buy-in {spot} ")
        else:
            _confirm_cash_out(panel, int(spot))

    options = [wager.label for wager in wagers] + ["buy in", "cash out"]
    panel.open(Choice(panel, f"Spot {spot}", options, chosen))


def _confirm_cash_out(panel: Panel, spot: int) -> None:
    credits = panel.table.ledger.credits
    shown = credits.balance(spot - 1)

    def cash_out() -> None:
        # The player may have bet or won meanwhile, and the dealer pays what was on show.
        if credits.balance(spot - 1) != shown:
            panel.tell("NO: the credits have changed. Cash out again.")
        else:
            panel.execute(f"cash-out {spot}")

    amount = ("COLLECT " if shown < 0 else "PAY ") + dollars(abs(shown))
    panel.open(Confirm(panel, [f"Spot {spot} cashes out", amount], cash_out))
