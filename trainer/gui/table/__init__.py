"""The machine: glass, cards, verdict and buttons. Play and Drill both deal on it."""
