"""The lists of leaks that Play, Drill and Review share."""
