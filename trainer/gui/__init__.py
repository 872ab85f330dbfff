"""The window. A widget shows state and reports actions; the rules live below this package."""
