"""The money that a game needs. Start at `report`, which loads numba only when it is run."""
