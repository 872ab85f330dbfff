"""The chart search's data. It knows nothing of cards.

An *atom* is a kind of hold, an *entry* is an atom in one deal, a *part* is a set of atoms that
has a name, and a *rule* is a row of integers: one part or a list of them, and up to two facts
about the discards.
"""

from typing import Any

import numpy as np

from trainer.errors import InputError
from trainer.solver.chart_kernels import FACTS, FAMILIES_PER_ATOM, LINE_WIDTH, RULE_WIDTH

MAX_RULES = 340
_DEALS, _ENTRIES, _ATOMS, _PARTS, _FAMILIES = 320_000, 8_000_000, 32_768, 200_000, 512

# Records, not tuples of arrays: a record is passed as one pointer, which halves the time to
# compile. Their arrays have room for nearly any game, and pages that are not used take no memory.
PROBLEM = np.dtype(
    [
        ("deal_count", "i8"),
        ("sections", "i8"),
        # The entries, atom by atom: the deal, the loss, the facts, the place in the deal from 1.
        ("atom_starts", "u4", _ATOMS),
        ("deals", "u4", _ENTRIES),
        ("losses", "i8", _ENTRIES),
        ("facts", "i8", _ENTRIES),
        ("places", "u2", _ENTRIES),
        # The losses again, deal by deal; each deal's least loss, and the atom that has it.
        ("deal_starts", "u4", _DEALS),
        ("deal_losses", "i8", _ENTRIES),
        ("floors", "i8", _DEALS),
        ("best_atoms", "i8", _DEALS),
        # The atoms of each part, highest ranks first, and the part's wordiness.
        ("part_starts", "i8", _PARTS),
        ("part_atoms", "u2", 20_000_000),
        ("part_words", "i8", _PARTS),
        # A family's parts: one with all its atoms, the named sets, then the items for lists.
        ("family_starts", "i8", _FAMILIES),
        ("family_items", "i8", _FAMILIES),
        ("family_sections", "i8", _FAMILIES),
        ("family_facts", "i8", _FAMILIES),
        ("family_words", "i8", _FAMILIES),
        ("fact_words", "i8", (_FAMILIES, FACTS)),
        # Each atom's families, repeated to fill the row.
        ("atom_families", "i8", (_ATOMS, FAMILIES_PER_ATOM)),
    ],
    align=True,
)
SEARCH = np.dtype(
    [
        # The first rows are the sections' last resorts, which never move.
        ("rules", "i8", (MAX_RULES, RULE_WIDTH)),
        # What a point of wordiness costs; a line; a line over the limit; and a deal on which two
        # rules of a line compete. A step that is worse by up to `slack` may be taken.
        *((name, "i8") for name in ("word", "new_line", "extra_line", "clash", "slack")),
        # A rule that matches this many deals is ruined half as often as the smallest.
        ("small", "i8"),
        *((name, "i8") for name in ("rows", "max_lines", "max_listed", "random")),
        *((name, "i8") for name in ("loss", "lines", "clashes", "words")),
        *((name, "i8") for name in ("work", "logged", "step", "walk", "old_count")),
        ("plan", "i8", (20, 2)),
        ("ruined", "i8", 8),
        ("sizes", "i8", MAX_RULES),
        # `plays[rule * deal_count + deal]`: the place of the entry that the rule takes, or 0.
        ("plays", "u2", MAX_RULES * _DEALS),
        # For each line, how many rules it has, and then their rows.
        ("members", "i8", (MAX_RULES, LINE_WIDTH + 1)),
        # For each deal: the rule that plays it and at what cost, now and before this step.
        *((name, "u2", _DEALS) for name in ("owners", "old_owners")),
        *((name, "i8", _DEALS) for name in ("costs", "old_costs", "odds", "seen")),
        *((name, "u4", _DEALS) for name in ("log", "logged_in", "walked_in", "picked")),
        ("old_lines", "i8", MAX_RULES),
        ("gains", "i8", _ATOMS),
        ("sums", "i8", (2, MAX_RULES)),
    ],
    align=True,
)


def record(kind: np.dtype[np.void], **fields: Any) -> Any:
    """A PROBLEM or a SEARCH whose fields start with these values."""
    made = np.zeros(1, kind).view(np.recarray)[0]
    for name, value in fields.items():
        if np.ndim(value):
            if len(value) > len(made[name]):
                raise InputError("This game has too many kinds of royal for a chart of this level.")
            made[name][: len(value)] = value
        else:
            made[name] = value
    return made
