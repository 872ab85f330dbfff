"""Finds the hands that teach each line of one chart."""

import random
from collections.abc import Collection
from functools import cached_property
from itertools import chain, cycle, islice, zip_longest

import numpy as np

from trainer.memory import large_cache
from trainer.practice.drills.deal_losses import deal_losses
from trainer.practice.drills.dealer import Dealer
from trainer.practice.questions import Question, ShownLine
from trainer.rules.classify import Category
from trainer.rules.lines import Group
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.solver.jit import Flags, Ints
from trainer.strategy.charts.examples import tidy_example
from trainer.strategy.charts.matching import NO_MATCH, matches_of
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.rules import Chart
from trainer.strategy.hold_kind import Height, HoldForm, HoldKind
from trainer.strategy.kinds import hold_kinds

#: The share of a line's hands that look like it, but in which another line is the play.
LOOK_ALIKE_SHARE = 0.4
#: A line is set against this many of its rivals above, and as many below.
_NEAREST = 3
#: A change's look-alikes are sought within one card of this many of the deals that it changes.
_SEEDS = 150

_played = large_cache(keep=6)(play_chart)


class ChartHands:
    """Lines are numbered from 0, and a *deal* is a number into `deals_of`.

    It deals only hands that the chart plays perfectly, so the chart and the verdict never disagree.
    """

    def __init__(
        self, chart: Chart, spot: Spot, known: Chart | None = None, title: str = ""
    ) -> None:
        """`known` is what the player played before. `title` tells a game's charts apart."""
        self.spot, self.title, self.played = spot, title, _played(chart, spot)
        self._known = _played(known, spot) if known else None
        self._values = values = deal_values(spot)
        self._worth = values.of(self.played.hold_by_deal)
        self._is_perfect: Flags = self._worth == values.of(best_holds(spot))

    def shown(self, line: int) -> ShownLine:
        played = self.played.lines[line]
        section = ", ".join(filter(None, (self.title, played.section)))
        examples = tuple((text, *example) for text, example in played.phrases if example)
        if self._known and len(
            own := np.intersect1d(self.changed_deals(line), self.deals_of(line))
        ):
            # A change is shown with the commonest of the deals that it plays in a new way.
            deals = self._values.deals
            deal = own[deals.weights[own].argmax()]
            cards, hold = tuple(deals.cards[deal].tolist()), int(self.played.hold_by_deal[deal])
            examples = ((played.text, *tidy_example(cards, hold, self.played.chart)),)
        return ShownLine(line + 1, section, played.text, examples)

    @property
    def perfect_deals(self) -> Ints:
        return np.flatnonzero(self._is_perfect)

    def deals_of(self, line: int) -> Ints:
        return np.flatnonzero((self.played.line_by_deal == line) & self._is_perfect)

    def changed_deals(self, line: int | None = None) -> Ints:
        """The deals, of one line or of all, in which the chart gains. See `saving`."""
        deals = self.perfect_deals
        if line is not None:
            deals = deals[self._concerns(line)[deals]]
        changed: Ints = deals[self._worth_before[deals] < self._worth[deals]]
        return changed

    def saving(self, line: int) -> float:
        """What the line gains in each deal, as a share of the bet.

        That is over the known chart or, with none, over holding just the cards that already pay.
        """
        deals = np.flatnonzero(self._concerns(line))
        gains = self._worth[deals] - self._worth_before[deals]
        return max(0.0, float(self._values.mean(gains, deals)))

    def questions(
        self, line: int, count: int, met: Collection[int], dealer: Dealer, rng: random.Random
    ) -> list[Question]:
        """The line's own hands and then its look-alikes, which need only the lines `met`."""
        if self._known and len(changed := self.changed_deals(line)):
            own, others = [changed], [self.look_alikes(changed, rng)]
        else:
            own, others = self._own_pools(line), self._rival_pools(line, met)
        look_alikes = round(count * LOOK_ALIKE_SHARE) if others else 0
        pools = [*islice(cycle(own), count - look_alikes), *islice(cycle(others), look_alikes)]
        return [question for pool in pools for question in self.dealt(pool, 1, dealer, line)]

    def dealt(self, deals: Ints, count: int, dealer: Dealer, taught: int) -> list[Question]:
        """Hands from these deals, each with what it shows about the line `taught`."""
        lines = self.played.line_by_deal
        return [
            Question(self.spot, hand, lesson=self._lesson(deal, taught), line=int(lines[deal]) + 1)
            for deal, hand in dealer.exactly(deals, count)
        ]

    def look_alikes(self, changed: Ints, rng: random.Random) -> Ints:
        """Deals one card away from changed ones, in which the old play still holds."""
        assert self._known
        lines_before = self._known.line_by_deal
        seeds = changed[rng.sample(range(len(changed)), min(len(changed), _SEEDS))]
        near = deal_losses(self.spot).one_card_from(seeds)
        is_same = self._known.hold_by_deal[near] == self.played.hold_by_deal[near]
        near = near[is_same & self._is_perfect[near]]
        by_old_line: Ints = near[np.isin(lines_before[near], lines_before[seeds])]
        return by_old_line if len(by_old_line) else near

    def change_words(self, line: int) -> str:
        """How a line that was added or moved changes the play; empty if it does not."""
        if not (self._known and len(deals := self.changed_deals(line))):
            return ""
        key, words = self.played.lines[line].key, []
        for chart, place in ((self._known, "before"), (self.played, "after")):
            rivals = (chart.lines[n] for n in np.unique(chart.line_by_deal[deals]).tolist())
            if texts := [f"“{rival.text}”" for rival in rivals if rival.key != key]:
                words.append(f"It now comes {place} {', '.join(texts)}.")
        return " ".join(words)

    def _concerns(self, line: int) -> Flags:
        """The deals that the line plays and, in case it has moved down, those that it used to."""
        concerns: Flags = self.played.line_by_deal == line
        if self._known:
            is_same = np.array(
                [old.key == self.played.lines[line].key for old in self._known.lines]
            )
            concerns |= is_same[self._known.line_by_deal]
        return concerns

    @cached_property
    def _worth_before(self) -> Ints:
        if self._known:
            return self._values.of(self._known.hold_by_deal)
        game = self.spot.game
        kinds = hold_kinds(game)
        is_obvious = np.array([_is_obvious(kind, game) for kind in kinds.names])[kinds.numbers]
        worth: Ints = self._values.table().max(axis=1, where=is_obvious, initial=0)
        return worth

    def _own_pools(self, line: int) -> list[Ints]:
        """Each of the line's phrases in turn: against its nearest rivals, and then as it comes."""
        chart, rule, own = self.played.chart, self.played.lines[line].rule, self.deals_of(line)
        contested = list(self._beaten(line).values())
        by_pattern = []
        for pattern in rule.patterns:
            deals, holds, _ = matches_of(pattern, rule.wilds, chart)
            plays = np.zeros(len(self._is_perfect), dtype=np.bool_)
            plays[deals[holds == self.played.hold_by_deal[deals]]] = True
            close = [pool for among in contested if len(pool := among[plays[among]])]
            by_pattern.append([*close[: _NEAREST - 1], own[plays[own]]])
        turns = chain.from_iterable(zip_longest(*by_pattern, fillvalue=own[:0]))
        return [pool for pool in turns if len(pool)] or [own]

    def _rival_pools(self, line: int, met: Collection[int]) -> list[Ints]:
        """Deals in which a line above beats this one; or else the deals of lines that it beats."""
        above = (self._contested(self.deals_of(n), line) for n in reversed(range(line)) if n in met)
        below = (self.deals_of(lower) for lower in self._beaten(line) if lower in met)
        pools = [deals for deals in above if len(deals)] or [deals for deals in below if len(deals)]
        return pools[:_NEAREST]

    def _beaten(self, line: int) -> dict[int, Ints]:
        """For each lower line, the deals that this one takes from it."""
        own, lines = self.deals_of(line), self.played.lines
        return {
            lower: deals
            for lower in range(line + 1, len(lines))
            if not lines[lower].rule.is_last_resort and len(deals := self._contested(own, lower))
        }

    def _contested(self, deals: Ints, line: int) -> Ints:
        """Those of the deals in which this line matches too, and would hold something else."""
        holds = self.played.holds_by_line[line, deals]
        found: Ints = deals[(holds != NO_MATCH) & (holds != self.played.hold_by_deal[deals])]
        return found

    def _lesson(self, deal: int, taught: int) -> str:
        line, lines = int(self.played.line_by_deal[deal]), self.played.lines
        words = ". ".join(filter(None, (lines[line].section, lines[line].text)))
        lesson = f"Line {line + 1}: {words}."
        if line < taught and self.played.holds_by_line[taught, deal] != NO_MATCH:
            lesson += f" It comes before line {taught + 1}: {lines[taught].text}."
        return lesson


def _is_obvious(kind: HoldKind, game: Paytable) -> bool:
    """Whether someone who knows only what pays would hold it: a win, wild cards, or nothing."""
    if kind.kickers:
        return False
    if kind.form is HoldForm.OF_A_KIND:
        return kind.size > 2 or kind.height is Height.HIGH
    if kind.form is HoldForm.TWO_PAIR:
        return any(line.kind in (Category.TWO_PAIR, Group.PAIR_OR_BETTER) for line in game.lines)
    return kind.form in (HoldForm.NOTHING, HoldForm.WILDS_ALONE, HoldForm.MADE)
