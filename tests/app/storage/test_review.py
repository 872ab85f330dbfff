from dataclasses import replace
from fractions import Fraction

import pytest

from tests.storage.players import Player, save_all
from tests.support import reference
from trainer.app.review import results_of, results_words
from trainer.practice.record import HandOrigin, Stake
from trainer.storage.history import steps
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


def test_each_game_has_its_own_sums_and_edge_and_retries_stay_out(history, records):
    found, played = results_of(history), [r for r in records if r.kind is HandOrigin.RANDOM]
    assert len(found.games) == 2
    for name, totals in found.games:
        own = [r for r in played if r.stake.game.name == name]
        lost = sum(r.verdict.loss_bets * r.stake.hands for r in own) * 1_250_000
        assert totals.loss_micros == pytest.approx(lost, abs=len(own))
    edge = sum((RETURNS[r.stake.game.id] - 1) * r.stake.hands for r in played) * 1_250_000
    assert found.split.edge == round(edge)


@pytest.mark.parametrize(
    ("every_deal", "every_session", "points"), [(999, 9, 181), (0, 9, 6), (0, 0, 4)]
)
def test_the_plots_end_on_the_totals_however_coarse_they_are(
    history, records, monkeypatch, every_deal, every_session, points
):
    monkeypatch.setattr(steps, "_EVERY_DEAL", every_deal)
    monkeypatch.setattr(steps, "_EVERY_SESSION", every_session)
    found = results_of(history)
    running = found.running
    assert (len(running.deals), running.deals[-1]) == (points, 180)
    assert running.result[-1] == sum(record.result_micros for record in records)
    assert running.loss == sorted(running.loss)
    assert running.loss[-1] == found.totals.loss_micros
    assert running.expected[-1] == pytest.approx(found.split.expected, abs=1)


def test_one_session_is_shown_alone(history, records):
    found = results_of(history, Scope("1"))
    assert found.sessions == [found.totals]
    assert found.split.result == sum(r.result_micros for r in records if r.session == "1")


def test_the_answer_gives_the_result_and_what_mistakes_gave_up(history, jacks):
    record = Player(jacks).play("Jh Qh Qs Kd Ah", "Jh Qh Ah")
    history.save(replace(record, payout_coins=Fraction(30)))
    assert results_words(results_of(history).totals, "$") == (
        "You won $6.25. Mistakes gave up 20¢, or 16.19% of your bets.",
        "You bet $1.25 on 1 deal.",
    )
