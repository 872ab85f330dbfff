"""Coming from another game."""
