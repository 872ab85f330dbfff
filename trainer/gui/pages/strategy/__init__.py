"""The Strategy page, and a chart on paper."""
