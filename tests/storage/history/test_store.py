import subprocess
import sys
import threading
from dataclasses import replace
from fractions import Fraction

from tests.storage.players import Player, assert_totals_match_hands, save_all, stored
from trainer.paytables.file_format import from_toml
from trainer.practice.record import HandOrigin
from trainer.rules.spot import Spot
from trainer.storage.history import log

QUEENS = "Jh Qh Qs Kd Ah"


def test_a_hand_comes_back_after_a_restart_exactly_as_it_was_played(reopen, jacks, deuces, joker):
    records = []
    for seed, (game, hands) in enumerate([(jacks, 1), (deuces, 3), (joker, 100)]):
        player = Player(game, seed, coins=seed + 1, denomination_cents=5, hands=hands)
        player.clock.advance(1000 * seed + 0.000123)
        records += player.play_many(10)
    charted = replace(records[-1].verdict, chart=3, chart_ev=Fraction(1, 47))
    records[-1] = replace(
        records[-1], verdict=charted, kind=HandOrigin.DRILLED, topic="é'\"", misclick=True
    )
    save_all(reopen(), records)
    assert stored(reopen()) == records


def test_a_hand_keeps_the_paytable_of_its_day_under_the_name_it_had(history, jacks):
    renamed = replace(jacks, name="Corner machine", id="corner")
    edited = from_toml('name = "Corner machine"\n[pays]\nflush = 6.5', "corner")
    save_all(history, [Player(game).play() for game in (jacks, renamed, edited)])
    games = [record.stake.game for record in stored(history)]
    assert games == [jacks, jacks, edited]
    assert [game.name for game in games] == [jacks.name, "Corner machine", "Corner machine"]


def test_saving_a_hand_again_replaces_it_and_keeps_its_star_and_note(history, jacks):
    final = Player(jacks).play(QUEENS, "Jh Qh Ah")
    history.save(replace(final, verdict=None))
    log.set_star(history, final.uid, True)
    log.set_note(history, final.uid, "again!")
    history.save(final)
    assert log.find(history, log.LogFilter()).entries(0, 9) == [log.Entry(final, True, "again!")]
    totals = history.session_totals("first")[Spot(jacks, 5)]
    # Queens are worth 1661/1081 and the royal draw 1486/1081, of a $1.25 bet.
    assert (totals.deals, totals.mistakes, totals.loss_micros) == (1, 1, 202_359)
    assert_totals_match_hands(history)


def test_a_misclick_leaves_the_skill_figures_and_comes_back_when_unmarked(history, jacks):
    record = Player(jacks).play(QUEENS, "Jh Qh Ah")
    history.save(record)
    before = history.session_totals("first")
    history.save(replace(record, misclick=True))
    marked = history.session_totals("first")[Spot(jacks, 5)]
    assert (marked.graded, marked.loss_micros, marked.wager_micros) == (0, 0, 1_250_000)
    assert not log.find(history, log.LogFilter())
    history.save(record)
    assert history.session_totals("first") == before


def test_credits_are_unknown_until_set_and_then_survive_a_restart(reopen, jacks):
    history = reopen()
    assert history.credits_micros is None
    history.save(None, 5)
    history.save(Player(jacks).play(), -(10**20))
    assert reopen().credits_micros == -(10**20)


def test_hands_saved_before_the_solver_answered_are_offered_for_grading(reopen, jacks):
    graded, late = Player(jacks).play_many(2)
    save_all(reopen(), [graded, replace(late, verdict=None)])
    history = reopen()
    assert [record.uid for record in history.ungraded()] == [late.uid]
    history.save(late)
    assert history.ungraded() == []


def test_the_largest_pays_at_the_largest_stake_do_not_overflow(history):
    lavish = from_toml('name = "Lavish"\n[pays]\n"deuces or better" = 1000000')
    player = Player(lavish, denomination_cents=10_000, hands=100)
    history.save(first := player.play(QUEENS, "Qh Qs"))
    save_all(history, [replace(first, uid=str(number)) for number in range(199)])
    assert history.notice == ""
    assert history.session_totals("first")[Spot(lavish, 5)].payout_micros == 200 * 5 * 10**16


def test_a_save_goes_through_while_a_long_read_is_open(history, jacks):
    first, second = Player(jacks).play_many(2)
    history.save(first)
    with history.reading() as db:
        history.save(second)
        assert history.waiting == 0
        assert db.execute("SELECT count(*) FROM hands").fetchone() == (1,)
    assert stored(history) == [first, second]


def test_a_save_does_not_wait_for_another_thread_that_is_writing(history, jacks):
    record = Player(jacks).play()
    holding, release = threading.Event(), threading.Event()

    def write_slowly():
        with history.writing():
            holding.set()
            release.wait()

    writer = threading.Thread(target=write_slowly)
    writer.start()
    holding.wait()
    history.save(record)
    assert (history.waiting, history.notice) == (1, "")
    release.set()
    writer.join()
    history.flush()
    assert stored(history) == [record]


def test_opening_the_history_loads_neither_numpy_nor_qt():
    code = "import sys, trainer.storage.backup; print({'numpy', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_checkpoint_never_runs_beside_a_write(history, jacks):
    save_all(history, Player(jacks).play_many(5))
    file, checkpoint = history.database.path, threading.Thread(target=history.database.checkpoint)
    before = file.read_bytes()
    with history.writing():
        checkpoint.start()
        checkpoint.join(0.1)
        assert file.read_bytes() == before
    checkpoint.join()
    assert file.read_bytes() != before
