from dataclasses import replace
from fractions import Fraction

import pytest

from tests.storage.players import Player, save_all
from tests.support import cards
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.practice.grading import Severity, Thresholds
from trainer.practice.record import HandOrigin, Stake
from trainer.rules.spot import Spot
from trainer.storage.history import log, sessions
from trainer.storage.history.log import LogFilter, LogOrder, LogSource
from trainer.strategy.holds import name_hold


@pytest.fixture
def mistakes(history, jacks, deuces):
    """The counted mistakes of a history that holds every kind of hand, oldest first."""
    player, records = Player(jacks), []
    for number in range(80):
        player.session = f"session {number // 40}"
        player.stake = Stake([jacks, deuces][number % 2], denomination_cents=5 + number % 3 * 10)
        kind = list(HandOrigin)[number % 6] if number % 5 == 0 else HandOrigin.RANDOM
        record = player.play(slip_rate=0.7, kind=kind, taken_s=1 + number * 37 % 80 / 8)
        records.append(replace(record, misclick=number % 11 == 0))
    save_all(history, records)
    return [
        r
        for r in records
        if r.kind is HandOrigin.RANDOM and not r.misclick and r.verdict.loss_bets > 0
    ]


def found(history, **search):
    return log.find(history, LogFilter(**search))[:]


def kind(record, hold):
    return name_hold(record.deal, hold, record.stake.game).kind.id


def cost(record):
    return round(record.verdict.loss_bets * record.stake.denomination_cents * 50_000)


def test_the_log_lists_exactly_the_mistakes_that_the_totals_count(history, mistakes):
    listed = log.find(history, LogFilter())
    totals = [session.totals for session in sessions.list_sessions(history)]
    assert list(listed) == mistakes[::-1]
    assert len(listed) == sum(part.mistakes for part in totals) > 30
    assert listed.cost_micros == sum(part.loss_micros for part in totals)


def test_every_hand_is_under_exactly_one_source(history, mistakes):
    every = found(history, mistakes_only=False, source=LogSource.ANYWHERE)
    apart = set(LogSource) - {LogSource.ANYWHERE, LogSource.PLAY_AND_EXAMS}
    listed = [r.uid for source in apart for r in found(history, mistakes_only=False, source=source)]
    assert (len(every), sorted(listed)) == (80, sorted(record.uid for record in every))


def test_an_exams_mistakes_are_listed_with_those_of_play(history, jacks):
    player = Player(jacks)
    origins = HandOrigin.RANDOM, HandOrigin.EXAMINED, HandOrigin.SAMPLED, HandOrigin.RETRIED
    records = save_all(history, [player.play(slip_rate=1, kind=kind) for kind in origins])
    assert found(history) == records[2::-1]
    listed, costs = log.find(history, LogFilter()), list(map(cost, records[:3]))
    assert (cost(listed.costliest), listed.in_play_micros) == (max(costs), costs[0])


def test_right_hands_are_found_by_their_cards_and_either_joker_will_do(history):
    player = Player(library_game("double-joker-9-5-4"))
    records = save_all(history, player.play_many(40, slip_rate=0))
    with_joker = [record for record in records[::-1] if max(record.deal) >= 52]
    assert found(history, mistakes_only=False, cards=cards("Jk")) == with_joker != []
    assert found(history, mistakes_only=False, cards=records[3].deal) == [records[3]]


def test_a_hold_that_follows_the_chart_it_was_graded_by_is_not_listed(history, jacks):
    record = Player(jacks).play("Jh Qh Qs Kd Ah", "Jh Qh Ah")
    verdict = replace(record.verdict, chart=record.chosen, chart_ev=record.verdict.chosen_ev)
    history.save(replace(record, verdict=verdict))
    assert found(history) == []
    assert history.session_totals("first")[Spot(jacks, 5)].mistakes == 0


def test_the_log_sorts_by_every_column_both_ways(history, mistakes):
    keys = {
        LogOrder.TIME: lambda r: r.time,
        LogOrder.CARDS: lambda r: sorted(r.deal, reverse=True),
        LogOrder.CHOSEN: lambda r: kind(r, r.chosen),
        LogOrder.BEST: lambda r: kind(r, r.verdict.best),
        LogOrder.COST: cost,
        LogOrder.SEVERITY: lambda r: r.verdict.loss_bets,
        LogOrder.GAME: lambda r: r.stake.game.name,
        LogOrder.TAKEN: lambda r: r.taken_ms,
        LogOrder.STAR: lambda r: r is mistakes[4],
        LogOrder.NOTE: lambda r: r is mistakes[7],
    }
    log.set_star(history, mistakes[4].uid, True)
    log.set_note(history, mistakes[7].uid, "a note")
    newest_first = mistakes[::-1]
    assert keys.keys() == set(LogOrder)
    for order, key in keys.items():
        for descending in (False, True):
            expected = sorted(newest_first, key=key, reverse=descending)
            assert found(history, order=order, descending=descending) == expected, order


def test_the_log_filters_by_every_column(history, mistakes, deuces):
    one = mistakes[3]
    chosen, best = kind(one, one.chosen), kind(one, one.verdict.best)
    slight, blunder = Fraction(1, 20), Fraction(1, 10)
    for search, wanted in [
        ({"scope": sessions.Scope("session 1")}, lambda r: r.session == "session 1"),
        ({"cards": one.deal[:2]}, lambda r: set(one.deal[:2]) <= set(r.deal)),
        ({"chosen": chosen}, lambda r: kind(r, r.chosen) == chosen),
        ({"best": best}, lambda r: kind(r, r.verdict.best) == best),
        ({"game": deuces.id}, lambda r: r.stake.game == deuces),
        ({"severity": Severity.SLIGHT}, lambda r: r.verdict.loss_bets < slight),
        ({"severity": Severity.ERROR}, lambda r: slight <= r.verdict.loss_bets < blunder),
        ({"severity": Severity.BLUNDER}, lambda r: r.verdict.loss_bets >= blunder),
        ({"min_cost_micros": 200_000}, lambda r: cost(r) >= 200_000),
        ({"min_taken_ms": 2000, "max_taken_ms": 5000}, lambda r: 2000 <= r.taken_ms < 5000),
    ]:
        expected = [record for record in mistakes[::-1] if wanted(record)]
        assert 0 < len(expected) < len(mistakes), search
        assert found(history, thresholds=Thresholds(slight), **search) == expected, search


def test_severity_follows_the_players_thresholds_to_the_exact_boundary(history, jacks):
    history.save(Player(jacks).play("Jh Qh Qs Kd Ah", "Jh Qh Ah"))
    exact = Thresholds(blunder_bets=Fraction(175, 1081))
    assert len(found(history, severity=Severity.BLUNDER, thresholds=exact)) == 1
    assert found(history, severity=Severity.ERROR, thresholds=exact) == []


def test_notes_are_searched_as_plain_words_in_any_case(history, mistakes):
    log.set_note(history, mistakes[0].uid, "ÉNORME: 100% as bad")
    log.set_note(history, mistakes[1].uid, "1000 times")
    assert found(history, words="bad énorme") == found(history, words="0%") == [mistakes[0]]
    assert found(history, words="' OR 1 --") == []
    with_ace = [r for r in mistakes if cards("As")[0] in r.deal or r is mistakes[0]]
    assert found(history, words="as", cards=cards("As")) == with_ace[::-1]


def test_a_found_hand_that_is_then_deleted_says_so(history, mistakes):
    listed = log.find(history, LogFilter())
    sessions.delete_session(history, "session 1")
    with pytest.raises(InputError, match="no longer"):
        listed[0]
