"""All that a player would lose if the window vanished. A whole evening can be played here."""

import random
import uuid
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeAlias

from trainer.errors import InputError
from trainer.figures import MICROS_PER_UNIT
from trainer.practice import grading
from trainer.practice.carrying import Carrying
from trainer.practice.clock import Clock
from trainer.practice.questions import Feedback, Question, RandomDeals, RunPlan
from trainer.practice.record import HandOrigin, HandRecord, Mode, Stake
from trainer.practice.round import Round
from trainer.practice.run import Run
from trainer.practice.table import Table
from trainer.rules.cards import Hand
from trainer.rules.features.base import State
from trainer.rules.spot import Spot

STARTING_CREDITS_MICROS = 200 * MICROS_PER_UNIT
TOP_UP_WAGERS = 80

#: Solves the round, now or later, then calls `reply` once, with None if solving failed.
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

    def hand(self, uid: str) -> HandRecord | None: ...


class Options(NamedTuple):
    """What the player has chosen to play."""

    stake: Stake
    mode: Mode = Mode.COACH
    test_hands: int = 50
    thresholds: grading.Thresholds = grading.Thresholds()
    #: The machine's `machine_key`. It may be empty for an unsaved machine with no meters.
    machine: str = ""


class NotEnoughCredits(InputError):
    """The player must top up before the next deal."""


def grade_at_once(round_: Round, reply: Callable[[grading.SolvedDeal], None]) -> bool:
    reply(grading.SolvedDeal(grading.solve(round_.deal, round_.stake.spot)))
    return False


class Session:
    """Holds and draws go straight to a table.

    `table` is Play's, where a test is played too. Every other run is played on `run_table`.
    """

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
        self.run_table = Table(rng, clock, self.save, lambda: self.uid, hints=False)
        #: The latest run. It stays here when it is over.
        self.run: Run | None = None
        self._clock = clock
        self._watchers: list[Callable[[], object]] = []
        self.begin(store)

    def begin(self, store: Store, open_test: str = "") -> None:
        """Start from what is stored. `open_test` is the first hand of a test with no report yet."""
        self.uid, self._store, self.open_test = uuid.uuid4().hex, store, open_test
        stored = store.credits_micros
        self.credits_micros = STARTING_CREDITS_MICROS if stored is None else stored
        self._carrying = Carrying(store.carried)
        self.leave()
        self.table.forget()
        self._finish_undrawn()

    def _finish_undrawn(self) -> None:
        """After a crash at Coach's stop, the hand is paid with the luck that its draw had."""
        for uid, state in self._carrying.undrawn.items():
            if record := self._store.hand(uid):
                stake = replace(record.stake, state=state)
                payout, _ = stake.settle(record.deal, record.played, record.upcoming)
                self.save(replace(record, stake=stake, payout_coins=payout), record)

    def watch(self, changed: Callable[[], object]) -> None:
        """Have this called after every change but an action taken at a table."""
        self._watchers.append(changed)

    def follow(self, options: Options) -> None:
        """Another stake ends the deal. Another machine, or leaving Test, ends a test too."""
        before = self.options
        crosses_test = (before.mode is Mode.TEST) != (options.mode is Mode.TEST)
        has_moved = (options.machine, options.stake.game) != (before.machine, before.stake.game)
        if self.run and self.run.is_test and (crosses_test or has_moved):
            self.run.end()
        if crosses_test or has_moved or options.stake != before.stake:
            self.table.clear()  # First, so that an open hand is settled on its own machine.
        elif options.mode != before.mode:
            self.table.set_mode(options.mode)
        self.options, self.table.thresholds = options, options.thresholds
        self._changed()

    def renew(self) -> None:
        """Start a new session. The tables are cleared, or a hand could be saved in the old one."""
        self.table.forget()
        self.run_table.forget()
        self.uid = uuid.uuid4().hex
        self.end_run()
        self._on_save()

    def leave(self) -> None:
        """Walk away from both tables. A test stays open, to be reported from the history."""
        if self.run:
            self.run.end()
        self.run = None
        self.table.clear()
        self._changed()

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
            self._carrying.settle(self.options.machine, record)
        round_ = self.table.open_round
        if round_ and round_.uid == record.uid and round_.stake.state != record.stake.state:
            self._carrying.hide(record.uid, round_.stake.state)
        else:
            self._carrying.reveal(record.uid)
        self._keep(record)
        self._on_save()

    def _keep(self, record: HandRecord | None = None) -> None:
        self._store.save(record, self.credits_micros, self._carrying.states)

    # Deals

    @property
    def stake(self) -> Stake:
        """What the next deal is played for, with what is carried into it, but not yet its luck."""
        return self._carrying.waiting(self.options.machine, self.options.stake)

    @property
    def takes_bets(self) -> bool:
        """Not during a hand, nor on the way up levels that are already paid for."""
        return not self.table.open_round and self.stake.cost_micros > 0

    def set_state(self, state: State) -> None:
        """Make the machine show this, in place of what it carried."""
        self.table.clear()
        self._carrying.fix(self.options.machine, self.options.stake, state)
        self._keep()
        self._changed()

    def deal(
        self,
        cards: Hand | None = None,
        kind: HandOrigin = HandOrigin.ENTERED,
        spot: Spot | None = None,
    ) -> Round:
        """Deal at random, or deal `cards` as a hand of that kind. Raises NotEnoughCredits.

        A hand that is not wagered is played in `spot`, if given, and uses up nothing carried.
        """
        self.table.leave()
        stake = self.stake
        if cards is None or kind.is_wagered:
            stake = self._wager()
        elif spot:
            stake = Stake.at(spot, stake.denomination_cents, stake.hands)
        round_ = self._grade(self.table, self.table.deal(stake, self.options.mode, cards, kind))
        self._changed()
        return round_

    def _wager(self) -> Stake:
        """The next deal's stake, with its luck."""
        stake, before = self.stake, self._carrying.states
        if self.credits_micros < stake.cost_micros:
            raise NotEnoughCredits("Not enough credits for this bet.")
        stake = self._carrying.dealt(self.options.machine, stake, self.rng)
        if self._carrying.states != before:
            self._keep()
        return stake

    def _grade(self, table: Table, round_: Round) -> Round:
        def reply(solved: grading.SolvedDeal | None) -> None:
            if solved:
                table.answer(round_, *solved)
            else:
                table.answer_failed(round_)
            self._changed()

        round_.awaits_game = self._grader(round_, reply)
        return round_

    def _changed(self) -> None:
        for changed in self._watchers:
            changed()

    # Runs

    @property
    def hides_answers(self) -> bool:
        """The one rule on looking things up: while this is true, nothing may show a right hold.

        It is true during a test or the exam. In any other run the player may look a hand up,
        and `saw_answer` then keeps that hand from counting.
        """
        return bool(self.run and self.run.hides_answers)

    def saw_answer(self, cards: Hand) -> None:
        """The player was shown these cards solved."""
        self.table.saw_answer(cards)
        self.run_table.saw_answer(cards)
        self._changed()

    def start_run(self, plan: RunPlan, clock_s: int = 0) -> Run:
        """It ends any other run. `clock_s` is the seconds allowed for each hand of a drill."""
        if self.run:
            self.run.end()
        table = self.table if plan.origin.is_wagered else self.run_table
        table.clear()
        self.run_table.recent.clear()
        self.run = run = Run(plan, table, lambda question: self._pose(run, question), clock_s)
        self._changed()
        return run

    def start_test(self) -> Run:
        """Ordinary deals on the player's machine, with nothing given away until the end."""
        deals = RandomDeals(self.options.stake.spot, self.rng)
        length = self.options.test_hands
        return self.start_run(
            RunPlan("Test", deals, length, Feedback.AT_THE_END, HandOrigin.RANDOM)
        )

    def deal_next(self) -> None:
        """Deal the run's next hand, or end it after the last. Raises as `Run.deal` does."""
        try:
            if self.run:
                self.run.deal()
        finally:
            self._changed()

    def end_run(self) -> None:
        """Stop the run early. For the exam, that is a pause."""
        if self.run:
            self.run.end()
        self._changed()

    def close_test(self) -> None:
        """The test has had its report."""
        self.open_test = ""
        self._changed()

    def _pose(self, run: Run, question: Question) -> Round:
        plan = run.plan
        origin = HandOrigin.ENTERED if question.hint else question.origin or plan.origin
        if run.is_test:
            stake = self._wager()
        else:
            assert not origin.is_wagered, "only a test is played for credits"
            stake = Stake.at(question.spot, self.options.stake.denomination_cents)
        mode = Mode.TEST if plan.feedback is Feedback.AT_THE_END else Mode.PRACTICE
        round_ = run.table.deal(stake, mode, question.deal, origin, question.topic)
        round_.against_chart = plan.against_chart
        if run.is_test:
            round_.topic = self.open_test = (run.rounds or [round_])[0].uid
        return self._grade(run.table, round_)

    # The tour of the machine

    def spare_table(self) -> Table:
        """For showing how the buttons work. Its hands ask nothing, so they go in no history."""
        return Table(self.rng, self._clock, lambda *_records: None, lambda: self.uid, hints=False)

    def pose(self, table: Table, question: Question, mode: Mode) -> Round:
        """Deal at a spare table."""
        stake = Stake.at(question.spot, self.options.stake.denomination_cents)
        round_ = self._grade(table, table.deal(stake, mode, question.deal, HandOrigin.DRILLED))
        self._changed()
        return round_
