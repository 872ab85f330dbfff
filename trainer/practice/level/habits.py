"""Turns the causes of a player's misses into habits with a name, a price and a due date."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from math import comb

import numpy as np

from trainer.practice.drills.topic import Source, Topic
from trainer.practice.level.belief import Belief
from trainer.practice.level.causes import Cause
from trainer.practice.level.choice import Choice, capitalized
from trainer.practice.level.deals import Floats
from trainer.practice.level.result import Habit, Miss, Trend
from trainer.practice.level.schedule import Attempt, next_due
from trainer.practice.level.sortings import idea_of, plain_kind
from trainer.practice.record import HandOrigin
from trainer.solver.jit import Ints
from trainer.strategy.hold_kind import HoldForm, HoldKind, an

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
    best = evidence.deals.losses.argmin(axis=1)
    choices = {
        row: Choice(
            *(kinds[evidence.deals.kinds[row, hold[row]]] for hold in (evidence.chosen, best))
        )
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
    themes = {row: _theme(choice, missed) for row, choice in choices.items()}
    meant = [cause.misses.tolist() for cause in belief.causes if not _is_a_slip(belief, cause)]
    # Each theme is filed under the first theme of its habit.
    habit_of: dict[Hashable, Hashable] = {}
    for rows in sorted(meant, key=len, reverse=True):
        if len(rows) >= HABIT_MISSES and _common_name([choices[row] for row in rows]):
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


def _theme(choice: Choice, missed: Collection[Choice]) -> Hashable:
    """The two kinds of hold that were confused, either way round. All kickers are one theme."""
    is_both_ways = Choice(choice.best, choice.chosen) in missed
    return "a kicker" if _adds_a_kicker(choice) and not is_both_ways else frozenset(choice)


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
    text, question = _names([choices[row] for row in rows], own)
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
    best = deals.kinds[rows, deals.losses[rows].argmin(axis=1)]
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


def _names(missed: Sequence[Choice], choices: Sequence[Choice]) -> tuple[str, str]:
    """A habit's text, and the title of its drill."""
    first = choices[0]
    if Choice(first.best, first.chosen) in choices[1:]:
        one, other = sorted(kind.text for kind in first)
        return f"Mixing up {one} and {other}, both ways", first.question
    return (len(choices) > 1 and _common_name(missed)) or (first.title, first.question)


def _common_name(missed: Sequence[Choice]) -> tuple[str, str] | None:
    """The text and the drill's title for what nearly all these misses have in common."""

    def shared(traits: Sequence[object]) -> bool:
        return Counter(traits).most_common()[0][1] >= 0.85 * len(missed)

    first = Counter(missed).most_common()[0][0]
    best, chosen = plain_kind(first.best), plain_kind(first.chosen)
    if shared(missed):
        return first.title, first.question
    if _adds_a_kicker(first) and shared([_adds_a_kicker(choice) for choice in missed]):
        return "Keeping a kicker: an extra card beside matching cards", "A kicker, or none?"
    if shared([plain_kind(choice.best) for choice in missed]):
        return _giving_up(best), capitalized(f"{best.text}, or not?")
    if shared([plain_kind(choice.chosen) for choice in missed]):
        if chosen.form is HoldForm.NOTHING:
            return "Discarding everything too often", "Is anything worth holding?"
        return f"Holding {chosen.text} too often", capitalized(f"{chosen.text}, or not?")
    ideas = [(idea_of(choice.chosen), idea_of(choice.best)) for choice in missed]
    held, better = idea_of(chosen), idea_of(best)
    if shared(ideas) and held != better:
        question = " or ".join(sorted((held, better))) + "?"
        return f"Holding {held} instead of {better}", capitalized(question)
    return None


def _adds_a_kicker(choice: Choice) -> bool:
    return choice.chosen.kickers > choice.best.kickers and len(set(map(plain_kind, choice))) == 1


def _giving_up(kind: HoldKind) -> str:
    """Such as "Breaking up a low pair" or "Passing over 4 to a flush"."""
    if kind.form not in (HoldForm.OF_A_KIND, HoldForm.TWO_PAIR, HoldForm.MADE):
        return (
            "Holding cards when none is worth it"
            if kind.form is HoldForm.NOTHING
            else f"Passing over {kind.text}"
        )
    is_counted = kind.form is HoldForm.TWO_PAIR or (
        kind.form is HoldForm.OF_A_KIND and kind.size > 2
    )
    return f"Breaking up {kind.text if is_counted else an(kind.text)}"
