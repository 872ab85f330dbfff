"""The Hand page."""
