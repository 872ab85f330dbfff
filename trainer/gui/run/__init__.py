"""The one view that plays any run, and the one table that reports it."""
