"""What a player can do, as plain functions with no Qt. The window and the commands call these."""
