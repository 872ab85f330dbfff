"""The kind of every hold of every deal, for grouping deals by the choice that they pose."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.rules.cards import HOLDS
from trainer.rules.paytable import Paytable
from trainer.solver.deals import deals_of
from trainer.strategy.kind_names import KindNamer, kind_namer


@dataclass(frozen=True, slots=True, eq=False)
class HoldKinds:
    """`names[numbers[deal, hold]]` is `name_hold(...).kind`, for the deals of `deals_of`."""

    names: tuple[str, ...]
    numbers: NDArray[np.uint16]


def hold_kinds(game: Paytable) -> HoldKinds:
    return _hold_kinds(kind_namer(game))


@large_cache(keep=2)
def _hold_kinds(namer: KindNamer) -> HoldKinds:
    deals = deals_of(namer.game.deck, namer.game.special_royals)
    rows = deals.shapes()
    # Holds of one shape have one name, so naming one hold of each names them all.
    example = np.zeros(int(rows.max()) + 1, dtype=np.int32)
    example[rows.ravel()] = np.arange(rows.size, dtype=np.int32)
    numbers, holds = np.divmod(example, len(HOLDS))
    names: dict[str, int] = {}
    by_row = [
        names.setdefault(namer.kind(tuple(cards), hold), len(names))
        for cards, hold in zip(deals.cards[numbers].tolist(), holds.tolist(), strict=True)
    ]
    return HoldKinds(tuple(names), np.array(by_row, dtype=np.uint16)[rows])
