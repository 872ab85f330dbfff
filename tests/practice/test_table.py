import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import FakeClock, cards, mask
from trainer import load_game, solve
from trainer.practice.grading import Severity, Thresholds, Verdict, grade
from trainer.practice.record import HandOrigin, Mode, Stake
from trainer.practice.round import Phase
from trainer.practice.table import Table
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution

HAND = "Jh Qh Qs Kd Ah"
QUEENS, ROYAL_DRAW = mask(HAND, "Qh Qs"), mask(HAND, "Jh Qh Ah")


class Seat:
    """A table, and what it has saved."""

    def __init__(self, seed=1):
        self.clock, self.saved = FakeClock(), {}
        self.table = Table(random.Random(seed), self.clock, self.save, lambda: "session")
        self.stake = Stake(load_game())

    def save(self, record, previous):
        assert previous == self.saved.get(record.uid)
        self.saved[record.uid] = record

    def deal(self, mode, hand=HAND, answered=True):
        round_ = self.table.deal(self.stake, mode, hand and cards(hand), HandOrigin.RANDOM)
        if answered:
            self.answer(round_)
        return round_

    def answer(self, round_):
        self.table.answer(round_, Solution(round_.deal, Spot(self.stake.game, 5)))

    def choose(self, hold):
        self.clock.advance(2)
        self.table.hold(hold)
        self.table.draw()


@pytest.fixture
def seat():
    return Seat()


def test_coach_stops_a_mistake_and_grades_the_first_choice(seat):
    round_ = seat.deal(Mode.COACH)
    seat.choose(ROYAL_DRAW)
    assert round_.phase is Phase.STOPPED
    seat.choose(QUEENS)
    (record,) = seat.saved.values()
    assert (round_.phase, record.chosen, record.played) == (Phase.DRAWN, ROYAL_DRAW, QUEENS)
    assert record.verdict.loss_bets == record.verdict.saved_bets == Fraction(1661 - 1486, 1081)
    assert record.taken_ms == 2000


def test_coach_lets_a_slight_mistake_through_and_flags_it(seat):
    hand = "Qh Th Ac 4h 7d"
    round_ = seat.deal(Mode.COACH, hand)
    seat.choose(mask(hand, "Qh Th"))
    assert round_.phase is Phase.DRAWN
    assert round_.verdict.severity(Thresholds()) is Severity.SLIGHT


@pytest.mark.parametrize(
    ("loss", "severity"),
    [
        ("0", "none"),
        ("0.0099", "slight"),
        ("0.01", "error"),
        ("0.0999", "error"),
        ("0.1", "blunder"),
    ],
)
def test_severity_changes_exactly_at_the_thresholds(loss, severity):
    chosen = 1 - Fraction(loss)
    assert Verdict(0, Fraction(1), chosen, chosen).severity(Thresholds()) == severity


def test_either_pair_is_right_when_the_two_tie(deuces):
    hand = "7c 7d 8h 8s Kc"
    solution = solve(hand, deuces)
    for best in solution.best:
        verdict = grade(solution, best.mask)
        assert (verdict.is_mistake, verdict.best) == (False, best.mask)
    assert len(solve("3c 3d Ah As 8c", deuces).best) == 2


def test_the_hold_of_the_players_chart_is_not_flagged_but_its_loss_is_kept(jacks):
    verdict = grade(solve(HAND, jacks), ROYAL_DRAW, chart=ROYAL_DRAW)
    assert not verdict.is_mistake
    assert verdict.loss_bets == verdict.chart_loss_bets == Fraction(175, 1081)


def test_the_next_cards_fill_the_discards_from_the_left(seat):
    round_ = seat.deal(Mode.PRACTICE)
    seat.choose(QUEENS)
    first, second, third, *_ = round_.record.upcoming[0]
    assert round_.finals == [(first, *cards("Qh Qs"), second, third)]


def test_a_double_tap_neither_throws_a_hand_away_nor_overrules_coach(seat):
    round_ = seat.deal(Mode.COACH)
    seat.clock.advance(0.24)
    seat.table.draw()
    assert round_.chosen is None
    seat.clock.advance(0.02)
    seat.table.draw()
    seat.clock.advance(0.24)
    seat.table.draw()
    assert round_.phase is Phase.STOPPED
    seat.clock.advance(0.02)
    seat.table.draw()
    assert round_.phase is Phase.DRAWN


def test_a_quick_player_who_holds_something_is_not_kept_waiting(seat):
    round_ = seat.deal(Mode.PRACTICE)
    seat.table.hold(QUEENS)
    seat.table.draw()
    assert round_.phase is Phase.DRAWN


def test_leaving_voids_a_deal_with_no_choice_and_plays_out_one_with(seat):
    void = seat.deal(Mode.COACH)
    seat.table.toggle(0)
    seat.table.leave()
    assert (void.phase, seat.saved) == (Phase.VOID, {})
    seat.deal(Mode.COACH)
    seat.choose(ROYAL_DRAW)
    seat.table.hold(QUEENS)
    seat.table.leave()
    assert [(r.chosen, r.played) for r in seat.saved.values()] == [(ROYAL_DRAW, QUEENS)]


def test_a_late_answer_grades_its_own_hand_and_not_the_next(seat):
    first = seat.deal(Mode.PRACTICE, answered=False)
    seat.choose(ROYAL_DRAW)
    assert seat.saved[first.uid].verdict is None
    second = seat.deal(Mode.PRACTICE, None, answered=False)
    seat.answer(first)
    assert seat.saved[first.uid].verdict.best == QUEENS
    assert second.solution is None


def test_coach_waits_for_the_answer_with_the_choice_locked(seat):
    round_ = seat.deal(Mode.COACH, answered=False)
    seat.choose(QUEENS)
    seat.choose(0)
    assert (round_.phase, round_.held) == (Phase.WAITING, QUEENS)
    seat.answer(round_)
    assert round_.phase is Phase.DRAWN


def test_a_hint_counts_only_if_it_was_seen_before_the_choice(seat):
    seen = seat.deal(Mode.PRACTICE)
    seat.table.hint()
    unseen = seat.deal(Mode.PRACTICE, answered=False)
    seat.table.hint()
    seat.choose(QUEENS)
    seat.answer(unseen)
    assert (seen.kind, unseen.kind) == (HandOrigin.HINTED, HandOrigin.RANDOM)


def test_pauses_are_not_playing_time(seat):
    seat.deal(Mode.PRACTICE)
    seat.choose(QUEENS)
    seat.clock.advance(600)
    round_ = seat.deal(Mode.PRACTICE)
    seat.table.stopwatch.set_running(False)
    seat.clock.advance(90)
    seat.table.stopwatch.set_running(True)
    seat.choose(QUEENS)
    assert (round_.record.taken_ms, round_.record.playing_ms) == (2000, 2000)


def test_each_of_many_hands_draws_from_its_own_copy_of_the_deck(seat, jacks):
    seat.stake = Stake(jacks, hands=100)
    round_ = seat.deal(Mode.PRACTICE, "7c 7d 7h 7s Kc")
    seat.choose(0b01111)
    assert len(set(round_.upcoming)) == 100
    assert all(len({*round_.deal, *upcoming}) == 10 for upcoming in round_.upcoming)
    assert round_.record.result_micros == 100 * (125 - 5) * 250_000


def test_the_shuffle_is_fair_and_a_seed_repeats_it():
    first, again = Seat(7), Seat(7)
    rounds = [first.deal(Mode.PRACTICE, None, answered=False) for _ in range(5200)]
    assert again.deal(Mode.PRACTICE, None, answered=False).deal == rounds[0].deal
    for place in range(10):
        counts = Counter((*r.deal, *r.upcoming[0])[place] for r in rounds)
        # Chi-squared on 51 degrees of freedom passes 97 one time in 10,000.
        assert sum((counts[card] - 100) ** 2 / 100 for card in range(52)) < 97


@given(st.lists(st.sampled_from("dddww01234hlaam"), max_size=60), st.sampled_from(list(Mode)))
def test_no_order_of_actions_loses_or_misgrades_a_choice(actions, mode):
    seat, rounds, unanswered, choices = Seat(), [], [], {}
    for action in actions:
        table = seat.table
        if action == "d" and not table.open_round:
            rounds.append(seat.deal(mode, None, answered=False))
            unanswered.append(rounds[-1])
        elif action == "d":
            held = table.round.held
            table.draw()
            if table.round.chosen is not None:
                choices.setdefault(table.round.uid, held)
        elif action == "a" and unanswered:
            seat.answer(unanswered.pop(0))
        elif action == "m" and table.round:
            table.set_misclick(table.round, not table.round.misclick)
        elif action.isdigit():
            table.toggle(int(action))
        elif action in "whl":
            {"w": lambda s=seat: s.clock.advance(1), "h": table.hint, "l": table.leave}[action]()
    seat.table.leave()
    for round_ in unanswered:
        seat.answer(round_)
    assert {uid: record.chosen for uid, record in seat.saved.items()} == choices
    for record in seat.saved.values():
        assert (
            record.verdict.chosen_ev
            == Solution(record.deal, Spot(seat.stake.game, 5))[record.chosen].ev
        )
