"""Learn a chart: line by line, each against the lines that it competes with."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import chain, cycle, islice, zip_longest

import numpy as np

from trainer.errors import InputError
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.drill import HANDS_PER_SUBJECT, Drill, Source, Topic, new_run
from trainer.practice.drills.survey import survey_of
from trainer.practice.questions import Question, ShownLine
from trainer.practice.schedule import RunResult
from trainer.rules.cards import Hand, hand_label, held_cards
from trainer.solver.jit import Ints
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import NO_MATCH, PlayedChart, PlayedLine, matches_of

#: The share of a line's hands in which it is not the play.
_RIVAL_SHARE = 0.4
#: A line is set against this many of its rivals above, and as many below.
_NEAREST = 3
#: A lesson's lines, and the hands with no hint for each.
_LESSON_LINES, _LESSON_HANDS = 3, 4
#: Until this many lines are learned, a new line's first hint names the very cards.
_TOLD_UNTIL = 6


class LineMastery(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    LEARNED = "learned"
    #: The line is never the perfect play, so no hand can teach it.
    UNUSED = "never the best play"


class Course:
    """A chart's lines are numbered from 0. It deals only hands that the chart plays perfectly, so
    the chart's answer and the verdict never disagree."""

    def __init__(
        self, played: PlayedChart, sittings: Mapping[str, Sequence[RunResult]], title: str = ""
    ) -> None:
        """`title` tells the chart from the game's others."""
        self.played, self._title = played, title
        losses = survey_of(played.spot).losses
        self._sound = losses[np.arange(len(losses)), played.hold_by_deal] == 0
        counts = np.bincount(played.line_by_deal[self._sound], minlength=len(played.lines))
        self.progress = [
            _progress(sittings.get(line.key, ())) if count else LineMastery.UNUSED
            for line, count in zip(played.lines, counts, strict=True)
        ]

    def drill(self, first: int, length: int, rng: random.Random) -> Drill:
        """A drill on the line `first`, and on as many of the unlearned ones after it as fit."""
        if self.progress[first] is LineMastery.UNUSED:
            raise InputError("This line is never the best play, so no hand can teach it.")
        following = self._to_learn(first + 1)
        if self.progress[first] is LineMastery.LEARNED:
            following = [n for n, now in enumerate(self.progress) if now is not LineMastery.UNUSED]
        lines = [first, *(line for line in following if line > first)]
        lines = lines[: max(1, length // HANDS_PER_SUBJECT)]
        spot, run = self.played.spot, new_run(rng)
        dealer = Dealer(spot.game, rng)
        questions: list[Question] = []
        for place, line in enumerate(lines):
            topic = Topic(Source.CHART, self.played.lines[line].key, run).text
            hands = list(
                self._hands(line, len(range(place, length, len(lines))), dealer, len(self.progress))
            )
            questions += [
                self._question(deal, hand, line, topic)
                for deal, hand in rng.sample(hands, len(hands))
            ]
        return Drill(f"Learn a chart: {self._span(lines)}", questions)

    def lesson(self, learned: int, rng: random.Random) -> Drill:
        """The next few lines, for one who has `learned` this many, and knows no later ones."""
        usable = [line for line, now in enumerate(self.progress) if now is not LineMastery.UNUSED]
        lines = (self._to_learn(0) or usable)[:_LESSON_LINES]
        run, dealer = new_run(rng), Dealer(self.played.spot.game, rng)
        told, named, unaided = (list[Question]() for _ in range(3))
        for line in lines:
            topic = Topic(Source.CHART, self.played.lines[line].key, run).text
            hands = self._hands(line, _LESSON_HANDS, dealer, lines[-1])
            unaided += [self._question(deal, hand, line, topic) for deal, hand in hands]
            is_new = self.progress[line] is LineMastery.NEW
            first, second = (
                self._question(*dealt, line, topic)
                for dealt in dealer.exactly(self._deals_of(line), 2)
            )
            if is_new and learned < _TOLD_UNTIL:
                held = hand_label(held_cards(first.deal, self.played.chart.hold(first.deal)))
                told.append(replace(first, hint=f"Line {line + 1} fits: hold {held or 'nothing'}."))
            if is_new or learned < _TOLD_UNTIL:
                named.append(replace(second, hint=f"Line {line + 1} fits. Which cards are they?"))
        questions = [*told, *rng.sample(named, len(named)), *rng.sample(unaided, len(unaided))]
        rules = tuple(self.played.lines[line].rule for line in lines)
        _how_to_read, *terms = glossary(replace(self.played.chart, lines=rules))
        if self._title:
            words = f"This game has several charts. {self.played.spot.feature.stage_help}"
            terms.insert(0, (self._title, words))
        taught = [self.shown(line) for line in lines]
        title = f"Your chart: {self._span(lines)}"
        note = "The lines that you have learned still come first." if lines[0] > usable[0] else ""
        return Drill(title, questions, note=note, taught=taught, terms=terms)

    def shown(self, line: int) -> ShownLine:
        played = self.played.lines[line]
        section = ", ".join(filter(None, (self._title, played.section)))
        examples = tuple((text, *example) for text, example in played.phrases if example)
        return ShownLine(line + 1, section, played.text, examples)

    def _span(self, lines: list[int]) -> str:
        *others, last = (str(line + 1) for line in lines)
        words = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
        if len(lines) > 2 and (len(lines) > _LESSON_LINES or lines[-1] - lines[0] < len(lines)):
            words = f"lines {others[0]} to {last}"
        return f"{self._title.lower()}, {words}" if self._title else words

    def _question(self, deal: int, hand: Hand, taught: int, topic: str) -> Question:
        line = int(self.played.line_by_deal[deal]) + 1
        return Question(self.played.spot, hand, topic, self._lesson(deal, taught), line=line)

    def _to_learn(self, start: int) -> list[int]:
        waiting = (LineMastery.NEW, LineMastery.LEARNING)
        return [line for line in range(start, len(self.progress)) if self.progress[line] in waiting]

    def _hands(
        self, line: int, count: int, dealer: Dealer, last: int
    ) -> Iterator[tuple[int, Hand]]:
        """No line below `last` is the play in any of them."""
        played = self.played
        own = self._deals_of(line)
        # Lines that match the same deal with another hold: those it beats, and those that beat it.
        beaten = {
            lower: deals
            for lower in range(line + 1, len(played.lines))
            if not played.lines[lower].rule.is_last_resort
            and len(deals := self._contested(own, lower))
        }
        winners = [
            deals
            for higher in reversed(range(line))
            if len(deals := self._contested(self._deals_of(higher), line))
        ]
        # With no line above to lose to, it is mixed with hands in which its rivals are the play.
        rivals = winners or [
            deals for lower in beaten if lower <= last and len(deals := self._deals_of(lower))
        ]
        against = round(count * _RIVAL_SHARE) if rivals else 0
        for pools, hands in (
            (self._own_pools(line, own, list(beaten.values())), count - against),
            (rivals[:_NEAREST], against),
        ):
            for pool in islice(cycle(pools), hands):
                yield from dealer.exactly(pool, 1)

    def _own_pools(self, line: int, own: Ints, contested: list[Ints]) -> list[Ints]:
        """Each of the line's patterns in turn: against its nearest rivals, and then as it comes."""
        chart, rule = self.played.chart, self.played.lines[line].rule
        by_pattern = []
        for pattern in rule.patterns:
            deals, holds, _ = matches_of(pattern, rule.wilds, chart)
            played = np.zeros(len(self._sound), dtype=np.bool_)
            played[deals[holds == self.played.hold_by_deal[deals]]] = True
            close = [pool for among in contested if len(pool := among[played[among]])]
            by_pattern.append([*close[: _NEAREST - 1], own[played[own]]])
        turns = chain.from_iterable(zip_longest(*by_pattern, fillvalue=own[:0]))
        return [pool for pool in turns if len(pool)] or [own]

    def _deals_of(self, line: int) -> Ints:
        return np.flatnonzero((self.played.line_by_deal == line) & self._sound)

    def _contested(self, deals: Ints, line: int) -> Ints:
        """Those of the deals in which this line matches too, and would hold something else."""
        holds = self.played.holds_by_line[line, deals]
        found: Ints = deals[(holds != NO_MATCH) & (holds != self.played.hold_by_deal[deals])]
        return found

    def _lesson(self, deal: int, taught: int) -> str:
        line = int(self.played.line_by_deal[deal])
        lesson = f"Line {line + 1}. {line_words(self.played.lines[line])}"
        if line < taught and self.played.holds_by_line[taught, deal] != NO_MATCH:
            lesson += f"\n\nIt comes before line {taught + 1}. {self.played.lines[taught].text}"
        return lesson


def line_words(line: PlayedLine) -> str:
    return f"{line.section}: {line.text}" if line.section else line.text


def is_learned(sittings: Sequence[RunResult]) -> bool:
    """Whether the last sitting that was long enough to judge was passed."""
    judged = [sitting for sitting in sittings if sitting.rating]
    return bool(judged) and judged[-1].is_passed


def _progress(sittings: Sequence[RunResult]) -> LineMastery:
    if is_learned(sittings):
        return LineMastery.LEARNED
    return LineMastery.LEARNING if sittings else LineMastery.NEW
