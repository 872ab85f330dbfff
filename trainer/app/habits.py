"""Drilling habits, and muting them."""

import random
from collections.abc import Sequence
from datetime import date

from trainer.app import level_words
from trainer.app.level import answers_on
from trainer.errors import InputError
from trainer.practice.drills.disguise import identity
from trainer.practice.drills.topic import Source, Topic
from trainer.practice.level.answers import bets_per_wager
from trainer.practice.level.choice import Choice
from trainer.practice.level.result import Habit, Level, Miss, Trend
from trainer.practice.questions import QuestionList, RunPlan
from trainer.practice.record import HandOrigin, HandRecord
from trainer.rules.spot import Spot
from trainer.storage import progress
from trainer.storage.history.store import HistoryView
from trainer.strategy.kind_names import kind_namer


def habit_drill(
    history: HistoryView, spot: Spot, habits: Sequence[Habit], length: int, seed: int
) -> RunPlan:
    """On as many of the habits as fit, from the first, with hands that the player has not seen."""
    from trainer.practice.level.drill import habit_questions

    if not habits:
        raise InputError("No habit is due today.")
    seen = [
        identity(answer.deal)
        for answer in answers_on(history, spot)
        if answer.is_mistake or answer.origin is HandOrigin.DRILLED
    ]
    questions = habit_questions(spot, habits, length, random.Random(seed), seen)
    title = habits[0].question if len(habits) == 1 else "Your habits, mixed"
    return RunPlan(title, QuestionList(questions), len(questions))


def habit_of(mistake: HandRecord) -> Habit:
    """One mistake as if it were a habit, so that hands like it can be drilled. It has no price."""
    assert mistake.verdict
    spot, namer = mistake.stake.spot, kind_namer(mistake.stake.game)
    miss = Miss(spot, mistake.deal, mistake.chosen, mistake.verdict.best)
    choice = Choice(namer.kind(miss.deal, miss.chosen), namer.kind(miss.deal, miss.best))
    return Habit(
        text=choice.title,
        question=choice.question,
        choices=(choice,),
        loss=0,
        misses=1,
        chances=1,
        trend=Trend.UNKNOWN,
        due=None,
        examples=(miss,),
        worst_miss_bets=float(mistake.verdict.loss_bets) / bets_per_wager(spot),
    )


def after_drill(level: Level, records: Sequence[HandRecord], today: date) -> list[str]:
    """When each habit that these hands drilled is next due. `level` must count the hands."""
    topics = (record.topic for record in records if record.topic.startswith(f"{Source.HABIT}|"))
    subjects = {Topic.read(topic).subject for topic in topics}
    return [
        f"{habit.text}: next due {level_words.due_words(habit.due, today).lower()}."
        if habit.due > today
        else f"{habit.text}: still due today."
        for habit in level.habits
        if habit.due and any(choice.subject in subjects for choice in habit.choices)
    ]


def set_muted(game_id: str, habit: Habit, muted: bool) -> None:
    """A muted habit is never due, and still counts in the level."""
    choices = progress.muted_choices(game_id)
    own = frozenset(habit.choices)
    progress.save_muted_choices(game_id, choices | own if muted else choices - own)
