"""What flaws cost. Printed by `python -m benchmarks.dice_weights`."""

# The margin of a flawless face, from the one to the six.
ALLOWANCES = (707, 941, 1062, 1211, 2265, 1688)

# The margin lost for each ten points of a flaw.
WEIGHTS = (
    42,  # OVAL
    51,  # MOST_OVAL
    0,  # HALO
    10,  # LUMPY
    0,  # DIM
    38,  # TINY
    27,  # UNLIKE_SIZE
    63,  # UNLIKE_SHADE
    30,  # ODD_PIP
    72,  # CROWDED
    30,  # SPARSE
    17,  # SKEWED
    21,  # MISPLACED
    82,  # TRACE
    35,  # MOTTLED
    16,  # RIVAL
    77,  # PEERS
    63,  # OUTSHONE
    44,  # CRAMPED
    22,  # BOUNDLESS
    0,  # NO_DIE
    57,  # LOPSIDED
    36,  # RAGGED
    33,  # UNSQUARE
    14,  # DWARFED
    48,  # SWOLLEN
    31,  # CORNER
)
