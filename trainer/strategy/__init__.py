"""Names of holds, charts, comparisons of games, and explanations."""
