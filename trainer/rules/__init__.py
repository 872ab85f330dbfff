"""Cards, hands as people write them, pay lines, paytables, features and machines."""
