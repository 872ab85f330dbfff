"""The exact solver.

What a set of up to four cards can become depends only on its *shape*: its ranks, its wild
cards, and whether its natural cards share a suit. A deck has about 3,500 such shapes and 7,500
more of five cards (`shapes`). Folding the pays down from five cards to none gives, for each
shape, the total paid over all the final hands that contain it (`folding`). A hold's own draws
then follow by inclusion-exclusion over the discards: 32 look-ups and five passes of 16
subtractions (`hand`). A whole game repeats that for each class of deal (`deals`, `game`).

Everything is in integers, so values and ties are exact. Scaled to the least common multiple of
the draw counts, a hold's value fits in 64 bits at the largest pay allowed; a game's total does
not, and is summed in two halves.
"""
