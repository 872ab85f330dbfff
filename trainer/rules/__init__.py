"""Cards, hands as people write them, pay lines, paytables and the library of games."""
