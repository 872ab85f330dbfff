"""The chart for the current game."""
