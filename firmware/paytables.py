"""The filed paytables, as data. The firmware and the host's audit both read this one copy.

A name stands for its odds for ever: journals refer to paytables by name.
"""

# name: (wager, "to" or "for", first paying level, odds from that level up, filed edge in percent)
PAYTABLES: dict[str, tuple[str, str, int, tuple[int, ...], str]] = {
    "HR-1": ("hot-roller", "to", 2, (4, 10, 20, 50, 200), "13.129"),
    "HR-2": ("hot-roller", "to", 2, (5, 10, 20, 50, 200), "7.5"),
    "HR-3": ("hot-roller", "to", 2, (5, 10, 20, 50, 300), "3.378"),
    "SS-01": ("sharp-shooter", "for", 3, (6, 10, 20, 30, 50, 100, 200, 300), "21.87"),
    "SS-02": ("sharp-shooter", "for", 3, (7, 10, 20, 30, 40, 50, 200, 300), "21.17"),
    "SS-03": ("sharp-shooter", "for", 3, (6, 10, 20, 30, 50, 100, 200, 500), "19.44"),
    "SS-04": ("sharp-shooter", "to", 3, (5, 9, 20, 30, 50, 100, 200, 299), "20.78"),
    "SS-05": ("sharp-shooter", "to", 3, (6, 9, 20, 30, 40, 50, 200, 299), "20.08"),
    "SS-06": ("sharp-shooter", "to", 3, (5, 9, 15, 30, 50, 100, 200, 500), "21.61"),
    "SS-07": ("sharp-shooter", "to", 3, (5, 9, 15, 30, 50, 100, 200, 300), "15.19"),
    "AP-NJ": ("asia-bonus", "to", 1, (2, 3, 4, 5, 10, 25, 40, 50, 150, 800, 5000), ""),
}
