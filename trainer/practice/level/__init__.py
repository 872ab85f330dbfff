"""The player's level: a forecast of what they will give up, from all the evidence."""
