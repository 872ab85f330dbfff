"""The steps of the upgrade from 1.0.0 and 1.1.0 that move things from one file to another.

Each file upgrades itself when it is first read. Any step here can safely be run again.
"""

import dataclasses
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from trainer.errors import InputError
from trainer.paytables.file_format import from_toml
from trainer.practice.carrying import given_to_machines
from trainer.practice.exam.result import exam_topic
from trainer.practice.record import HandOrigin, HandRecord, Mode, Stake
from trainer.rules.cards import HAND_SIZE
from trainer.rules.notation import parse_hand
from trainer.rules.spot import Spot
from trainer.storage import damage, progress
from trainer.storage.charts import give_charts_to_games
from trainer.storage.history import History
from trainer.storage.history.reader import is_old, open_history
from trainer.storage.machines import saved_machines
from trainer.storage.settings import settings_file


def upgrade(home: Path) -> None:
    """A step that cannot be saved is reported, and tried again at the next launch."""
    for step in (_give_carried_to_machines, _empty_old_learning, _give_charts):
        try:
            step(home)
        except (InputError, OSError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            damage.report(home, f"Your data could not all be upgraded. {cause}")


def _give_carried_to_machines(home: Path) -> None:
    if is_old(home):
        open_history(home)
        with closing(History(home)) as history:
            if history.carried:
                carried = given_to_machines(history.carried, saved_machines())
                history.save(None, history.credits_micros, carried)


def _empty_old_learning(home: Path) -> None:
    progress.drills_file(home).read()  # While the meters that it needs are still as they were.
    file = progress.learning_file(home)
    stored = file.read()
    if stored.was_on_path:  # A player on the path had their hands judged by their chart.
        settings_file(home).change(lambda old: dataclasses.replace(old, grade_by_chart=True))
    if stored.answers_to_move:
        with closing(History(home)) as history:
            for exam in stored.answers_to_move:
                for record in _exam_hands(exam):
                    history.save(record)
    if stored.was_on_path or stored.answers_to_move:
        file.change(lambda old: replace(old, answers_to_move=[], was_on_path=False))


def _give_charts(home: Path) -> None:
    give_charts_to_games(home, progress.known_tables(home).with_id)


def _exam_hands(exam: progress.OldAnswers) -> Iterator[HandRecord]:
    """Their times and draws were not stored, so they get the file's time and the lowest cards."""
    with suppress(InputError):
        stake = Stake.at(Spot.of(from_toml(exam.paytable, exam.game), exam.coins))
        session, paused = f"exam-{exam.seed}-{exam.game}", datetime.fromtimestamp(exam.time_s, UTC)
        for number, (cards, hold) in enumerate(exam.answers):
            deal = parse_hand(cards, stake.game.deck)
            draws = (tuple(card for card in range(2 * HAND_SIZE) if card not in deal)[:HAND_SIZE],)
            yield HandRecord(
                uid=f"{session}-{number}",
                session=session,
                time=paused - timedelta(milliseconds=len(exam.answers) - number),
                stake=stake,
                mode=Mode.TEST,
                kind=HandOrigin.EXAMINED,
                deal=deal,
                upcoming=draws,
                chosen=hold,
                played=hold,
                payout_coins=stake.settle(deal, hold, draws)[0],
                taken_ms=0,
                playing_ms=0,
                topic=exam_topic(exam.seed),
            )
