"""Gives a ledger each command of a file under the heap lock, and reports what came of each.

Arguments: the configuration's JSON file, and a file with a JSON list a line: kind, then fields.
"""

import json
import sys

from firmware import commands
from firmware.commands import Command
from firmware.ledger.ledger import Ledger
from tests.support.on_micropython.arguments import read_json
from tests.support.on_micropython.heap import without_heap


class Dealer:
    def __init__(self, config):
        self.ledger = Ledger(config, [], "")
        self.command = Command()
        self.refusal = None
        self._number = 0

    def submit(self):
        self.refusal = self.ledger.refusal(self.command)
        if not self.refusal:
            self._number += 1
            self.ledger.apply(self.command, self._number, 0)


def main(config, script):
    dealer = Dealer(read_json(config))
    sys.stderr.write("[")
    with open(script) as lines:
        for number, line in enumerate(lines):
            kind, *fields = json.loads(line)
            dealer.command.set(kind, commands.HOST).fields[: len(fields)] = fields
            try:
                without_heap(dealer.submit)
                # MicroPython's json writes a named tuple as its repr.
                rows = [list(row) for row in dealer.ledger.outcomes.rows()]
                result = "refused" if dealer.refusal else rows
            except MemoryError:
                result = "allocated"
            sys.stderr.write(("," if number else "") + json.dumps(result))
    sys.stderr.write("]")


main(*sys.argv[1:])
