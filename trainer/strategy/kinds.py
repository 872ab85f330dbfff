"""The kind of every hold of every deal, for grouping deals by the choice that they pose."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trainer.memory import large_cache
from trainer.rules.cards import HOLDS
from trainer.rules.paytable import Paytable
from trainer.solver.deals import deals_of
from trainer.solver.jit import Ints
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.kind_names import KindNamer, kind_namer


@dataclass(frozen=True, slots=True, eq=False)
class HoldKinds:
    """`names[numbers[deal, hold]]` is `name_hold(...).kind`, for the deals of `deals_of`."""

    names: tuple[HoldKind, ...]
    numbers: NDArray[np.uint16]


def hold_kinds(game: Paytable) -> HoldKinds:
    return _hold_kinds(kind_namer(game))


def kinds_among(game: Paytable, cells: Ints) -> HoldKinds:
    """The kinds of a few cells, each `32 * deal + hold`, with `numbers` in the shape of `cells`."""
    return _named(kind_namer(game), cells)


@large_cache(keep=2)
def _hold_kinds(namer: KindNamer) -> HoldKinds:
    count = len(deals_of(namer.game.deck, namer.game.special_royals).weights)
    return _named(namer, np.arange(count * len(HOLDS), dtype=np.int32).reshape(count, -1))


def _named(namer: KindNamer, cells: NDArray[np.signedinteger]) -> HoldKinds:
    """Holds of one shape have one name, so naming one hold of each names them all."""
    deals = deals_of(namer.game.deck, namer.game.special_royals)
    rows = deals.shapes().ravel()[cells]
    example = np.full(np.iinfo(rows.dtype).max + 1, -1, dtype=np.int32)
    example[rows] = cells
    used = np.flatnonzero(example >= 0)
    numbers, holds = np.divmod(example[used], len(HOLDS))
    names: dict[HoldKind, int] = {}
    by_row = np.zeros(len(example), np.uint16)
    by_row[used] = [
        names.setdefault(namer.kind(tuple(cards), hold), len(names))
        for cards, hold in zip(deals.cards[numbers].tolist(), holds.tolist(), strict=True)
    ]
    return HoldKinds(tuple(names), by_row[rows])
