"""Review: the player's level and habits, and every hand again."""
