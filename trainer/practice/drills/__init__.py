"""The kinds of drill: each chooses the deals that are worth a player's time."""
