"""What the random scripts of every game share: a line with its result, the key, and the void."""

from dataclasses import dataclass

from host_tools.journal.events import level_in
from host_tools.rules import Config, Outcome, Refusal, table_for


@dataclass(frozen=True)
class Step:
    line: str
    call: tuple = ()  # the host table's method and its arguments, if the line reaches that table
    refused: bool = False
    outcomes: tuple[Outcome, ...] = ()
    start: int | None = None
    config: Config | None = None  # names the outcomes' levels

    def events(self):
        """What `lammer play --json` promises for this line."""
        if self.refused:
            return [{"type": "refused"}]
        if self.start is not None:
            return [{"type": "start", "position": self.start}]
        return [_event(outcome, self.config) for outcome in self.outcomes]


def _event(outcome, config):
    event = {field: getattr(outcome, field) for field in ("type", "spot", "wager", "stake")}
    if outcome.type != "refund":
        level = level_in(config, outcome.wager, outcome.level)
        event |= {"level": level, "returned": outcome.returned}
    return event | ({"declared": True} if outcome.declared else {})


class Author:
    """Plays the host's table as it writes, so that it can fit each line to the state at hand."""

    def __init__(self, config, generator):
        self.random = generator
        self.steps = []
        self._config = config
        self._table = table_for(config)
        self._key_on = False

    def void_past_the_history(self, depth):
        if not self._key_on:
            self._turn_key()
        self._power_cycle()
        for _ in range(depth + 1):
            self._void()

    def _chance(self, share):
        return self.random.random() < share

    def _void(self):
        if self._key_on:
            self._write("void", "void")
        else:
            self._refused("void")

    def _turn_key(self):
        self._key_on = not self._key_on
        self.steps.append(Step(f"sim key {'on' if self._key_on else 'off'}"))

    def _power_cycle(self):
        self.steps.append(Step("sim power-cycle"))

    def _refused(self, line):
        self.steps.append(Step(line, refused=True))

    def _write(self, line, method, *arguments):
        """Adds the line's step, as the host's table takes it, and returns that."""
        call = (method, *arguments)
        try:
            outcomes = tuple(getattr(self._table, method)(*arguments))
        except Refusal:
            step = Step(line, call, refused=True)
        else:
            start = self._table.start if method == "shake" else None
            step = Step(line, call, outcomes=outcomes, start=start, config=self._config)
        self.steps.append(step)
        return step
