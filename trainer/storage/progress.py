"""The player's progress in each game, by its `filing_id`: the tour, exams and muted habits.

A function that saves raises InputError if the change cannot be kept.
"""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from trainer.files import home_dir
from trainer.practice.exam.result import ExamResult, FoundHabit, PausedExam
from trainer.practice.level.choice import Choice
from trainer.rules.cards import HOLDS, Deck, Hand, hand_text
from trainer.rules.notation import parse_hand
from trainer.storage.documents import Document, Json
from trainer.storage.history.reader import played_tables
from trainer.storage.history.waiting import Waiting
from trainer.storage.release_1.documents import upgraded_drills, upgraded_learning
from trainer.storage.release_1.tables import KnownTables

_Count = Annotated[int, Meta(ge=0)]
_Hold = Annotated[int, Meta(ge=0, lt=len(HOLDS))]
_Share = Annotated[float, Meta(ge=0, lt=1e9)]


def _cards(text: str) -> Hand:
    return parse_hand(text, Deck(jokers=2))


class _Habit(Struct):
    #: The ids of the kind of hold chosen, and of the best.
    choice: tuple[str, str]
    loss: float
    misses: _Count
    deal: str
    chosen: _Hold
    best: _Hold
    state: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        self.found()

    def found(self) -> FoundHabit:
        hand = _cards(self.deal), self.chosen, self.best, self.state
        return FoundHabit(Choice.with_ids(*self.choice), self.loss, self.misses, *hand)


class _Exam(Struct):
    game: str
    time: Annotated[datetime, Meta(tz=True)]
    hands: _Count
    optimal_return: _Share
    loss: _Share
    low: _Share
    high: _Share
    habits: list[_Habit]
    chart_loss: _Share

    def result(self) -> ExamResult:
        shares = self.optimal_return, self.loss, self.low, self.high
        habits = tuple(habit.found() for habit in self.habits)
        return ExamResult(self.time.astimezone(), self.hands, *shares, habits, self.chart_loss)


class OldAnswers(Struct):
    """The hands of an exam that was paused in 1.1.0, which kept them out of the history."""

    game: str
    paytable: str
    coins: int
    #: In a game where the number of hands changes the play.
    hands: int | None
    seed: int
    #: When the file was last written, in seconds since 1970.
    time_s: float
    #: Each deal, by its place in the exam's pool and by its cards, with the hold chosen.
    answers: list[tuple[_Count, str, _Hold]]


class Learning(Struct, omit_defaults=True):
    tour_stops: dict[str, _Count] = {}
    exams: list[_Exam] = []
    #: The seed of each game's paused exam.
    paused: dict[str, int] = {}
    #: These two come from format 1, and are emptied once the upgrade has moved them elsewhere.
    answers_to_move: list[OldAnswers] = []
    was_on_path: bool = False


class _Muted(Struct):
    game: str
    choice: tuple[str, str]

    def __post_init__(self) -> None:
        Choice.with_ids(*self.choice)


class _Drills(Struct):
    muted: list[_Muted] = []


def learning_file(home: Path) -> Document[Learning]:
    return Document(home, "learning.json", Learning, 2, _upgrade_learning)


def drills_file(home: Path) -> Document[_Drills]:
    return Document(home, "drills.json", _Drills, 2, _upgrade_drills)


def tour_stops() -> dict[str, int]:
    """For each game, how many of the tour's stops are behind the player."""
    return dict(learning_file(home_dir()).read().tour_stops)


def save_tour_stops(game_id: str, stops: int) -> None:
    """The count never falls."""

    def passed(stored: Learning) -> Learning:
        most = max(stops, stored.tour_stops.get(game_id, 0))
        return replace(stored, tour_stops=stored.tour_stops | {game_id: most})

    learning_file(home_dir()).change(passed)


def past_exams(game_id: str) -> list[ExamResult]:
    """Oldest first."""
    exams = learning_file(home_dir()).read().exams
    return sorted((e.result() for e in exams if e.game == game_id), key=lambda exam: exam.time)


def add_exam(game_id: str, result: ExamResult) -> None:
    """It takes the place of the paused one."""
    habits = [
        _Habit(h.choice.ids, h.loss, h.misses, hand_text(h.deal), h.chosen, h.best, h.state)
        for h in result.leaks
    ]
    shares = result.optimal_return, result.loss, result.low, result.high
    exam = _Exam(game_id, result.time, result.hands, *shares, habits, result.chart_loss)
    learning_file(home_dir()).change(
        lambda stored: replace(_with_paused(stored, game_id, None), exams=[*stored.exams, exam])
    )


def paused_exam(game_id: str) -> PausedExam | None:
    seed = learning_file(home_dir()).read().paused.get(game_id)
    return None if seed is None else PausedExam(seed)


def save_paused_exam(game_id: str, paused: PausedExam | None) -> None:
    """None throws it away."""
    learning_file(home_dir()).change(lambda stored: _with_paused(stored, game_id, paused))


def muted_choices(game_id: str) -> frozenset[Choice]:
    muted = drills_file(home_dir()).read().muted
    return frozenset(Choice.with_ids(*entry.choice) for entry in muted if entry.game == game_id)


def save_muted_choices(game_id: str, choices: Iterable[Choice]) -> None:
    own = [_Muted(game_id, ids) for ids in sorted(choice.ids for choice in choices)]
    drills_file(home_dir()).change(
        lambda stored: _Drills([entry for entry in stored.muted if entry.game != game_id] + own)
    )


def known_tables(home: Path) -> KnownTables:
    played = [record.stake.game for record, _ in Waiting(home).hands.values()]
    return KnownTables(home, played + played_tables(home))


def _with_paused(stored: Learning, game_id: str, paused: PausedExam | None) -> Learning:
    others = {game: seed for game, seed in stored.paused.items() if game != game_id}
    return replace(stored, paused=others | ({game_id: paused.seed} if paused else {}))


def _upgrade_learning(home: Path, stored: Json) -> Json:
    return upgraded_learning(stored, known_tables(home), learning_file(home).path.stat().st_mtime)


def _upgrade_drills(home: Path, stored: Json) -> Json:
    return upgraded_drills(stored, known_tables(home))
