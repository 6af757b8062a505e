"""The filed and published paytables, as data. The firmware and the host both read this one copy.

A name stands for its odds for ever: journals refer to paytables by name.
"""

# name: (the wagers that it serves, "to" or "for", first paying level, odds from that level up,
# the filed edge in percent if there is one)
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
    "FB-1": ("fire", "to", 4, (24, 249, 999), ""),
    "FB-2": ("fire", "to", 4, (10, 200, 2000), ""),
    "FB-3": ("fire", "for", 3, (7, 30, 150, 300), ""),
    "ST-34": ("small tall", "to", 5, (34,), ""),
    "ST-30": ("small tall", "to", 5, (30,), ""),
    "ALL-175": ("all", "to", 10, (175,), ""),
    "ALL-150": ("all", "to", 10, (150,), ""),
    "AP-NJ": ("asia-bonus", "to", 1, (2, 3, 4, 5, 10, 25, 40, 50, 150, 800, 5000), ""),
}
