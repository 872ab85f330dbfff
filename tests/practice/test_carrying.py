"""Games that carry something from deal to deal, played through a session and its history."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.practice.test_session import DOLLAR, choose
from tests.storage.players import settle, stored
from tests.support import FakeClock, cards, mask
from trainer import load_game
from trainer.app.play import options_for
from trainer.app.review import results_of
from trainer.paytables.file_format import digest
from trainer.practice.carrying import given_to_machines
from trainer.practice.questions import Question, QuestionList, RunPlan
from trainer.practice.record import HandOrigin, Mode, Stake
from trainer.practice.session import Options, Session
from trainer.practice.statistics import split
from trainer.practice.tally import Totals
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.storage.history import History
from trainer.storage.history.faults import Fault, HistoryError
from trainer.storage.settings import Settings

ULTIMATE_X = "ultimate-x-double-double-bonus-9-6"
MULTI_STRIKE = "multi-strike-jacks-or-better-9-6"
SUPER_TIMES = "super-times-pay-jacks-or-better-9-6"
FULL_HOUSE, JUNK, QUEENS_OR_CLUBS = "9c 9d 9h 5s 5c", "2c 4d 7h 9s Jc", "2c 9c Qc Qd Kc"
ALL = 0b11111


def stake_of(game, coins=None, hands=None):
    return Stake.at(Spot.of(load_game(game), coins, hands), 25, hands or 1)


class Seat:
    def __init__(self, home):
        self.home, self.clock, self.history, self.launches = home, FakeClock(), None, 0

    def launch(self, stake, mode=Mode.PRACTICE):
        """The last session is given no chance to tidy up, as after a kill."""
        if self.history:
            self.history.close()
        self.history, self.launches = History(self.home), self.launches + 1
        rng = random.Random(self.launches)
        self.session = Session(self.history, rng, self.clock, Options(stake, mode))
        return self.session

    def play(self, hand, hold=ALL):
        round_ = self.session.deal(cards(hand), HandOrigin.RANDOM)
        choose(self.session.table, self.clock, hold)
        return round_

    def move_to(self, stake):
        self.session.follow(self.session.options._replace(stake=stake))


@pytest.fixture
def seat(home):
    yield (made := Seat(home))
    made.history.close()


@pytest.mark.parametrize(("luck", "times"), [((0, 8), 8), ((2, 8), 10)])
def test_a_crash_at_coachs_stop_keeps_the_draws_multiplier(seat, luck, times):
    stake = stake_of("double-super-times-pay-jacks-or-better-9-6")
    session = seat.launch(stake, Mode.COACH)
    before = session.credits_micros
    session.set_state(luck)
    round_ = seat.play("Tc Jc Qc Kc 2c")  # The flush should be broken, for the royal.
    assert round_.is_open and stored(seat.history)[0].payout_coins == 30 * (luck[0] or 1)
    for _ in range(2):
        session = seat.launch(stake)
        [record] = stored(seat.history)
        assert (record.stake.state, record.payout_coins) == (luck, 30 * times)
        assert session.credits_micros - before == (30 * times - 7) * DOLLAR // 4
        assert not seat.history.carried


def test_ultimate_x_pays_a_multiplier_once(seat):
    session = seat.launch(stake_of(ULTIMATE_X))
    first, second, third = (seat.play(hand) for hand in (FULL_HOUSE, FULL_HOUSE, JUNK))
    assert second.stake.state == (12,) * 10
    assert [r.record.payout_coins for r in (first, second, third)] == [450, 12 * 450, 0]
    assert session.stake.state == (1,) * 10
    assert session.credits_micros == (200 - 3 * 25 + 13 * 112.5) * DOLLAR


def metered(royal, **names):
    game = load_game(ULTIMATE_X)
    return Machine(game, 25, 10, 3, (Meter(game.lines[0], Fraction(royal)),), **names)


def sit_at(seat, machine):
    seat.session.follow(options_for(machine, Settings(mode="practice")))
    return seat.session.stake.state


@pytest.mark.parametrize("names", [{}, {"name": "By the bar", "id": "bar"}])
def test_multipliers_stay_with_their_machine_when_its_meter_changes(seat, names):
    seat.launch(stake_of(ULTIMATE_X))
    sit_at(seat, metered("1687.43", **names))
    seat.play(FULL_HOUSE)
    assert sit_at(seat, metered("1687.43", name="By the door", id="door")) == (1, 1, 1)
    assert sit_at(seat, metered("1702.10", **names)) == (12, 12, 12)


def test_a_hand_left_open_leaves_its_multipliers_on_the_machine_that_dealt_it(seat):
    seat.launch(stake_of(ULTIMATE_X), Mode.COACH)
    bar, door = (metered(1000, name=name, id=name) for name in ("bar", "door"))
    seat.session.follow(options_for(bar, Settings()))
    seat.play(FULL_HOUSE, 0b01000)
    seat.session.table.hold(ALL)
    assert (sit_at(seat, door), sit_at(seat, bar)) == ((1, 1, 1), (12, 12, 12))


def test_multipliers_that_were_filed_under_a_meter_go_to_its_machine(seat):
    machine = metered("1687.43", name="By the bar", id="bar")
    seat.launch(Stake.at(machine.spot))  # With no machine named, as release 1.1.0 filed them.
    seat.play(FULL_HOUSE)
    (name,) = seat.history.carried
    assert name.startswith(digest(machine.spot.game)[:12])
    seat.history.save(None, 0, given_to_machines(seat.history.carried, [machine]))
    seat.launch(stake_of(ULTIMATE_X))
    assert sit_at(seat, replace(machine, meters=())) == (12, 12, 12)


def test_multipliers_still_pay_at_five_coins_and_none_is_earned(seat):
    session = seat.launch(stake_of(ULTIMATE_X))
    seat.play(FULL_HOUSE)
    seat.move_to(stake_of(ULTIMATE_X, 5))
    assert seat.play(FULL_HOUSE).record.payout_coins == 12 * 450
    assert session.stake.state == (1,) * 10


def test_multi_strike_is_paid_for_once_and_climbs_on_wins(seat):
    session = seat.launch(stake_of(MULTI_STRIKE))
    paid = [seat.play(FULL_HOUSE).record.payout_coins for _ in range(4)]
    assert (paid, session.stake.state) == ([45, 90, 180, 360], ())
    assert session.credits_micros == (200 - 5 + 15 * 11.25) * DOLLAR


def test_a_climb_needs_no_credits(seat):
    session = seat.launch(stake_of(MULTI_STRIKE))
    seat.play(FULL_HOUSE)
    session.credits_micros = 0
    assert session.deal() and session.meter_micros == 0


@pytest.mark.parametrize("game", [ULTIMATE_X, MULTI_STRIKE])
def test_what_is_carried_waits_through_any_change(seat, game, jacks):
    stake = stake_of(game)
    session = seat.launch(stake)
    seat.play(FULL_HOUSE)
    carried = session.stake.state
    assert carried != stake.state
    session.deal()
    elsewhere = [Stake(jacks), replace(stake, denomination_cents=100)]
    elsewhere.append(stake_of(game, hands=3) if game == ULTIMATE_X else stake_of(game, 1))
    for other in elsewhere:
        seat.move_to(other)
        assert session.stake == other
        seat.play(JUNK)
    seat.move_to(stake)
    session.deal(cards(JUNK))
    choose(session.table, seat.clock)
    session.renew()
    assert session.stake.state == seat.launch(stake).stake.state == carried != stake.state


@pytest.mark.parametrize("game", [MULTI_STRIKE, SUPER_TIMES])
def test_luck_is_dealt_once_however_the_deal_is_left(seat, game, jacks):
    stake, seen = stake_of(game), set()
    session = seat.launch(stake)
    while len(seen) < 2:
        dealt = session.deal().stake.state
        if dealt not in seen and session.stake.state == ():
            seen.add(dealt)
            for _ in range(20):
                seat.move_to(Stake(jacks))
                seat.move_to(stake)
                assert session.deal().stake.state == dealt
                session = seat.launch(stake)
                assert session.deal().stake.state == dealt
        seat.play(JUNK)


def test_a_kill_during_coachs_stop_carries_the_first_choice_and_a_change_replaces_it(seat):
    stake = stake_of(MULTI_STRIKE)
    session = seat.launch(stake, Mode.COACH)
    session.set_state(())
    seat.play("Jc Jd 4h 7s 9c", 0b11100)
    assert seat.history.carried == {}
    choose(session.table, seat.clock)
    session.table.set_misclick(session.table.round, True)
    assert seat.launch(stake).stake.state == (2, 0)


def test_what_is_carried_waits_with_the_credits_when_nothing_can_be_saved(seat, monkeypatch):
    def full(*_):
        raise HistoryError(Fault.UNWRITABLE)

    seat.launch(stake := stake_of(ULTIMATE_X))
    monkeypatch.setattr(seat.history.database, "writing", full)
    record = seat.play(FULL_HOUSE).record
    session = seat.launch(stake)
    assert (session.stake.state, session.credits_micros) == ((12,) * 10, 287.5 * DOLLAR)
    assert stored(seat.history) == [record]


def test_a_damaged_history_gives_back_its_states(seat, home):
    seat.launch(stake := stake_of(ULTIMATE_X))
    records = [seat.play(FULL_HOUSE).record for _ in range(3)]
    seat.history.close()
    with (home / "history.sqlite3").open("r+b") as file:
        file.write(bytes(100))
    session = seat.launch(stake)
    settle(seat.history)
    assert (session.stake.state, stored(seat.history)) == ((12,) * 10, records)


def test_a_verdict_is_for_the_state_and_the_log_and_a_retry_keep_it(seat, run):
    session = seat.launch(stake_of(ULTIMATE_X))
    queens, verdicts = mask(QUEENS_OR_CLUBS, "Qc Qd"), []
    for each in (1, 4):
        session.set_state((each,) * 10)
        verdicts.append(seat.play(QUEENS_OR_CLUBS, queens).verdict)
    assert [(v.is_mistake, v.is_ordinary) for v in verdicts] == [(True, True), (False, False)]
    log = json.loads(run("log", "--json")[1])
    assert [(sum(h["multipliers"]), h["bet"], h["feature_changes_hand"]) for h in log] == [
        (10, 25, True),
        (40, 25, False),
    ]
    waiting = session.stake
    missed = stored(seat.history)[1]
    again = QuestionList([Question(missed.stake.spot, missed.deal)])
    retry = session.start_run(RunPlan("Retry", again, 1, origin=HandOrigin.RETRIED))
    session.deal_next()
    choose(retry.table, seat.clock, queens)
    assert (retry.records[0].stake.state, retry.score.right) == ((4,) * 10, 1)
    assert session.stake == waiting


def test_review_keeps_each_number_of_hands_at_its_own_return(seat):
    stakes = [stake_of(ULTIMATE_X, hands=hands) for hands in (10, 3)]
    seat.launch(stakes[0])
    for stake in (stakes[0], *stakes):
        seat.move_to(stake)
        seat.play(FULL_HOUSE)
    found = results_of(seat.history)
    costs = [2 * 25 * DOLLAR, 7.5 * DOLLAR]
    expected = sum(
        cost * (optimal_return(s.spot) - 1) for cost, s in zip(costs, stakes, strict=True)
    )
    assert found.split.edge == pytest.approx(expected, abs=2)
    assert found.split.result == seat.session.credits_micros - 200 * DOLLAR
    assert found.split.carried < 0


class Memory:
    """A store that keeps the hands in a dict."""

    def __init__(self):
        self.credits_micros, self.carried, self.records = 10**9 * DOLLAR, {}, {}

    def save(self, record, credits_micros, carried):
        if record:
            self.records[record.uid] = record


_STAKES = [
    (ULTIMATE_X, 10, 10),
    (ULTIMATE_X, 4, 10),
    (MULTI_STRIKE, 5),
    (SUPER_TIMES, 6, 3),
    ("jacks-or-better-9-6", 5),
]


@settings(max_examples=25)
@given(
    st.integers(),
    st.lists(st.tuples(st.sampled_from(_STAKES), st.integers(1, 6), st.integers(0, 3)), min_size=1),
)
def test_the_parts_of_any_result_add_up_to_the_change_in_the_credits(seed, visits):
    store, clock = Memory(), FakeClock()
    session = Session(store, random.Random(seed), clock, Options(stake_of(*_STAKES[0])))
    for stake, deals, rank in visits:
        session.follow(Options(stake_of(*stake), Mode.PRACTICE))
        for _ in range(deals):
            choose(session.table, clock, session.deal().solution.holds[rank].mask)
    records = store.records.values()
    parts = split((Totals.of(r), optimal_return(r.stake.spot.opening)) for r in records)
    luck = parts.deal_luck + parts.draw_luck
    won = session.credits_micros - store.credits_micros
    assert (parts.edge + luck - parts.mistakes + parts.carried, parts.ungraded) == (won, 0)


@pytest.mark.parametrize("game", [ULTIMATE_X, MULTI_STRIKE, SUPER_TIMES])
def test_perfect_play_lands_on_the_solved_return(game):
    """tests/benchmarks/test_simulation.py plays far longer."""
    store, clock, stake = Memory(), FakeClock(), stake_of(game)
    session = Session(store, random.Random(2), clock, Options(stake, Mode.PRACTICE))
    edge, gaps = float(optimal_return(stake.spot) - 1), []
    for _ in range(1000):
        before, last = session.credits_micros, session.deal()
        choose(session.table, clock)
        gaps.append(session.credits_micros - before - edge * last.stake.cost_micros)
    assert abs(fmean(gaps)) < 3 * stdev(gaps) / len(gaps) ** 0.5
    totals = Totals.sum(map(Totals.of, store.records.values()))
    assert totals.left_micros - totals.brought_micros == stake.micros(last.verdict.carried.left)
