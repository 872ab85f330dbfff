"""Ranks and lists in a player's words."""

from collections.abc import Sequence

from trainer.rules.cards import (
    RANK_LABELS,
    Rank,
    ranks_in,
)
from trainer.strategy.hold_kind import an
from trainer.strategy.holds import rank_plural, rank_word


def runs_of(mask: int) -> list[list[Rank]]:
    runs: list[list[Rank]] = []
    for rank in ranks_in(mask):
        if runs and runs[-1][-1] == rank - 1:
            runs[-1].append(rank)
        else:
            runs.append([rank])
    return runs


def ranks_text(mask: int, *, plural: bool = False) -> str:
    """`J to A`, `2, 3 or 4`, `2 to 5 or A`."""
    items: list[str] = []
    for run in runs_of(mask):
        labels = [rank_plural(r) if plural else RANK_LABELS[r] for r in run]
        items += [f"{labels[0]} to {labels[-1]}"] if len(run) > 3 else labels
    return one_of(items)


def one_of(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} or {items[-1]}" if len(items) > 1 else items[0]


def a_rank(rank: Rank) -> str:
    return an(rank_word(rank))
