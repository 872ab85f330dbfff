"""The exam: what a player's strategy costs, from a few deals chosen by their answers.

A weighted sample of deals stands for the game (`pool`). A player is perfect play plus a few
*habits*, out of some thousands that say "on these deals, hold that, this often" (`habits`).
A right answer counts against every habit that would have shown; a wrong one must be explained
by a habit that makes it (`belief`). The next deal is the one whose answer says most about the
loss (`exam`).
"""
