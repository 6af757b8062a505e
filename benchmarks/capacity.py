"""How long a full table plays on a 512 KiB FRAM with no host, before it stops taking wagers."""

import sys

from benchmarks.full_table import run_at_full_table

TARGET_HOURS = 24
ROLLS_AN_HOUR = 120
STAFF = "[staff]\nrequired = true\n"
SEEDS = range(1, 9)


def hours_held(seed: int) -> float:
    rolls: int = run_at_full_table("fill_journal.py", seed, 3600 // ROLLS_AN_HOUR, sections=STAFF)
    return rolls / ROLLS_AN_HOUR


def main() -> int:
    hours = sorted(map(hours_held, SEEDS))
    print(f"worst of {len(hours)} seeds: {hours[0]:.1f} hours (target: at least {TARGET_HOURS})")
    print(f"best: {hours[-1]:.1f} hours")
    return int(hours[0] < TARGET_HOURS)


if __name__ == "__main__":
    sys.exit(main())
