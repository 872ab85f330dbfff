"""The level and the habits, as every place shows them."""
