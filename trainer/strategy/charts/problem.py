"""A game in the search's terms, and the search's rules back in a chart's.

Deals with the same atoms (see `phrasebook`) are merged into one, which
leaves about a tenth of them. The figures that a player sees never come from here.
"""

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
#: Discards are ignored where a hold trails by more than this share of the best hold's value.
_CLOSE = 0.09
#: An entry's hash has this many bits, which leaves room for four million deals above it.
_MARK_BITS = 41
_ALL_FACTS = (1 << k.FACTS) - 1


class _Entries(NamedTuple):
    """An entry is an atom in one deal. They are in the order of their deals, which count from 0."""

    deals: NDArray[np.int32]
    atoms: NDArray[np.int16]
    facts: Ints
    losses: Ints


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

    def _entries(self, span: range, penalties: bool, avoid_gross_mistakes: bool) -> _Entries:
        index, first = self.index, span.start * len(HOLDS)
        atoms = self._book.atom_by_held[index.held_by_cell[first : span.stop * len(HOLDS)]]
        cells = np.flatnonzero(atoms >= 0)
        deals = (first + cells) >> 5
        best = self.best_values[deals]
        behind = (best - self._values.table(span).ravel()[cells]).astype(np.float64)
        scale = WHOLE / self._typical / index.deals.total
        losses = np.ceil(behind * scale * index.deals.weights[deals]).astype(np.int64)
        if avoid_gross_mistakes:
            losses *= 1 + np.minimum(behind / self._typical * 5, 5).astype(np.int8)
        facts = np.zeros(len(cells), np.int64)
        if penalties:
            facts = self._facts(first + cells, behind <= _CLOSE * best)
        return _Entries(_index(cells >> 5), atoms[cells], facts, losses)

    def _facts(self, cells: Ints, close: NDArray[np.bool_]) -> Ints:
        """What each cell's discards meet. A clear decision is given the facts that hurt most."""
        deals = cells >> 5
        contested = np.bincount(deals[close], minlength=len(self.index.wilds)) > 1
        facts = np.where(close, 0, _ALL_FACTS)
        singles = np.array([len(held.ranks) == 1 for held in self.index.helds])
        is_single = singles[self.index.held_by_cell[cells]]
        for single in (False, True):
            exact = np.flatnonzero(close & contested[deals] & (is_single == single))
            sight, clauses = self.index.sight(cells[exact]), clauses_of(single)
            found = np.zeros(len(exact), np.int64)
            for bit in range(0, len(clauses), 2):
                found |= (2 - clauses[bit][0].holds(sight)) << bit
            facts[exact] = found
        return facts

    def problem(self, penalties: bool, avoid_gross_mistakes: bool) -> k.Problem:
        """With `penalties`, deals are told apart by their discards, and clauses are allowed.

        With `avoid_gross_mistakes`, a costly mistake counts several times over. A short chart could
        otherwise save a line by breaking a straight flush, which is rare but absurd to read.
        """
        parts = (
            _merged(self._entries(span, penalties, avoid_gross_mistakes))
            for span in self.index.deals.spans
        )
        owners, atoms, facts, losses = reduce(_joined, parts)
        deal_starts = _starts(np.bincount(owners))
        floors = np.minimum.reduceat(losses, deal_starts[:-1])
        at_floor = np.flatnonzero(losses == floors[owners])
        by_atom = np.argsort(atoms, kind="stable")
        return record(
            PROBLEM,
            deal_count=len(floors),
            sections=self.sections,
            atom_starts=_starts(np.bincount(atoms, minlength=self._book.atom_count)),
            deals=owners[by_atom],
            losses=losses[by_atom],
            facts=facts[by_atom],
            places=(np.arange(len(atoms)) - deal_starts[owners] + 1)[by_atom].astype(np.uint8),
            deal_starts=deal_starts,
            deal_losses=losses,
            floors=floors,
            best_atoms=_index(atoms[at_floor[np.unique(owners[at_floor], True)[1]]]),
            family_facts=np.array([clauses_for(f.family) * penalties for f in self._book.families]),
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
            "part_starts": _starts(np.array([len(atoms) for atoms in book.part_atoms])),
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


def _merged(entries: _Entries) -> _Entries:
    """Deals with the same atoms and facts become one, with their losses added up."""
    deals, atoms, facts, _ = entries
    marks = _mix(_mix(facts.view(np.uint64)) + atoms.astype(np.uint64))
    keys = deals.astype(np.int64) << _MARK_BITS | (marks >> np.uint64(64 - _MARK_BITS)).view(
        np.int64
    )
    order = np.argsort(keys, kind="stable")
    keys.sort()
    order = order[np.append(True, keys[1:] != keys[:-1])]
    deals, marks = deals[order], marks[order]
    del keys
    starts = _starts(np.bincount(deals))
    _, samples, merged = np.unique(np.add.reduceat(marks, starts[:-1]), True, True)
    del marks
    # Merged deals keep the deck's order, in which neighbours are alike.
    renumber = np.argsort(np.argsort(samples))
    sizes = np.diff(starts)[np.sort(samples)]
    merged_starts = _starts(sizes)
    targets = (merged_starts[renumber[merged]] - starts[:-1])[deals]
    targets += np.arange(len(deals), dtype=np.int32)
    del deals
    losses, sources = (np.zeros(merged_starts[-1], kind) for kind in (np.int64, np.int32))
    np.add.at(losses, targets, entries.losses[order])
    sources[targets] = order
    owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return _Entries(owners, atoms[sources], facts[sources], losses)


def _joined(first: _Entries, second: _Entries) -> _Entries:
    second = second._replace(deals=second.deals + first.deals[-1] + 1)
    return _merged(_Entries._make(np.append(first[n], second[n]) for n in range(len(first))))


def _index(values: Sequence[int] | NDArray[np.integer]) -> NDArray[np.int32]:
    return np.array(values, np.int32)


def _starts(sizes: Ints) -> NDArray[np.int32]:
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int32)


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A 64-bit hash of each value."""
    for _ in range(2):
        values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return values ^ values >> np.uint64(29)
