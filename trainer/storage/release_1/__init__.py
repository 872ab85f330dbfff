"""How releases 1.0.0 and 1.1.0 filed things, for the upgrade. None of it may ever change."""
