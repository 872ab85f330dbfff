from dataclasses import replace
from fractions import Fraction

import pytest

from tests.storage.players import Player, save_all
from tests.support import cards, reference
from trainer.practice.record import HandOrigin, Stake
from trainer.storage.history import overview as module
from trainer.storage.history.overview import overview
from trainer.storage.history.sessions import Scope

RETURNS = {game["id"]: Fraction(game["return"]) for game in reference("games")}


@pytest.fixture
def records(history, jacks, deuces):
    player, played = Player(jacks), []
    for number in range(6):
        player.session = str(number // 2)
        player.stake = Stake([jacks, deuces][number % 2], hands=[1, 1, 3][number % 3])
        played += player.play_many(30)
        played.append(player.play(slip_rate=1, kind=HandOrigin.RETRIED))
    return save_all(history, played)


def test_returns_are_kept_apart_by_game_and_retries_stay_out(history, records):
    for _ in range(2):
        games = overview(history).games
        assert len(games) == 2
        for figures in games:
            own = [
                r
                for r in records
                if r.stake.game == figures.spot.game and r.kind is HandOrigin.RANDOM
            ]
            lost = sum(r.verdict.loss_bets * r.stake.hands for r in own)
            expected = RETURNS[figures.spot.game.id] - lost / sum(r.stake.hands for r in own)
            assert figures.best_return == RETURNS[figures.spot.game.id]
            assert figures.skill.own_return == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("every_deal", "every_session", "points"), [(999, 9, 181), (0, 9, 6), (0, 0, 4)]
)
def test_the_plots_end_on_the_summarys_figures_however_coarse_they_are(
    history, records, monkeypatch, every_deal, every_session, points
):
    monkeypatch.setattr(module, "_EVERY_DEAL", every_deal)
    monkeypatch.setattr(module, "_EVERY_SESSION", every_session)
    found = overview(history)
    course = found.course
    assert (len(course.deals), course.deals[-1]) == (points, 180)
    assert course.result[-1] == sum(record.result_micros for record in records)
    assert course.loss == sorted(course.loss)
    assert course.loss[-1] == found.totals.loss_micros
    assert course.expected[-1] == pytest.approx(found.split.expected, abs=1)


def test_one_session_is_shown_alone(history, records):
    found = overview(history, Scope("1"))
    assert found.sessions == [found.totals]
    assert found.split.result == sum(r.result_micros for r in records if r.session == "1")


def test_a_perfect_player_draws_the_same_cards(history, jacks):
    # The draw to the royal misses. The same cards would have made four queens.
    record = Player(jacks).play("Jh Qh Qs Kd Ah", "Jh Qh Ah")
    history.save(replace(record, upcoming=(cards("3c Qd Qc 4d 5d"),), payout_coins=Fraction(5)))
    totals = overview(history).totals
    assert (totals.result_micros, totals.perfect_result_micros) == (0, 120 * 250_000)


def test_one_huge_mistake_widens_the_interval_by_another_as_large(history, jacks):
    player = Player(jacks)
    save_all(history, [*player.play_many(199, slip_rate=0), player.play("2c 2d 2h 2s 9c", "9c")])
    skill = overview(history).skill
    # For one event, the 95% mid-p interval of a Poisson count is 0.050 to 4.93.
    assert skill.least / skill.given_up == pytest.approx(0.050, abs=0.001)
    assert skill.most / skill.given_up == pytest.approx(4.93, abs=0.01)
