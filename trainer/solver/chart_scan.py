"""The inner loop of matching a chart's phrase against every deal."""

import numpy as np

from trainer.solver.jit import Bytes, Ints, Rows, kernel
from trainer.solver.kernels import BLOCK


@kernel
def find_cells(
    block_rows: Rows, groups: Bytes, wanted: Rows, holds: Ints, start: int, stop: int, found: Ints
) -> int:
    """List `wanted[groups[deal], row] << 32 | 32 * deal + hold` wherever that is not 0.

    It looks at these `holds` of the deals from `start` to `stop`, and returns how many it listed.
    """
    count = 0
    for deal in range(start, stop):
        for hold in holds:
            number = np.int64(wanted[groups[deal], block_rows[deal // BLOCK, hold, deal % BLOCK]])
            found[count] = number << 32 | deal << 5 | hold
            count += 1 if number else 0
    return count
