from datetime import timedelta

import pytest

from tests.storage.players import Player, assert_totals_match_hands, save_all, stored
from trainer.practice.record import Stake
from trainer.storage.history import log, sessions
from trainer.storage.history.sessions import (
    Scope,
    delete_session,
    describe_session,
    list_sessions,
)


@pytest.fixture
def three_days(history, jacks):
    player, days = Player(jacks), {}
    for name in ("one", "two", "three"):
        player.session = name
        days[name] = save_all(history, player.play_many(20))
        player.clock.advance(2 * 86_400)
    return days


def test_a_session_starts_with_its_first_hand_and_may_span_games(history, jacks, deuces):
    assert list_sessions(history) == []
    player = Player(jacks)
    first = player.play("Jh Qh Qs Kd Ah", "Jh Qh Ah", taken_s=8)
    player.stake = Stake(deuces)
    records = save_all(history, [first, player.play(taken_s=2), player.play(taken_s=2)])
    [session] = list_sessions(history)
    assert (session.started, session.game_names) == (first.time, [deuces.name, jacks.name])
    totals = session.totals
    assert (totals.deals, totals.pace_per_hour, totals.accuracy * 3) == (3, 900, 2)
    assert totals.result_micros == sum(r.payout_coins - 5 for r in records) * 250_000


def test_a_range_of_dates_includes_both_its_ends(history, three_days):
    day = three_days["two"][0].time.astimezone().date()

    def between(first, last):
        scope = Scope(None, day + timedelta(first), day + timedelta(last))
        return [session.uid for session in list_sessions(history, scope)]

    assert between(0, 0) == between(-1, 1) == ["two"]
    assert between(-2, 0) == ["one", "two"]
    assert between(1, 1) == []
    assert [session.uid for session in list_sessions(history, Scope("three"))] == ["three"]


def test_any_name_and_note_are_kept_as_text(reopen, history, three_days):
    describe_session(history, "two", "'); DROP TABLE hands; --", "two\nlines \ud800\0")
    assert [(s.name, s.note) for s in list_sessions(reopen())][1] == (
        "'); DROP TABLE hands; --",
        "two\nlines ?",
    )


def test_deleting_a_session_takes_its_hands_out_of_everything_but_the_credits(history, three_days):
    history.save(None, 77)
    log.set_star(history, three_days["two"][0].uid, True)
    delete_session(history, "two")
    assert stored(history) == three_days["one"] + three_days["three"]
    assert [session.uid for session in list_sessions(history)] == ["one", "three"]
    assert (log.starred(history), history.session_totals("two")) == ([], {})
    assert history.credits_micros == 77
    assert_totals_match_hands(history)
    delete_session(history, "one")
    delete_session(history, "three")
    assert stored(history) == []
    assert_totals_match_hands(history)


def test_a_delete_that_is_stopped_leaves_the_start_of_the_session(history, three_days, monkeypatch):
    def stop(_share_done):
        raise KeyboardInterrupt

    monkeypatch.setattr(sessions, "_DELETE_BATCH", 8)
    monkeypatch.setattr(sessions, "report_progress", stop)
    with pytest.raises(KeyboardInterrupt):
        delete_session(history, "two")
    left = list_sessions(history)[1].totals.deals
    assert 0 < left < 20
    assert [r for r in stored(history) if r.session == "two"] == three_days["two"][:left]
    assert_totals_match_hands(history)
