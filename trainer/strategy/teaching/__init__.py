"""A mistake in words: the rule that it broke, and the reason for that rule.

Both are built from the hand's exact figures and the fields of its kinds of hold, so they are true
of that hand on any paytable. Nothing here loads the solver.
"""
