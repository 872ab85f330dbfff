"""The steps of the upgrade from 1.0.0 and 1.1.0 that move things from one file to another.

Each file upgrades itself when it is first read. Any step here can safely be run again.
"""

import dataclasses
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from math import ceil
from pathlib import Path

from msgspec.structs import replace

from trainer import figures
from trainer.errors import InputError
from trainer.files import write_atomically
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
from trainer.storage.release_1.documents import UNPLACED
from trainer.storage.settings import settings_file

_POOL_SIZE = 3000


def upgrade(home: Path, unfinished: Path) -> None:
    """If it is cut short or cannot be saved, the file `unfinished` has the next launch go on."""
    try:
        write_atomically(unfinished, "")
        _give_charts(home)
        _upgrade_history(home)
        _empty_old_learning(home)
        _tell_of_unplaced_exams(home)
        unfinished.unlink(missing_ok=True)
    except (InputError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        damage.report(home, f"Your data could not all be upgraded. {cause}")


def _upgrade_history(home: Path) -> None:
    """Also saves the hands that were waiting, and gives each machine its multipliers."""
    if was_old := is_old(home):
        open_history(home)
    machines = [machine for machine in saved_machines() if machine.game.feature.carries]
    if was_old or machines:
        with closing(History(home)) as history:
            history.save(None, history.credits_micros, given_to_machines(history.carried, machines))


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


def _tell_of_unplaced_exams(home: Path) -> None:
    """No page can show an exam that has no game, so its result is given here."""
    for exam in progress.learning_file(home).read().exams:
        if exam.game.startswith(UNPLACED):
            best, loss = figures.percent(exam.optimal_return), figures.percent(exam.loss)
            damage.report(
                home,
                f"Your exam of {exam.time.astimezone():%Y-%m-%d} gave up {loss} on a game that "
                f"returned {best}. Those pays are no longer stored, so it is listed under no game.",
            )


def _pool_spots(spot: Spot) -> list[Spot]:
    """The multipliers or level of each deal in the pool that 1.1.0 drew an exam from."""
    if not spot.feature.stage(spot):
        return [spot] * _POOL_SIZE
    from trainer.practice.drills.states import state_groups

    groups = state_groups(spot)
    total = sum(group.deals for group in groups)
    return [group.spot for group in groups for _ in range(ceil(_POOL_SIZE * group.deals / total))]


def _exam_hands(exam: progress.OldAnswers) -> Iterator[HandRecord]:
    """Their times and draws were not stored, so they get the file's time and the lowest cards."""
    with suppress(InputError, IndexError):
        spots = _pool_spots(Spot.of(from_toml(exam.paytable, exam.game), exam.coins, exam.hands))
        session, paused = f"exam-{exam.seed}-{exam.game}", datetime.fromtimestamp(exam.time_s, UTC)
        for number, (place, cards, hold) in enumerate(exam.answers):
            stake = Stake.at(spots[place])
            deal = parse_hand(cards, stake.game.deck)
            lowest = tuple(card for card in range(2 * HAND_SIZE) if card not in deal)[:HAND_SIZE]
            draws = (lowest,) * stake.hands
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
