"""Whether a million rolls through main.py leave the free heap, after a collection, as it was."""

import sys

from benchmarks.full_table import run_at_full_table

ROLLS = 1_000_000


def soak(rolls: int) -> dict[str, int]:
    figures: dict[str, int] = run_at_full_table("soak.py", rolls)
    return figures


def main() -> int:
    figures = soak(int(sys.argv[1]) if len(sys.argv) > 1 else ROLLS)
    lost = figures["free_before"] - figures["free_after"]
    print(", ".join(f"{figures[name]:,} {name}" for name in ("rolls", "records", "checkpoints")))
    print(f"free heap lost: {lost} bytes (target: 0)")
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main())
