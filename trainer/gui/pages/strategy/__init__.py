"""Strategy: the chart, coming from another game, and looking up a hand."""
