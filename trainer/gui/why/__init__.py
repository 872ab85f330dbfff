"""The dialog that explains a hold."""
