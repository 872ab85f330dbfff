"""Meters, trips and the risk of ruin. Start at `report`, which loads numba only when it is run."""
