"""A paytable from whatever a player pastes or saves.

1. `source`, `workbook` and `rows` make numbered rows of cells, and `upright` rearranges any other
   layout so that each line has its amounts beside it.
2. `names` finds the names of lines wherever they stand, from the aliases in `resources/`, and
   `entries` pairs each with its amounts. Every row gives at least one entry.
3. `table` picks the entries that are the paytable. `margins` accounts for all the rest: each is
   understood, or quoted in a warning, or is a question if it may hold a pay.
4. `columns` finds the bet of each column, and `wilds` the deck.

`read` runs these steps. The player's `Answers` replace a guess at any of them.
"""
