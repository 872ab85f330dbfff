from dataclasses import replace
from fractions import Fraction

from tests.storage.players import Player, save_all
from trainer.practice.record import HandOrigin, Stake
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.storage.history.answers import (
    UNAIDED,
    latest_answers,
    played_games,
    records_with_topic,
)


def test_a_games_latest_answers_span_its_meters_and_bets_and_leave_out_help(history, jacks, deuces):
    metered = Machine(jacks, meters=(Meter(jacks.lines[0], Fraction(1700)),)).spot.game
    stakes = [Stake(jacks), Stake(metered), Stake(jacks, 1), Stake(deuces), Stake(jacks)]
    player, records = Player(jacks), []
    for number in range(60):
        player.stake = stakes[number % 5]
        record = player.play(slip_rate=0.5, kind=list(HandOrigin)[number % 8])
        records.append(replace(record, misclick=number % 7 == 0, topic=f"{number % 2}|x"))
    save_all(history, records[::-1])
    unaided = [r for r in records if r.kind in UNAIDED and not r.misclick]
    own = [r for r in unaided if r.stake.game.id == jacks.id]
    assert [
        (a.time, a.spot, a.deal, a.chosen, a.origin, a.is_mistake)
        for a in latest_answers(history, jacks.id, UNAIDED, 12)
    ] == [(r.time, r.stake.spot, r.deal, r.chosen, r.kind, r.verdict.is_mistake) for r in own[-12:]]
    with_topic = latest_answers(history, jacks.id, UNAIDED, 99, "1|")
    assert [a.time for a in with_topic] == [r.time for r in own if r.topic == "1|x"]
    counts = {game.spot.game.id: game.answers for game in played_games(history)}
    assert counts == {jacks.id: len(own), deuces.id: len(unaided) - len(own)}


def test_an_exams_hands_are_found_by_its_topic(history, jacks):
    player = Player(jacks)
    origins = [HandOrigin.EXAMINED, HandOrigin.SAMPLED, HandOrigin.EXAMINED]
    exam = [replace(player.play(kind=kind), topic="exam|1") for kind in origins]
    save_all(history, [*exam, replace(player.play(kind=HandOrigin.EXAMINED), topic="exam|12")])
    assert records_with_topic(history, jacks.id, "exam|1") == exam
