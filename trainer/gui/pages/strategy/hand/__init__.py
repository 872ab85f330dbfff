"""Looking up a hand."""
