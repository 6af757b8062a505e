"""Whatever the firmware's ledger accepts, the audit, the report and the replay must agree on."""

import random

from firmware import commands
from host_tools.replay import hands_of
from host_tools.report.building import build_report
from host_tools.report.scope import Scope
from host_tools.store.timeline import timeline
from tests.support.asia_rounds import BONUS, AsiaJournal, command_of
from tests.support.journals import audit


def random_step(chance):
    seat = chance.randint(1, 3)
    slot = chance.choice((0, BONUS)) + seat - 1
    weights = {
        (commands.BET, slot, chance.choice((0, 1000, 1000, 2500))): 12,
        (commands.DRAW, chance.randint(1, 7)): 3,
        (commands.HAND, chance.randint(0, 3), *chance.sample(range(53), 7)): 20,
        (commands.DECLARE, seat, chance.randint(0, 1), chance.choice((0, 0, 1, 4, 6))): 8,
        (commands.SURRENDER, seat): 2,
        (commands.SETTLE,): 4,
        (commands.MISDEAL,): 0.5,
        (commands.KEY, chance.randint(0, 1)): 1,
        (commands.VOID,): 1.5,
        (commands.PAID, slot): 6,
        (commands.CLEAR,): 0.5,
    }
    return chance.choices(list(weights), weights.values())[0]


def test_honest_random_play_passes_and_adds_up_alike(database):
    journal, chance = AsiaJournal(database), random.Random(5)
    while journal.journal.number < 5000:
        step = random_step(chance)
        if not journal.ledger.refusal(command_of(step)):
            journal.enter(step)
    journal.sync()

    _, audited = audit(database)
    assert (audited.findings, audited.notes) == ([], [])
    report = build_report(database, Scope())
    total = report.total
    assert total.reversals and total.refunds and not report.unmatched_reversals
    parts = {"cards": total.by_cards, "declared": total.declared, "surrendered": total.surrendered}
    for basis, part in parts.items():
        assert part.settled and vars(part) == vars(audited.results[basis])

    (stored,) = database.journals()
    steps = [step for each in hands_of("", timeline(database, stored)) for step in each.steps]
    assert not any(step.disagreement for step in steps)
    assert sum(each["stake"] for step in steps for each in step.settlements) == total.staked
