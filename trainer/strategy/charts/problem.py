"""A game in the search's terms, and the search's rules back in a chart's.

Deals with the same atoms (see `phrasebook`) are merged into one, which
leaves about a tenth of them. The figures that a player sees never come from here.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.rules.cards import HOLDS
from trainer.rules.spot import Spot
from trainer.solver import chart_kernels as k
from trainer.solver.chart_records import PROBLEM, record
from trainer.solver.game import best_holds, deal_values
from trainer.solver.jit import Ints
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.merging import (
    RULED_OUT,
    Entries,
    facts_that_matter,
    full_losses,
    joined,
    merged,
    starts_of,
)
from trainer.strategy.charts.phrasebook import Phrasebook
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern
from trainer.strategy.charts.vocabulary import (
    clauses_for,
    clauses_of,
    family_words,
)
from trainer.strategy.holds import lowest_paying_pair

#: The game's whole return, in the search's units of loss.
WHOLE = 1 << 48
#: For its margin, a poor deal counts as worth this share of the mean deal.
_LEAST_VALUE = 0.6


class Detail(NamedTuple):
    """What the search is told about the deals."""

    #: Whether deals are told apart by their discards, so that lines may speak of those.
    penalties: bool = False
    #: A hold is ruled out if it trails by more than this share of the best hold's value.
    margin: float = math.inf
    #: Whether a costly mistake counts several times over. A short chart could otherwise save a
    #: line by breaking a straight flush, which is rare but absurd to read.
    avoid_gross_mistakes: bool = False


class EncodedGame:
    def __init__(self, spot: Spot) -> None:
        self.game, self.high = spot.game, lowest_paying_pair(spot.game)
        best = best_holds(spot)
        self._book = Phrasebook(spot.game, self.high, [best])
        self.index, self.sections = self._book.index, self._book.sections
        self._values = deal_values(spot)
        #: The value of each deal, in a unit of no importance.
        self.best_values = self._values.of(best)
        self._typical = max(float(self._values.mean(self.best_values) * self._values.unit), 1.0)

    def _entries(self, span: range, detail: Detail) -> Entries:
        index, first = self.index, span.start * len(HOLDS)
        cells, atoms = self._book.atom_cells(span)
        deals = cells >> 5
        best = self.best_values[deals]
        behind = (best - self._values.table(span).ravel()[cells - first]).astype(np.float64)
        scale = WHOLE / self._typical / index.deals.total
        weights = index.deals.weights[deals]
        losses = np.ceil(behind * scale * weights).astype(np.int64)
        if detail.avoid_gross_mistakes:
            losses *= 1 + np.minimum(behind / self._typical * 5, 5).astype(np.int8)
        # The best hold may be one that no phrase names, and a deal must keep some entry.
        starts = np.flatnonzero(np.diff(deals, prepend=-1))
        least = np.minimum.reduceat(behind, starts)[deals - span.start]
        allowed = behind <= least + detail.margin * np.maximum(best, _LEAST_VALUE * self._typical)
        facts = np.where(allowed, 0, RULED_OUT)
        entries = Entries(
            _index(deals - span.start),
            atoms.astype(np.int16),
            facts,
            losses,
            weights.astype(np.int32),
        )
        if detail.penalties:
            at = np.flatnonzero(allowed)
            facts[at] = self._facts(cells[at])
            # A wild rank leaves few distinct deals, and its charts often need every detail.
            if self.game.deck.wild is None:
                facts[at] = facts_that_matter(entries.at(at), behind[at] == least[at])
        return entries

    def _facts(self, cells: Ints) -> Ints:
        """For each cell, a bit for each clause that its discards meet."""
        singles = np.array([len(held.ranks) == 1 for held in self.index.helds])
        is_single, facts = singles[self.index.helds_of(cells)], np.zeros(len(cells), np.int64)
        for single in (False, True):
            some = np.flatnonzero(is_single == single)
            sight, clauses = self.index.sight(cells[some]), clauses_of(single)
            met = np.zeros((len(some), 64), np.bool_)
            for bit in range(0, len(clauses), 2):
                met[:, bit] = clauses[bit][0].holds(sight)
                met[:, bit + 1] = ~met[:, bit]  # Each clause is followed by its opposite.
            facts[some] = np.packbits(met, bitorder="little").view("<i8")
        return facts

    def problem(self, detail: Detail) -> k.Problem:
        parts = (merged(self._entries(span, detail)) for span in self.index.deals.spans)
        entries = reduce(joined, parts)
        owners, atoms, facts, losses = *entries[:3], full_losses(entries)
        deal_starts = starts_of(np.bincount(owners))
        floors = np.minimum.reduceat(losses, deal_starts[:-1])
        at_floor = np.flatnonzero(losses == floors[owners])
        by_atom = np.argsort(atoms, kind="stable")
        return record(
            PROBLEM,
            deal_count=len(floors),
            sections=self.sections,
            atom_starts=starts_of(np.bincount(atoms, minlength=self._book.atom_count)),
            deals=owners[by_atom],
            losses=losses[by_atom],
            facts=facts[by_atom],
            places=(np.arange(len(atoms)) - deal_starts[owners] + 1)[by_atom],
            deal_starts=deal_starts,
            deal_losses=losses,
            floors=floors,
            best_atoms=_index(atoms[at_floor[np.unique(owners[at_floor], True)[1]]]),
            family_facts=np.array(
                [clauses_for(f.family) * detail.penalties for f in self._book.families]
            ),
            **self._vocabulary(),
        )

    def last_resorts(self, rows: int) -> Ints:
        """The rules of the shortest chart, in a table with room for `rows`."""
        rules = np.zeros((rows, k.RULE_WIDTH), np.int64)
        rules[:, k.LINE] = -1
        for section in range(self.sections):
            part = self._book.families[section].named.start
            rules[section, [k.LINE, k.FAMILY, k.COUNT, k.PARTS]] = section, section, 1, part
        return rules

    def chart(self, rules: Ints) -> Chart:
        lines = []
        for line in range(rules[:, k.LINE].max() + 1):
            rows = rules[rules[:, k.LINE] == line].tolist()
            wilds = self._book.families[rows[0][k.FAMILY]].family[0]
            lines.append(ChartLine(wilds, tuple(map(self._pattern, rows))))
        return Chart(self.game.deck, self.high, tuple(lines), self.game.special_royals)

    def _pattern(self, rule: list[int]) -> Pattern:
        parts = rule[k.PARTS :][: rule[k.COUNT]]
        pattern = self._book.pattern(rule[k.FAMILY], parts)
        clauses = clauses_of(pattern.form is Form.SINGLE)
        return replace(
            pattern,
            clauses=tuple(c for bit, (c, _) in enumerate(clauses) if rule[k.NEED] >> bit & 1),
            either=bool(rule[k.EITHER]),
            lowest=bool(rule[k.LOWEST]),
        )

    def _vocabulary(self) -> dict[str, NDArray[np.integer]]:
        """The phrasebook, as the fields of a PROBLEM."""
        book, families = self._book, self._book.families
        rows = np.array([np.resize(found, k.FAMILIES_PER_ATOM) for found in book.families_of_atom])
        return {
            "part_starts": starts_of(np.array([len(atoms) for atoms in book.part_atoms])),
            "part_atoms": np.concatenate(book.part_atoms),
            "part_words": _index([phrase.words for phrase in book.parts]),
            "family_starts": _index([*(each.whole for each in families), len(book.parts)]),
            "family_items": _index([each.items.start for each in families]),
            "family_sections": _index([each.family[0] for each in families]),
            "family_words": _index([family_words(each.family) for each in families]),
            "fact_words": np.array(
                [[words for _, words in clauses_of(f.family[1] is Form.SINGLE)] for f in families]
            ),
            "atom_families": np.where(rows < self.sections, -1, rows),
        }


def _index(values: Sequence[int] | NDArray[np.integer]) -> NDArray[np.int32]:
    return np.array(values, np.int32)
