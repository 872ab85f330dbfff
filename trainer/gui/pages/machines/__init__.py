"""Entering a machine: its bet, its meters and its cash back. Bankroll and Paytables share these."""
