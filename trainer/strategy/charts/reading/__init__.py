"""Reading a chart as people write it."""
