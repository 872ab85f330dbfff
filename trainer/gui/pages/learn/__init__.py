"""The Drill page, and the lists of leaks that Review and Test mode show."""
