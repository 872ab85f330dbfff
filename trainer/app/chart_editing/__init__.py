"""The player's own work on a chart: pasting one, editing it, and what it costs."""
