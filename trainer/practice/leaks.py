"""Leaks: mistakes grouped by the two kinds of hold confused. Nothing here needs the solver."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log
from typing import NamedTuple

from trainer.practice.level.choice import Choice as Choice
from trainer.practice.level.result import Trend as Trend
from trainer.practice.record import HandRecord
from trainer.rules.cards import Hand, Hold
from trainer.rules.paytable import Paytable
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.kind_names import kind_namer

#: A miss rate is reckoned as if this many more chances had been played right, so that thin
#: evidence is never priced as a certainty.
UNSEEN_CHANCES = 2
#: With fewer misses than this, a leak is a slip, and is listed after every habit.
HABIT_MISSES = 2
#: A trend needs this many chances on each side, and a likelihood-ratio statistic this large.
#: It is far above the usual 3.84 because the best of many splits is taken.
TREND_CHANCES, TREND_STATISTIC = 5, 13.0
#: After a long clean run, a slip or two would pass that test, so worsening takes this many misses.
WORSENING_MISSES = 3


class Sighting(NamedTuple):
    """What one graded hand says about the player's leaks."""

    best: HoldKind
    #: The kinds of all the other holds: the hand was a chance to choose each of them.
    offered: frozenset[HoldKind]
    #: The kind that was chosen, if the choice was a mistake.
    missed: HoldKind | None


class Evidence(NamedTuple):
    misses: int
    chances: int

    @property
    def text(self) -> str:
        return f"missed {self.misses:,} of {self.chances:,}"

    @property
    def miss_rate(self) -> Fraction:
        return Fraction(self.misses, self.chances + UNSEEN_CHANCES)


class Price(NamedTuple):
    """A choice over all the deals of a game."""

    #: The deals that pose it, for each hand played.
    frequency: Fraction
    #: What missing it every time would cost, in bets for each hand played.
    always_bets: Fraction


@dataclass(frozen=True, slots=True)
class Leak:
    choice: Choice
    price: Price
    #: What the miss rate rests on: every chance, or those since the player's habit changed.
    evidence: Evidence
    #: The chances before that change, if there was one.
    earlier: Evidence | None
    trend: Trend
    #: The latest chances, oldest first: true for a miss.
    latest: tuple[bool, ...]

    @property
    def cost_bets(self) -> Fraction:
        """For each hand played."""
        return self.price.always_bets * self.evidence.miss_rate

    @property
    def is_habit(self) -> bool:
        return self.evidence.misses >= HABIT_MISSES

    @property
    def is_closed(self) -> bool:
        return self.evidence.misses == 0

    @property
    def rank(self) -> tuple[bool, bool, Fraction, tuple[str, str]]:
        """Sorts habits before slips and slips before closed leaks, each dearest first."""
        return not self.is_habit, self.is_closed, -self.cost_bets, self.choice.ids


def sight(game: Paytable, deal: Hand, best: Hold, mistake: Hold | None) -> Sighting:
    kinds = kind_namer(game).kinds(deal)
    missed = None if mistake is None else kinds[mistake]
    return Sighting(kinds.pop(best), frozenset(kinds), missed)


def sight_record(record: HandRecord) -> Sighting:
    verdict = record.verdict
    assert verdict is not None
    mistake = record.chosen if verdict.is_mistake else None
    return sight(record.stake.game, record.deal, verdict.best, mistake)


def count_evidence(sightings: Iterable[Sighting]) -> dict[Choice, Evidence]:
    """The evidence on every choice that came up, missed or not."""
    chances: Counter[tuple[HoldKind, HoldKind]] = Counter()
    misses: Counter[tuple[HoldKind | None, HoldKind]] = Counter()
    for (best, offered, missed), hands in Counter(sightings).items():
        misses[missed, best] += hands
        for kind in offered:
            chances[kind, best] += hands
    return {Choice(*pair): Evidence(misses[pair], count) for pair, count in chances.items()}


def find_leaks(
    totals: Mapping[Choice, Evidence],
    recent: Sequence[Sighting],
    prices: Mapping[Choice, Price],
) -> list[Leak]:
    """Every choice ever missed, in order of `rank`.

    `recent` is the latest of the hands that `totals` counts, oldest first.
    """
    by_best: dict[HoldKind, list[Sighting]] = {}
    for sighting in recent:
        by_best.setdefault(sighting.best, []).append(sighting)
    leaks = []
    for choice, total in totals.items():
        if total.misses and choice in prices:
            chosen, seen = choice.chosen, by_best.get(choice.best, ())
            latest = tuple([hand.missed == chosen for hand in seen if chosen in hand.offered])
            leaks.append(Leak(choice, prices[choice], *_split(total, latest), latest))
    return sorted(leaks, key=lambda leak: leak.rank)


def _split(total: Evidence, latest: Sequence[bool]) -> tuple[Evidence, Evidence | None, Trend]:
    """Find the moment when the miss rate most clearly changed, if it clearly did."""
    unchanged = _fit(*total)
    strongest, since = TREND_STATISTIC / 2, None
    misses = 0
    for chances, missed in enumerate(reversed(latest), start=1):
        misses += missed
        # The best split never lies inside a run of like answers, unless a limit puts it there.
        in_run = chances < len(latest) and latest[-chances - 1] == missed
        before = total.chances - chances
        if min(chances, before) < TREND_CHANCES or (in_run and before > TREND_CHANCES):
            continue
        if misses < WORSENING_MISSES and misses * total.chances > total.misses * chances:
            continue
        gain = _fit(misses, chances) + _fit(total.misses - misses, before) - unchanged
        if gain > strongest:
            strongest, since = gain, Evidence(misses, chances)
    if since is None:
        judged = total.chances >= 2 * TREND_CHANCES and total.misses >= HABIT_MISSES
        return total, None, Trend.STEADY if judged else Trend.UNKNOWN
    earlier = Evidence(total.misses - since.misses, total.chances - since.chances)
    better = since.misses * earlier.chances < earlier.misses * since.chances
    return since, earlier, Trend.IMPROVING if better else Trend.WORSENING


def _fit(misses: int, chances: int) -> float:
    """The log-likelihood of the evidence at its own miss rate."""
    if not 0 < misses < chances:
        return 0.0
    return misses * log(misses / chances) + (chances - misses) * log(1 - misses / chances)
