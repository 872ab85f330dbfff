"""All the charts of one game as one list of lines to learn, and the lessons that teach them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.errors import InputError
from trainer.practice.drills.chart import ChartHands
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.states import restated
from trainer.practice.drills.topic import HANDS_PER_SUBJECT, Source, Topic, new_run
from trainer.practice.lessons.mastery import (
    HANDS_TO_LEARN,
    LineMastery,
    attempts_by_line,
    is_from_lesson,
    mastery_of,
)
from trainer.practice.lessons.terms import rank_terms
from trainer.practice.level.answers import Answer
from trainer.practice.questions import Question, QuestionList, RunPlan, ShownLine
from trainer.rules.cards import hand_label, held_cards
from trainer.rules.spot import Spot
from trainer.solver.game import occurrences
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.glossary import glossary

#: The lines in a lesson. Those that only hold a win, or nothing, are checked more at a time.
_LESSON_LINES, _CHECKED_LINES = 3, 5
#: Until this many lines are learned, a new line's first hint names the very cards.
_CARDS_NAMED_UNTIL = 6


@dataclass(frozen=True, slots=True)
class SyllabusLine:
    #: Which of the game's charts it is in.
    chart: int
    key: str
    shown: ShownLine
    mastery: LineMastery
    #: What knowing it is worth, as a share of the bet. See `ChartHands.saving`.
    saving: float

    @property
    def index(self) -> int:
        return self.shown.number - 1

    @property
    def text(self) -> str:
        """With its section, which tells it from a line that reads alike."""
        return ": ".join(filter(None, (self.shown.section, self.shown.text)))


class Syllabus:
    def __init__(self, charts: ChartSet, spot: Spot, answers: Sequence[Answer] = ()) -> None:
        """`answers` are the player's in this game, oldest first."""
        self._spot, self._hands = spot, list[ChartHands]()
        bands = bands_of(spot, charts.starts)
        for place, (band, chart) in enumerate(zip(bands, charts.charts, strict=False)):
            known = charts.marks[place].known if charts.marks else None
            # A cached band may be of an equal game with another id.
            self._hands.append(
                ChartHands(chart, band.spot._replace(game=spot.game), known, band.title)
            )
        self._charts = charts._replace(charts=tuple(each.played.chart for each in self._hands))
        attempts = attempts_by_line(self._charts, [each.spot for each in self._hands], answers)
        self.has_had_lesson = any(map(is_from_lesson, answers))
        #: In the order of the charts.
        self.lines: list[SyllabusLine] = []
        for place, (band, hands) in enumerate(zip(bands, self._hands, strict=False)):
            changed = self._charts.changed_lines(place)
            for index, line in enumerate(hands.played.lines):
                is_change = index in changed and len(hands.changed_deals(index)) > 0
                if not (is_change or len(hands.deals_of(index))):
                    mastery = LineMastery.UNUSED
                elif charts.marks and not is_change:
                    mastery = LineMastery.UNCHANGED
                else:
                    mastery = mastery_of(attempts.get(line.key, ()))
                saving = band.weight * hands.saving(index)
                self.lines.append(
                    SyllabusLine(place, line.key, hands.shown(index), mastery, saving)
                )

    @property
    def learned(self) -> int:
        return len({line.key for line in self.lines if line.mastery is LineMastery.LEARNED})

    @property
    def to_learn(self) -> list[SyllabusLine]:
        """What saves most comes first. A line that is in several charts is here once."""
        waiting = [line for line in self._by_saving() if line.mastery.needs_lesson]
        firsts = {line.key: line for line in reversed(waiting)}
        return [line for line in waiting if firsts[line.key] is line]

    @property
    def next_lines(self) -> list[SyllabusLine]:
        """The next lesson's. Once all are learned, it goes over those that save most."""
        lines = self.to_learn or self._by_saving()
        most = _LESSON_LINES if any(line.saving for line in lines) else _CHECKED_LINES
        return [line for line in lines if line.chart == lines[0].chart][:most]

    def lesson(self, rng: random.Random) -> RunPlan:
        """Hands with hints that fade, and then hands with none. None needs a line not yet met."""
        if not (lines := sorted(self.next_lines, key=lambda line: line.index)):
            raise InputError("No line of this chart is ever the best play.")
        hands, dealer = self._hands[lines[0].chart], Dealer(self._spot.game, rng)
        met = [
            line.index
            for line in self.lines
            if line.chart == lines[0].chart and (line in lines or not line.mastery.needs_lesson)
        ]
        cards_named, line_named = list[Question](), list[Question]()
        for line in lines:
            if line.saving and line.mastery.needs_lesson:
                deals = hands.changed_deals(line.index)
                first, second = hands.dealt(
                    deals if len(deals) else hands.deals_of(line.index), 2, dealer, line.index
                )
                if self.learned < _CARDS_NAMED_UNTIL:
                    held = hand_label(held_cards(first.deal, hands.played.chart.hold(first.deal)))
                    hint = f"Line {first.line} fits: hold {held or 'nothing'}."
                    cards_named.append(replace(first, hint=hint))
                hint = f"Line {second.line} fits. Which cards are they?"
                line_named.append(replace(second, hint=hint))
        unaided = self._unaided(lines, HANDS_TO_LEARN * len(lines), met, dealer, rng)
        rng.shuffle(line_named)
        questions = self._in_their_states([*cards_named, *line_named, *unaided], hands, rng)
        # A line that has moved down is shown with those that now beat it.
        hinted = (question.line - 1 for question in questions if question.hint and question.line)
        shown = {*(line.index for line in lines), *hinted}
        return RunPlan(
            f"Lesson: {_numbers(lines, hands.title)}",
            QuestionList(questions),
            len(questions),
            taught=[hands.shown(index) for index in sorted(shown)],
            terms=_terms(lines, hands),
            names_hands=not (self.has_had_lesson or self._charts.marks),
        )

    def drill(self, first: SyllabusLine, length: int, rng: random.Random) -> RunPlan:
        """On this line and as many of those below it as fit, with no hints."""
        if first.mastery is LineMastery.UNUSED:
            raise InputError("This line is never the best play, so no hand can teach it.")
        usable = [line for line in self._by_saving() if line.chart == first.chart]
        below = sorted((line for line in usable if line.index > first.index), key=lambda n: n.index)
        if first.mastery.needs_lesson:
            below = [line for line in below if line.mastery.needs_lesson]
        lines = [first, *below][: max(1, length // HANDS_PER_SUBJECT)]
        hands, dealer = self._hands[first.chart], Dealer(self._spot.game, rng)
        unaided = self._unaided(lines, length, [line.index for line in usable], dealer, rng)
        questions = self._in_their_states(unaided, hands, rng)
        title = f"Chart drill: {_numbers(lines, hands.title)}"
        return RunPlan(title, QuestionList(questions), len(questions))

    def _by_saving(self) -> list[SyllabusLine]:
        usable = [line for line in self.lines if line.mastery is not LineMastery.UNUSED]
        return sorted(usable, key=lambda line: -line.saving)

    def _unaided(
        self,
        lines: Sequence[SyllabusLine],
        length: int,
        met: Sequence[int],
        dealer: Dealer,
        rng: random.Random,
    ) -> list[Question]:
        """`length` hands, shared out among the lines and shuffled."""
        run, questions = new_run(rng), list[Question]()
        for place, line in enumerate(lines):
            count = len(range(place, length, len(lines)))
            topic = Topic(Source.CHART, line.key, run).text
            dealt = self._hands[line.chart].questions(line.index, count, met, dealer, rng)
            questions += [replace(question, topic=topic) for question in dealt]
        rng.shuffle(questions)
        return questions

    def _in_their_states(
        self, questions: list[Question], hands: ChartHands, rng: random.Random
    ) -> list[Question]:
        """Spread over the states that share the chart, as often as those come up."""
        place = self._charts.place(hands.spot)
        states = {
            state._replace(game=self._spot.game): deals
            for state, deals in occurrences(self._spot).items()
            if self._charts.place(state) == place and deals
        }
        return [restated(each, states, rng) for each in questions] if len(states) > 1 else questions


def _numbers(lines: Sequence[SyllabusLine], chart_title: str) -> str:
    """Such as "lines 8, 12 and 14", "lines 3 to 9" or "level 2, line 5"."""
    *others, last = (str(line.shown.number) for line in lines)
    words = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
    if len(lines) > _CHECKED_LINES:
        words = f"lines {others[0]} to {last}"
    return f"{chart_title.lower()}, {words}" if chart_title else words


def _terms(lines: Sequence[SyllabusLine], hands: ChartHands) -> list[tuple[str, str]]:
    """The words that these lines use, each with its meaning."""
    chart = hands.played.chart
    rules = tuple(chart.lines[line.index] for line in lines)
    _how_to_read, *terms = glossary(replace(chart, lines=rules))
    several = f"This game has several charts. {hands.spot.feature.stage_help}"
    changes = [
        (f"What is new in line {n.shown.number}", hands.change_words(n.index)) for n in lines
    ]
    firsts = [(term, words) for term, words in (*changes, (hands.title, several)) if term and words]
    return [*firsts, *rank_terms(rules), *terms]
