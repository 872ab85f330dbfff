"""A folder for each place in the window. No place imports another."""
