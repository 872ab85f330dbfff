"""Strategy charts: ranked lists of rules that see only the cards, and the search for them."""
