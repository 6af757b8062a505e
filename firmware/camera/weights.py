"""What flaws cost. Printed by `python -m benchmarks.dice_weights`."""

# The margin of a flawless face, from the one to the six.
ALLOWANCES = (751, 1004, 1116, 1298, 1722, 1719)

# The margin lost for each ten points of a flaw.
WEIGHTS = (
    36,  # OVAL
    34,  # MOST_OVAL
    2,  # HALO
    6,  # LUMPY
    0,  # DIM
    46,  # TINY
    2,  # UNLIKE_SIZE
    53,  # UNLIKE_SHADE
    35,  # ODD_PIP
    70,  # CROWDED
    40,  # SPARSE
    37,  # SKEWED
    0,  # MISPLACED
    62,  # TRACE
    7,  # MOTTLED
    16,  # RIVAL
    85,  # PEERS
    48,  # OUTSHONE
    47,  # CRAMPED
    26,  # BOUNDLESS
    0,  # NO_DIE
    52,  # LOPSIDED
    49,  # RAGGED
    55,  # UNSQUARE
    11,  # DWARFED
    51,  # SWOLLEN
    23,  # CORNER
)
