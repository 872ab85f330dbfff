"""Turns the causes of a player's misses into habits with a name, a price and a due date."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from math import comb

import numpy as np

from trainer.practice.drills.topic import Source, Topic
from trainer.practice.level.belief import Belief
from trainer.practice.level.causes import Cause
from trainer.practice.level.choice import Choice
from trainer.practice.level.deals import Floats
from trainer.practice.level.habit_names import common_name, name_of, theme_of
from trainer.practice.level.result import Habit, Miss, Trend
from trainer.practice.level.schedule import Attempt, next_due
from trainer.practice.record import HandOrigin
from trainer.solver.jit import Ints

#: A mistake that was made this many times is a habit.
HABIT_MISSES = 2
_EXAMPLES, _LATEST_CHANCES = 5, 40
#: With fewer chances than this, a habit that has not changed is too new to be called steady.
_STEADY_CHANCES = 10
#: A habit is improving if a steady one would this seldom have all its misses so early.
_UNLIKELY = 0.08
#: A drill counts as a review of a choice if this share of the hands about it were right.
_MOSTLY_RIGHT = 0.65
#: A wrong key that is pressed in more than this share of hands is no accident.
_SLIP_RATE = 0.15


def find_habits(belief: Belief, muted: Collection[Choice] = ()) -> tuple[Habit, ...]:
    """The costliest first. What the other misses cost is left to slips."""
    evidence, kinds = belief.evidence, belief.tendencies.kinds
    deals, best = evidence.deals, evidence.deals.best_kinds()
    choices = {
        row: Choice(kinds[deals.kinds[row, evidence.chosen[row]]], kinds[best[row]])
        for row in evidence.misses.tolist()
    }
    drilled = _drilled_right(belief)
    habits = [_habit(belief, rows, choices, drilled, muted) for rows in _groups(belief, choices)]
    return tuple(sorted(habits, key=lambda habit: -habit.loss))


def _groups(belief: Belief, choices: dict[int, Choice]) -> list[list[int]]:
    """The misses of each habit.

    Misses go together if they have one theme, or one cause that has a name. Those that look like
    wrong keys are slips, unless they repeat a habit's theme.
    """
    missed = set(choices.values())
    themes = {row: theme_of(choice, missed) for row, choice in choices.items()}
    meant = [cause.misses.tolist() for cause in belief.causes if not _is_a_slip(belief, cause)]
    # Each theme is filed under the first theme of its habit.
    habit_of: dict[Hashable, Hashable] = {}
    for rows in sorted(meant, key=len, reverse=True):
        if len(rows) >= HABIT_MISSES and common_name([choices[row] for row in rows]):
            own = [theme for theme, _ in Counter(themes[row] for row in rows).most_common()]
            habit_of = dict.fromkeys(own, habit_of.get(own[0], own[0])) | habit_of
    counts = Counter(themes[row] for rows in meant for row in rows)
    habit_of = {theme: theme for theme, n in counts.items() if n >= HABIT_MISSES} | habit_of
    groups = defaultdict(list)
    for row, theme in themes.items():
        if theme in habit_of:
            groups[habit_of[theme]].append(row)
    return [rows for rows in groups.values() if len(rows) >= HABIT_MISSES]


def _is_a_slip(belief: Belief, cause: Cause) -> bool:
    is_rare = len(cause.misses) < _SLIP_RATE * belief.chances[cause.likeliest]
    return belief.tendencies.is_wrong_key(cause.likeliest) and bool(is_rare)


def _habit(
    belief: Belief,
    rows: list[int],
    choices: dict[int, Choice],
    drilled: dict[str, list[Attempt]],
    muted: Collection[Choice],
) -> Habit:
    evidence = belief.evidence
    own = [choice for choice, _ in Counter(choices[row] for row in rows).most_common()]
    # Each cause's cost is shared among its misses, by what they lost.
    lost = belief.histories.misses * evidence.losses
    shares = lost[:, rows].sum(axis=1) / lost.sum(axis=1)
    chances = np.union1d(_chances(belief, shares, own), rows)
    is_missed = np.isin(chances, rows)
    attempts = [
        Attempt(evidence.answers[row].time, True, 0, _drill_of(belief, row)) for row in rows
    ]
    attempts += [attempt for choice in own for attempt in drilled.get(choice.subject, ())]
    loss = float(shares @ belief.costs)
    if not loss:  # It is mended, so playing it right outside drills is a review too.
        since = (evidence.answers[row] for row in chances[chances > rows[-1]].tolist())
        attempts += [
            Attempt(answer.time, False, answer.taken_ms / 1000, "play")
            for answer in since
            if answer.origin is not HandOrigin.DRILLED
        ]
    text, question = name_of([choices[row] for row in rows])
    return Habit(
        text=text,
        question=question,
        choices=tuple(own),
        loss=loss,
        misses=len(rows),
        chances=len(chances),
        trend=_trend(shares @ belief.now, shares @ belief.before, is_missed.tolist()),
        due=None if own[0] in muted else next_due(sorted(attempts)),
        examples=tuple(_miss(belief, row) for row in rows[-_EXAMPLES:]),
        latest=tuple(is_missed[-_LATEST_CHANCES:].tolist()),
        worst_miss_bets=float(evidence.losses[rows].max()),
    )


def _chances(belief: Belief, shares: Floats, choices: Sequence[Choice]) -> Ints:
    """The answers in which one of the habit's causes could have made one of its choices."""
    deals, numbers = belief.evidence.deals, belief.tendencies.kind_numbers
    causes = shares > min(0.5, shares.max() / 2)
    rows = np.flatnonzero(belief.histories.chances[causes].max(axis=0) > 0.05)
    best = deals.take(rows).best_kinds()
    poses = np.zeros(len(rows), dtype=np.bool_)
    for choice in choices:
        tempts = (deals.kinds[rows] == numbers[choice.chosen]) & (deals.losses[rows] > 0)
        poses |= (best == numbers[choice.best]) & tempts.any(axis=1)
    return rows[poses]


def _miss(belief: Belief, row: int) -> Miss:
    answer, best = belief.evidence.answers[row], belief.evidence.deals.losses[row].argmin()
    return Miss(answer.spot, answer.deal, answer.chosen, int(best))


def _drill_of(belief: Belief, row: int) -> str:
    answer = belief.evidence.answers[row]
    return answer.topic.rpartition("|")[2] if answer.origin is HandOrigin.DRILLED else ""


def _drilled_right(belief: Belief) -> dict[str, list[Attempt]]:
    """The right answers in habit drills, by the `subject` of the choice that was drilled.

    They show nothing if many of the hands about that choice were missed, in whatever way.
    """
    evidence, by_topic = belief.evidence, defaultdict(list)
    found: dict[str, list[Attempt]] = defaultdict(list)
    for row in np.flatnonzero(evidence.is_drilled).tolist():
        if (text := evidence.answers[row].topic).startswith(f"{Source.HABIT}|"):
            by_topic[Topic.read(text)].append(row)
    missed = set(evidence.misses.tolist())
    for topic, rows in by_topic.items():
        right = [evidence.answers[row] for row in rows if row not in missed]
        if len(right) >= _MOSTLY_RIGHT * len(rows):
            found[topic.subject] += [
                Attempt(a.time, False, a.taken_ms / 1000, topic.run) for a in right
            ]
    return found


def trend_between(now: Floats, before: Floats) -> Trend:
    """From draws of a loss. It takes a likely change, by a third or more."""
    if np.mean(now < before / 1.5) > 0.6:
        return Trend.IMPROVING
    return Trend.WORSENING if np.mean(now > before * 1.5) > 0.6 else Trend.STEADY


def _trend(now: Floats, before: Floats, is_missed: list[bool]) -> Trend:
    misses, up_to_last = sum(is_missed), len(is_missed) - is_missed[::-1].index(True)
    if comb(up_to_last, misses) / comb(len(is_missed), misses) < _UNLIKELY:
        return Trend.IMPROVING
    trend = trend_between(now, before)
    return Trend.UNKNOWN if trend is Trend.STEADY and len(is_missed) < _STEADY_CHANCES else trend
