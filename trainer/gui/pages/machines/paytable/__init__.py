"""The Paytable view: the editor, and importing a table."""
