"""The machine: glass, cards, verdict and buttons. Play and every run deal on it."""
