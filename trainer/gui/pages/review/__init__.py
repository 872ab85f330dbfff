"""Review: what a player's mistakes cost, and each of them again."""
