"""The player's level: what they will give up from now on, to their chart, habits and slips.

A weighted sample of deals stands for the game (`deals`). Some ten thousand *tendencies*, each "in
these deals, hold that", are priced on it (`tendencies`). The player's answers (`evidence`) count
against every tendency that could have shown and did not. Their misses are grouped by the tendency
that best explains them (`causes`), and each cause is priced (`pricing`) as it stands now
(`changes`). Adding the tendencies that may not yet have shown gives the level and its range
(`belief`). Causes that repeat are named as habits (`habits`).

docs/method.md says how well this does on scripted players.
"""
