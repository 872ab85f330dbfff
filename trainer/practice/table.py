"""The deal and the draw. A whole game can be played here with no window."""

import random
import uuid
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from trainer.practice.clock import Clock, Stopwatch
from trainer.practice.drills.disguise import identity
from trainer.practice.grading import Thresholds, grade
from trainer.practice.record import HandOrigin, HandRecord, Mode, Stake, judged
from trainer.practice.round import Phase, Round
from trainer.rules.cards import HAND_SIZE, Hand, Hold
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.holds import name_hold

if TYPE_CHECKING:
    from trainer.solver.hand import Solution

#: A second press this soon after a deal, or after Coach stops, is taken for a double tap.
DOUBLE_TAP_S = 0.25
#: A longer wait before a deal is a pause, and no hand counts for longer than `LONGEST_HAND_S`.
LONGEST_GAP_S, LONGEST_HAND_S = 30, 120
_RECENT_ROUNDS = 20


class Table:
    """Deals rounds and takes a player's actions. Any action at the wrong moment is ignored.

    `save` is called with a round's new record and the one that it replaces. The solver is not
    called from here: whoever deals asks it, and passes its reply to `answer`, however late.
    """

    def __init__(
        self,
        rng: random.Random,
        clock: Clock,
        save: Callable[[HandRecord, HandRecord | None], None],
        session: Callable[[], str],
        *,
        hints: bool = True,
    ) -> None:
        self.thresholds, self.hints = Thresholds(), hints
        self.round: Round | None = None
        self._previous: Round | None = None
        #: The rounds last drawn, the latest first.
        self.recent: deque[Round] = deque(maxlen=_RECENT_ROUNDS)
        #: For the kind of hold chosen and the best kind, the rounds that confused them.
        self._mistakes: dict[tuple[HoldKind, ...], set[str]] = defaultdict(set)
        self.stopwatch = Stopwatch(clock)
        self._rng, self._clock, self._save, self._session = rng, clock, save, session
        self._guarded_until_s = 0.0
        self._drawn_s: float | None = None

    @property
    def open_round(self) -> Round | None:
        return self.round if self.round and self.round.is_open else None

    @property
    def markable(self) -> Round | None:
        """A double tap deals on, so the last hand can be marked until the next choice."""
        return next((each for each in (self.round, self._previous) if each and each.record), None)

    def deal(
        self,
        stake: Stake,
        mode: Mode,
        cards: Hand | None = None,
        kind: HandOrigin = HandOrigin.ENTERED,
        topic: str = "",
    ) -> Round:
        """Deal at random, or deal `cards` as a hand of that `kind`. An open round is left first."""
        self.leave()
        self._previous = self.round
        deck = range(stake.game.deck.size)
        if cards is None:
            cards, kind = tuple(self._rng.sample(deck, HAND_SIZE)), HandOrigin.RANDOM
        stake = replace(stake, state=stake.spot.after_deal(cards).state)
        rest = [card for card in deck if card not in cards]
        upcoming = tuple(tuple(self._rng.sample(rest, HAND_SIZE)) for _ in range(stake.hands))
        now_s = self.stopwatch.seconds()
        gap_s = 0.0 if self._drawn_s is None else now_s - self._drawn_s
        gap_s = gap_s if gap_s <= LONGEST_GAP_S else 0.0
        self.round = Round(
            uuid.uuid4().hex, stake, mode, kind, cards, upcoming, topic, now_s, gap_s
        )
        self._guard()
        return self.round

    def toggle(self, place: int) -> None:
        if self.round:
            self.hold(self.round.held ^ 1 << place)

    def hold(self, hold: Hold) -> None:
        if self.round and self.round.phase in (Phase.HOLDING, Phase.STOPPED):
            self.round.held = hold

    def draw(self, *, forced: bool = False) -> None:
        """The Draw button. `forced` is for a clock that has run out, which is no double tap."""
        round_ = self.open_round
        if round_ is None or round_.phase is Phase.WAITING:
            return
        too_soon = not forced and self._clock.seconds() < self._guarded_until_s
        if round_.phase is Phase.STOPPED:
            if not too_soon:
                self._finish(round_)
            return
        if (too_soon and not round_.held) or (round_.mode is Mode.SHOW and not round_.solution):
            return
        round_.chosen, round_.chosen_at = round_.held, self._clock.now()
        round_.taken_s = round_.lasted_s = self.stopwatch.seconds() - round_.dealt_s
        if round_.mode is Mode.COACH:
            self._coach(round_)
        else:
            self._finish(round_)

    def hint(self) -> None:
        """Ask to see the best hold. Once Coach has stopped play and shown it, hold it."""
        round_ = self.open_round
        if round_ is None or round_.mode is Mode.TEST or not self.hints:
            return
        if round_.phase is Phase.STOPPED and round_.verdict:
            round_.held = round_.verdict.best
        elif round_.phase is Phase.HOLDING:
            round_.wants_hint = True
            self._help(round_)

    def saw_answer(self, cards: Hand) -> None:
        """The open deal, seen solved elsewhere, is hinted. In a drill it is no evidence."""
        round_ = self.round
        if round_ and round_.phase is Phase.HOLDING and identity(round_.deal) == identity(cards):
            self.hint()
            if not self.hints:
                round_.kind = HandOrigin.ENTERED

    def set_mode(self, mode: Mode) -> None:
        """Play the open deal in another mode, unless the choice is already made."""
        if self.round and self.round.phase is Phase.HOLDING:
            self.round.mode = mode
            self._help(self.round)

    def answer(
        self,
        round_: Round,
        solution: "Solution",
        chart: Hold | None = None,
        line: int | None = None,
    ) -> None:
        """Take the solver's reply for a round, which need not be the one on the table."""
        round_.solution, round_.chart, round_.chart_line = solution, chart, line
        if round_.phase is Phase.HOLDING:
            self._help(round_)
        elif round_.phase is Phase.WAITING:
            self._coach(round_)
        elif round_.phase is Phase.DRAWN:
            self._record(round_)

    def answer_failed(self, round_: Round) -> None:
        """No reply will come, so play on without one. The hand is saved with no verdict."""
        round_.unanswered = True
        if round_.is_open:
            round_.mode = Mode.TEST if round_.mode is Mode.TEST else Mode.PRACTICE
        if round_.phase is Phase.WAITING:
            self._finish(round_)

    def set_misclick(self, round_: Round, misclick: bool) -> None:
        if round_.record:
            round_.misclick = misclick
            self._record(round_)

    def leave(self) -> None:
        """Walk away. With a choice made, the held cards are played; with none, it is void."""
        round_ = self.open_round
        if round_ and round_.chosen is None:
            round_.phase, self.round = Phase.VOID, None
        elif round_:
            self._finish(round_)

    def clear(self) -> None:
        """Leave any open round, and turn the cards face down."""
        self.leave()
        self.round = self._previous = None

    def forget(self) -> None:
        """Clear the table, and forget the hands played at it."""
        self.clear()
        self.recent.clear()
        self._mistakes.clear()

    def _guard(self) -> None:
        self._guarded_until_s = self._clock.seconds() + DOUBLE_TAP_S

    def _help(self, round_: Round) -> None:
        """Give any help that is due. A hint that never reached the player does not count."""
        if round_.solution is None:
            return
        if round_.mode is Mode.SHOW:
            round_.held = round_.solution.best[0].mask
            if round_.kind.is_wagered:
                round_.kind = HandOrigin.SHOWN
        elif round_.wants_hint and round_.kind is HandOrigin.RANDOM:
            round_.kind = HandOrigin.HINTED

    def _coach(self, round_: Round) -> None:
        if round_.solution is None:
            round_.phase = Phase.WAITING
            self._record(round_)
            return
        verdict = grade(round_.solution, round_.held, chart=round_.chart)
        if verdict.is_mistake and verdict.loss_bets >= self.thresholds.stop_bets:
            round_.phase = Phase.STOPPED
            self._guard()
            self._record(round_)
        else:
            self._finish(round_)

    def _finish(self, round_: Round) -> None:
        round_.phase = Phase.DRAWN
        self.recent.appendleft(round_)
        self._drawn_s = self.stopwatch.seconds()
        round_.lasted_s = self._drawn_s - round_.dealt_s
        self._record(round_)

    def _record(self, round_: Round) -> None:
        assert round_.chosen is not None and round_.chosen_at is not None
        stake, solution, previous = round_.shown_stake, round_.solution, round_.record
        played = round_.held if round_.phase is Phase.DRAWN else round_.chosen
        record = HandRecord(
            uid=round_.uid,
            session=previous.session if previous else self._session(),
            time=round_.chosen_at,
            stake=stake,
            mode=round_.mode,
            kind=round_.kind,
            deal=round_.deal,
            upcoming=round_.upcoming,
            chosen=round_.chosen,
            played=played,
            payout_coins=stake.settle(round_.deal, played, round_.upcoming)[0],
            taken_ms=round(1000 * round_.taken_s),
            playing_ms=round(1000 * (min(round_.lasted_s, LONGEST_HAND_S) + round_.gap_s)),
            misclick=round_.misclick,
            topic=round_.topic,
        )
        round_.record = judged(record, solution, round_.chart) if solution else record
        self._count_mistake(round_, round_.record)
        self._save(round_.record, previous)

    def _count_mistake(self, round_: Round, record: HandRecord) -> None:
        if record.verdict and record.verdict.is_mistake:
            holds, game = (record.chosen, record.verdict.best), record.stake.game
            alike = self._mistakes[tuple(name_hold(record.deal, h, game).kind for h in holds)]
            if record.misclick:
                alike.discard(record.uid)
            else:
                alike.add(record.uid)
            round_.times_made = 0 if record.misclick else len(alike)
