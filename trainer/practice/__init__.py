"""The table, runs, the player's level, drills and the course. Nothing here needs a window."""
