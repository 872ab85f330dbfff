"""The Trip and Ranking views."""
