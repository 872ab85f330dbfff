"""The Meters view."""
