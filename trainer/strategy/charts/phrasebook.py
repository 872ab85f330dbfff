"""The phrases worth using in one game, numbered so that a search can work on arrays.

Holds that no phrase tells apart are one *atom*. A *part* is a phrase by its number: a named set
of atoms, such as "pair of Js to As", or an item for a list, such as "Q-J".
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trainer.rules.cards import HOLDS, Rank
from trainer.rules.paytable import Paytable
from trainer.solver.jit import Bytes, Flags, Ints
from trainer.strategy.charts.forms import QUICK, Form, Kept, forms_of, main_ranks
from trainer.strategy.charts.holds_index import Family, family_of, holds_index
from trainer.strategy.charts.rules import Limit, Pattern, Trait
from trainer.strategy.charts.vocabulary import Phrase, family_words, phrases
from trainer.strategy.holds import has_quick_quads


class FamilyParts(NamedTuple):
    """A family's parts are numbered in a row: one with all its atoms, the named sets, the items."""

    family: Family
    whole: int
    named: range
    items: range
    atoms: Ints
    #: `[part - whole, place in atoms]`: whether the part has that atom.
    members: Flags


class Phrasebook:
    def __init__(self, game: Paytable, high: Rank | None, best_holds: Iterable[Bytes]) -> None:
        """The phrases are those that name some of `best_holds`, each a hold for every deal."""
        self.index = index = holds_index(game.deck, game.special_royals)
        self.sections = int(index.wilds.max()) + 1
        useful = np.zeros(len(index.helds) + 1, np.bool_)
        for best in best_holds:
            useful[index.helds_of(np.arange(len(best), dtype=np.int32) * len(HOLDS) + best)] = True
        found = self._phrases(game, high, useful)
        tables = {family: np.array([each.members for each in found[family]]) for family in found}
        #: -1 for a hold that no phrase names.
        self.atom_by_held = self._number_atoms(tables)
        self.atom_count = int(self.atom_by_held.max()) + 1

        #: The first are the sections' last resorts.
        self.families: list[FamilyParts] = []
        self.parts: list[Phrase] = []
        self.part_atoms: list[Ints] = []
        self.families_of_atom: list[list[int]] = [[] for _ in range(self.atom_count)]
        for family, table in tables.items():
            self._add_family(family, found[family], table)

    def atom_cells(self, span: range) -> tuple[Ints, Ints]:
        """In order, the span's cells that some phrase names, and their atoms."""
        cells, names = self.index.named_cells(span, (self.atom_by_held + 1).astype(np.uint16))
        return cells, names - 1

    def pattern(self, family: int, parts: Sequence[int]) -> Pattern:
        """A named set, or a list of items, under the shortest name that it has."""
        family, parts = self._shortest_name(family, list(parts))
        wilds, form, size, kept, royal = self.families[family].family
        only = tuple(self.parts[part].item for part in parts if self.parts[part].item)
        pattern = Pattern(form, size, kept, self.parts[parts[0]].limits, only, royal=royal)
        if only and form in (Form.SINGLE, Form.KIND):
            return replace(pattern, only=(), limits=(Limit(Trait.WITHIN, sum(only)),))
        return self._with_best_form(pattern, wilds) if only else pattern

    def words(self, family: int, parts: Sequence[int]) -> int:
        listed = sum(self.parts[part].words for part in parts)
        return family_words(self.families[family].family) + listed

    def _phrases(
        self, game: Paytable, high: Rank | None, useful: Flags
    ) -> dict[Family, list[Phrase]]:
        index, found = self.index, {}
        resorts = [(wilds, Form.NOTHING, wilds, Kept.ALL, None) for wilds in range(self.sections)]
        for family in [*resorts, *(f for f in index.families if f not in resorts)]:
            numbers = index.families[family]
            helds = [index.helds[number] for number in numbers]
            good = useful[numbers] | (family in resorts)
            if family[1] in QUICK:
                needed = has_quick_quads(game) and bool(good.any())
            else:  # "4 to a flush" is not needed if all its good holds are also 4 to a royal.
                needed = any(forms_of(helds[at])[0] is family[1] for at in np.flatnonzero(good))
            if needed:
                found[family] = phrases(family, helds, good, game, high)
        return found

    def _number_atoms(self, tables: dict[Family, Flags]) -> np.ndarray:
        """From the highest ranks down, which is how a pattern chooses between two holds."""
        index, random = self.index, np.random.default_rng(0)
        # Each phrase adds a random number to its holds, so equal sums mean the same phrases.
        sums = np.zeros(len(index.helds) + 1, np.uint64)
        for family, table in tables.items():
            sums[index.families[family]] += (
                random.integers(1, 1 << 63, len(table), np.uint64) @ table
            )
        highest, numbers = Pattern(Form.NOTHING, 0), dict[int, int]()
        atom_by_held = np.full(len(sums), -1, np.int16)
        named = np.flatnonzero(sums).tolist()
        for held in sorted(named, key=lambda number: highest.preference(index.helds[number])):
            atom_by_held[held] = numbers.setdefault(int(sums[held]), len(numbers))
        return atom_by_held

    def _add_family(self, family: Family, found: list[Phrase], table: Flags) -> None:
        atoms, samples = np.unique(self.atom_by_held[self.index.families[family]], True)
        members = np.vstack([table.any(axis=0), table])[:, samples]
        atoms, members = atoms[members[0]].astype(np.int64), members[:, members[0]]
        for atom in atoms.tolist():
            self.families_of_atom[atom].append(len(self.families))
        whole = len(self.parts)
        self.parts += [found[0], *found]
        self.part_atoms += [atoms[row] for row in members]
        first_item = len(self.parts) - sum(bool(phrase.item) for phrase in found)
        named, items = range(whole + 1, first_item), range(first_item, len(self.parts))
        self.families.append(FamilyParts(family, whole, named, items, atoms, members))

    def _shortest_name(self, family: int, parts: list[int]) -> tuple[int, list[int]]:
        """The least wordy way to name the same holds, in any family that has them."""
        wanted = np.sort(np.concatenate([self.part_atoms[part] for part in parts]))
        names = [(family, parts)]
        for other in self.families_of_atom[wanted[0]]:
            found = self.families[other]
            inside = np.isin(found.atoms, wanted)
            if other >= self.sections and inside.sum() == len(wanted):
                same = (found.members[1 : 1 + len(found.named)] == inside).all(axis=1)
                names += [(other, [found.named[place]]) for place in np.flatnonzero(same)]
        return min(names, key=lambda name: (self.words(*name), name))

    def _with_best_form(self, pattern: Pattern, wilds: int) -> Pattern:
        """A list of suited royal cards is called a royal draw, not a flush draw."""
        numbers = self.index.families[family_of(pattern, wilds)]
        helds = [self.index.helds[number] for number in numbers]
        forms = [forms_of(held) for held in helds if main_ranks(held, pattern.form) in pattern.only]
        shared = next(form for form in forms[0] if all(form in others for others in forms))
        return pattern if pattern.form is Form.UNSUITED else replace(pattern, form=shared)
