"""The Bankroll page."""
