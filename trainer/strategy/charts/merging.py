"""Merging deals that set a chart the same problem, so that the search has few to read.

An *entry* is an atom in one deal. It is *ruled out* if it trails the best hold by so much that a
good chart would never play it. Deals whose other entries are the same are merged. The merged deal
has every ruled-out entry that any of them has, so a chart that plays none of those in the merged
deals plays none in the real ones, and loses exactly as much in both.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.solver.jit import Flags, Ints

#: The facts of an entry that is ruled out. It meets every clause, so no clause can excuse it.
RULED_OUT = -1
#: An entry's hash has this many bits, which leaves room for four million deals above it.
_HASH_BITS = 41


class Entries(NamedTuple):
    """In the order of their deals, which count from 0."""

    deals: NDArray[np.int32]
    atoms: NDArray[np.int16]
    #: A bit for each clause that the discards meet.
    facts: Ints
    losses: Ints
    #: How many real deals have it.
    weights: NDArray[np.int32]

    def at(self, places: Ints) -> "Entries":
        return Entries._make(field[places] for field in self)


def merged(entries: Entries) -> Entries:
    hashes = _hashes(entries)
    allowed = np.flatnonzero(entries.facts != RULED_OUT)
    # A deal may have an entry twice, as A-A has "one ace". A pattern takes the first.
    order, firsts = _sorted(entries.deals[allowed], hashes[allowed])
    allowed = allowed[order[firsts]]
    sums = np.add.reduceat(hashes[allowed], starts_of(np.bincount(entries.deals[allowed]))[:-1])
    _, samples, by_sum = np.unique(sums, return_index=True, return_inverse=True)
    # Merged deals keep the deck's order, in which neighbors are alike.
    groups = np.argsort(np.argsort(samples)).astype(np.int32)[by_sum]

    kept = np.concatenate([allowed, np.flatnonzero(entries.facts == RULED_OUT)])
    owners = groups[entries.deals[kept]]
    order, firsts = _sorted(owners, hashes[kept])
    kept = kept[order]
    return entries.at(kept[firsts])._replace(
        deals=owners[order[firsts]],
        losses=np.add.reduceat(entries.losses[kept], firsts),
        weights=np.add.reduceat(entries.weights[kept], firsts, dtype=np.int32),
    )


def facts_that_matter(entries: Entries, is_best: Flags) -> Ints:
    """The entries' facts, made alike among deals in which the discards never decide the play.

    Those are deals with the same atoms, if one atom is best in them all. A clause then takes that
    atom only if every one of the deals meets it, and takes another atom if any deal does.
    """
    atom_hashes = _mix(entries.atoms.astype(np.uint64))
    starts = starts_of(np.bincount(entries.deals))[:-1]
    groups = np.unique(np.add.reduceat(atom_hashes, starts), return_inverse=True)[1][entries.deals]
    order = np.argsort(keys := groups << 16 | entries.atoms)
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    facts, always_best = entries.facts[order], np.logical_and.reduceat(is_best[order], firsts)
    shared = np.where(
        always_best, np.bitwise_and.reduceat(facts, firsts), np.bitwise_or.reduceat(facts, firsts)
    )
    alike = np.empty_like(facts)
    alike[order] = np.repeat(shared, np.diff(firsts, append=len(order)))
    is_settled = np.bincount(groups[order[firsts]], always_best) > 0
    return np.where(is_settled[groups], alike, entries.facts)


def joined(first: Entries, second: Entries) -> Entries:
    second = second._replace(deals=second.deals + first.deals[-1] + 1)
    return merged(Entries._make(np.append(first[n], second[n]) for n in range(len(first))))


def full_losses(entries: Entries) -> Ints:
    """A ruled-out entry is charged as if all the merged deals had it, or it could hide theirs."""
    allowed = entries.facts != RULED_OUT
    totals = np.zeros(entries.deals[-1] + 1)
    totals[entries.deals[allowed]] = entries.weights[allowed]
    scaled = entries.losses * (totals[entries.deals] / entries.weights)
    return np.where(allowed, entries.losses, scaled.astype(np.int64))


def starts_of(sizes: Ints) -> NDArray[np.int32]:
    """Where each run starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int32)


def _sorted(deals: NDArray[np.int32], hashes: NDArray[np.uint64]) -> tuple[Ints, Ints]:
    """The order by deal and hash, and where in that order each distinct pair starts."""
    keys = deals.astype(np.int64) << _HASH_BITS
    keys |= (hashes >> np.uint64(64 - _HASH_BITS)).view(np.int64)
    order = np.argsort(keys, kind="stable")
    return order, np.flatnonzero(np.diff(keys[order], prepend=-1))


def _hashes(entries: Entries) -> NDArray[np.uint64]:
    return _mix(_mix(entries.facts.view(np.uint64)) + entries.atoms.astype(np.uint64))


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A 64-bit hash of each value."""
    for _ in range(2):
        values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
    return values ^ values >> np.uint64(29)
