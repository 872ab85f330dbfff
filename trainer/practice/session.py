"""All that a player would lose if the window vanished. A whole evening can be played here."""

import random
import uuid
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, TypeAlias

from trainer.figures import MICROS_PER_UNIT
from trainer.practice import grading
from trainer.practice.carrying import Carrying
from trainer.practice.clock import Clock
from trainer.practice.drill_run import DrillRun
from trainer.practice.drills.drill import Drill
from trainer.practice.questions import Question
from trainer.practice.record import HandOrigin, HandRecord, Mode, Stake
from trainer.practice.table import Phase, Round, Table
from trainer.rules.cards import Hand
from trainer.rules.features.base import State
from trainer.rules.spot import Spot

STARTING_CREDITS_MICROS = 200 * MICROS_PER_UNIT
TOP_UP_WAGERS = 80

#: Has a round solved, now or later, and replies once: with None if it could not be.
#: It returns whether the reply has to wait for the whole game to be solved.
Grader: TypeAlias = Callable[[Round, Callable[[grading.SolvedDeal | None], None]], bool]


class Store(Protocol):
    """What a session asks of the history."""

    credits_micros: int | None
    carried: Mapping[str, State]

    def save(
        self, record: HandRecord | None, credits_micros: int, carried: Mapping[str, State]
    ) -> None:
        """All of it, or none."""


class Options(NamedTuple):
    """What the player has chosen to play."""

    stake: Stake
    mode: Mode = Mode.COACH
    test_hands: int = 50
    thresholds: grading.Thresholds = grading.Thresholds()


def grade_at_once(round_: Round, reply: Callable[[grading.SolvedDeal], None]) -> bool:
    reply((grading.solve(round_.deal, round_.stake.spot), None))
    return False


class Session:
    """Holds and draws go straight to `table`, or in a drill to `drill_table`."""

    def __init__(
        self,
        store: Store,
        rng: random.Random,
        clock: Clock,
        options: Options,
        grader: Grader = grade_at_once,
        on_save: Callable[[], object] = lambda: None,
    ) -> None:
        self.rng, self.options, self._grader, self._on_save = rng, options, grader, on_save
        self.table = Table(rng, clock, self.save, lambda: self.uid)
        self.table.thresholds = options.thresholds
        self.drill_table = Table(rng, clock, self.save, lambda: self.uid, hints=False)
        self.drill: DrillRun | None = None
        self._clock = clock
        self._watchers: list[Callable[[], object]] = []
        self.begin(store)

    def begin(self, store: Store, open_test: str = "") -> None:
        """Start from what is stored. `open_test` is the first hand of a test with no report yet."""
        self.uid, self._store, self.open_test = uuid.uuid4().hex, store, open_test
        stored = store.credits_micros
        self.credits_micros = STARTING_CREDITS_MICROS if stored is None else stored
        self._carrying = Carrying(store.carried)
        self.table.recent.clear()
        self.leave()

    def watch(self, changed: Callable[[], object]) -> None:
        """Have this called after every change but an action taken at a table."""
        self._watchers.append(changed)

    def follow(self, options: Options) -> None:
        """Another stake ends the deal. Another game, or a move to or from Test, ends a test too."""
        before, self.options = self.options, options
        self.table.thresholds = options.thresholds
        across = (before.mode is Mode.TEST) != (options.mode is Mode.TEST)
        self._test_ended |= across or options.stake.game != before.stake.game
        if across or options.stake != before.stake:
            self.table.clear()
        elif options.mode != before.mode:
            self.table.set_mode(options.mode)
        self._changed()

    def renew(self) -> None:
        """Start a new session. A hand left on a table could be saved into the old one again."""
        if self.drill:
            self.drill.end()
        self.table.clear()
        self.table.recent.clear()
        self.uid = uuid.uuid4().hex
        self.end_test()
        self._on_save()

    def leave(self) -> None:
        """Walk away from both tables. A test stays open, to be reported from the history."""
        self.test: list[Round] = []
        self.table.clear()
        self.stop_drill()

    # Credits

    @property
    def meter_micros(self) -> int:
        """The credits to show. A hand is saved at the first choice, but paid at the draw."""
        round_ = self.table.open_round
        if round_ is None or not round_.kind.is_wagered:
            return self.credits_micros
        unpaid = round_.record.payout_micros if round_.record else round_.stake.cost_micros
        return self.credits_micros - unpaid

    def top_up(self) -> int:
        """Add play money, and say how much. It is no hand's payout, so it is never winnings."""
        amount = TOP_UP_WAGERS * self.options.stake.wager_micros
        self.credits_micros += amount
        self._keep()
        self._changed()
        return amount

    def save(self, record: HandRecord, previous: HandRecord | None) -> None:
        self.credits_micros += record.result_micros - (previous.result_micros if previous else 0)
        if record.kind.is_wagered and (previous is None or previous.played != record.played):
            self._carrying.settle(record)
        self._keep(record)
        self._on_save()

    def _keep(self, record: HandRecord | None = None) -> None:
        self._store.save(record, self.credits_micros, self._carrying.states)

    # Deals

    @property
    def stake(self) -> Stake:
        """What the next deal is played for, with what is carried into it, but not yet its luck."""
        return self._carrying.waiting(self.options.stake)

    def set_state(self, state: State) -> None:
        """Find the machine showing this, in place of what it carried."""
        self.table.clear()
        self._carrying.fix(self.options.stake, state)
        self._keep()
        self._changed()

    def deal(
        self,
        cards: Hand | None = None,
        kind: HandOrigin = HandOrigin.ENTERED,
        spot: Spot | None = None,
    ) -> Round | None:
        """Deal at random, or deal `cards` as a hand of that kind. None if the credits are short.

        A hand that is not wagered is played in `spot`, if given, and uses up nothing carried.
        """
        self.table.leave()
        stake, mode = self.stake, self.options.mode
        if cards is None and self.credits_micros < stake.cost_micros:
            return None
        if cards is None or kind.is_wagered:
            before, stake = self._carrying.states, self._carrying.dealt(stake, self.rng)
            if self._carrying.states != before:
                self._keep()
        elif spot:
            stake = Stake.at(spot, stake.denomination_cents, stake.hands)
        round_ = self.table.deal(stake, mode, cards, kind)
        if mode is Mode.TEST:
            self.test.append(round_)
            round_.topic = self.open_test = self.test[0].uid
        return self._ask(self.table, round_)

    def saw_answer(self, cards: Hand) -> None:
        """The player was shown these cards solved."""
        self.table.saw_answer(cards)
        self.drill_table.saw_answer(cards)
        self._changed()

    def _ask(self, table: Table, round_: Round) -> Round:
        def reply(solved: grading.SolvedDeal | None) -> None:
            if solved:
                table.answer(round_, *solved)
            else:
                table.answer_failed(round_)
            self._changed()

        round_.awaits_game = self._grader(round_, reply)
        self._changed()
        return round_

    def _changed(self) -> None:
        self.test[:] = [round_ for round_ in self.test if round_.phase is not Phase.VOID]
        self._test_ended: bool = bool(self.test) and self._test_ended
        for changed in self._watchers:
            changed()

    # Tests

    @property
    def is_testing(self) -> bool:
        """While a test is on, nothing may give an answer away."""
        return bool(self.test)

    @property
    def test_played(self) -> int:
        return sum(round_.phase is Phase.DRAWN for round_ in self.test)

    @property
    def test_is_over(self) -> bool:
        """Whether it has no more hands to deal."""
        return self._test_ended or self.test_played >= self.options.test_hands

    @property
    def report_is_due(self) -> bool:
        return self._test_ended and not any(round_.awaits_solver for round_ in self.test)

    def end_test(self) -> None:
        """The report is due as soon as the hands played so far are graded."""
        self._test_ended = True
        self.table.clear()
        self._changed()

    def close_test(self) -> None:
        """The test has had its report."""
        self.test, self.open_test = [], ""
        self._changed()

    # Drills

    def start_drill(self, drill: Drill, clock_s: int = 0) -> DrillRun:
        def deal(question: Question) -> Round:
            kind = HandOrigin.ENTERED if question.hint else drill.kind
            return self.pose(table, question, Mode.PRACTICE, kind)

        table = self.drill_table
        self.stop_drill()
        self.drill = DrillRun(drill, table, deal, clock_s)
        return self.drill

    def spare_table(self) -> Table:
        """One whose hands go in no history, where they could give an exam's answers away."""
        return Table(self.rng, self._clock, lambda *_records: None, lambda: self.uid, hints=False)

    def pose(
        self, table: Table, question: Question, mode: Mode, kind: HandOrigin = HandOrigin.DRILLED
    ) -> Round:
        stake = Stake.at(question.spot, self.options.stake.denomination_cents)
        return self._ask(table, table.deal(stake, mode, question.deal, kind, question.topic))

    def stop_drill(self) -> None:
        self.drill = None
        self.drill_table.clear()
        self.drill_table.recent.clear()
        self._changed()
