"""What the trainer keeps for a player: history, paytables, charts and settings."""
