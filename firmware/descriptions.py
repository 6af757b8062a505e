"""The built-in craps wagers, as descriptions. The firmware and the host both read this one copy.

Journals refer to these by name, so an entry never changes.
"""

# name: (its label on the display, opens, ends, markers). All of them pay by count.
BUILT_IN = {
    "hot-roller": (
        "HR", "come-out", "seven",
        "4=1-3,2-2;5=1-4,2-3;6=1-5,2-4,3-3;8=2-6,3-5,4-4;9=3-6,4-5;10=4-6,5-5",
    ),
    "sharp-shooter": (
        "SS", "new-shooter", "seven-out",
        "1=point;2=point x2;3=point x3;4=point x4;5=point x5;"
        "6=point x6;7=point x7;8=point x8;9=point x9;10=point x10",
    ),
    "fire": (
        "FIRE", "new-shooter", "seven-out",
        "4=point 4;5=point 5;6=point 6;8=point 8;9=point 9;10=point 10",
    ),
    "small": ("SMALL", "after-seven", "seven", "2=2;3=3;4=4;5=5;6=6"),
    "tall": ("TALL", "after-seven", "seven", "8=8;9=9;10=10;11=11;12=12"),
    "all": ("ALL", "after-seven", "seven", "2=2;3=3;4=4;5=5;6=6;8=8;9=9;10=10;11=11;12=12"),
}  # fmt: skip

# A wager's shared lamps come in signals of this many.
LAMPS_A_SIGNAL = 24
