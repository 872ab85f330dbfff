"""The exam: deals chosen for what their answers will add to the player's level."""
