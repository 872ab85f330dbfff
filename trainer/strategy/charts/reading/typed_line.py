"""One line that a player types: reading it, completing it, and the phrases nearest to it."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches

from trainer.errors import InputError, quoted
from trainer.rules.paytable import Paytable
from trainer.strategy.charts.forms import DRAWS, Form
from trainer.strategy.charts.reading.grammar import parsed
from trainer.strategy.charts.reading.meaning import line_of
from trainer.strategy.charts.reading.phrase import UnclearError
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.reading.vocabulary import data, known_words
from trainer.strategy.charts.rules import Chart, ChartLine

NOT_KNOWN = "This is no hold that the trainer knows. What is meant?"
_SUGGESTED, _COMPLETED = 3, 12
#: Only the start of a long row is compared with the phrases.
_COMPARED = 80


def read_line(text: str, wilds: int, chart: Chart, game: Paytable) -> ChartLine:
    """A line for the chart's section of so many wild cards. Raises InputError if it is unclear."""
    setting = Setting(game, chart.high)
    try:
        return _line(text, wilds, setting)
    except UnclearError as unclear:
        nearest = nearest_phrases(text, wilds, setting)
        raise InputError(refusal(quoted(text), unclear.question or NOT_KNOWN, nearest)) from None


def refusal(subject: str, question: str, nearest: tuple[str, ...]) -> str:
    """A question about a row, for someone who can only change the row and try again."""
    advice = f" The nearest phrase is {quoted(nearest[0], 120)}." if nearest else ""
    return f"{subject}: {question}{advice}"


def completions(typed: str, wilds: int, chart: Chart, game: Paytable) -> list[str]:
    """Whole lines that the typed text could become, the likeliest first."""
    setting = Setting(game, chart.high)
    last = re.split("; *(?:or )?", typed)[-1]
    earlier = typed.removesuffix(last)
    options = [earlier + hold for hold in _beginning_like(last, data("phrases")["holds"])]
    hold, _, begun = typed.rpartition(",")
    for start, rest in ((hold, begun), (typed.rstrip(", "), "")):
        conditions = _beginning_like(rest, _conditions_after(start, game))
        options += [f"{start}, {condition}" for condition in conditions]
    new = (option for option in options if option.lower() != typed.lower())
    return _first_readable(new, _COMPLETED, wilds, setting)


def _conditions_after(text: str, game: Paytable) -> list[str]:
    """What can sensibly follow a hold. Nothing follows a made hand."""
    try:
        form = parsed(text, game.deck).phrases[-1].form
    except UnclearError:
        return []
    of_cards = data("phrases")["conditions"] if form in DRAWS else []
    return [*of_cards, *data("phrases")["discards"]] if form in (*DRAWS, Form.SINGLE) else []


def _beginning_like(typed: str, phrases: list[str]) -> list[str]:
    """Phrases that start with the typed text, and then those with words that start like its own."""
    start = typed.strip().lower()
    wanted = [re.compile(rf"\b{re.escape(word)}", re.IGNORECASE) for word in start.split()]
    found = [phrase for phrase in phrases if all(word.search(phrase) for word in wanted)]
    return sorted(found, key=lambda phrase: not phrase.lower().startswith(start))


def nearest_phrases(text: str, wilds: int, setting: Setting) -> tuple[str, ...]:
    """The row with its spelling mended, its readable parts, and the phrases most like it."""
    start = text[:_COMPARED]
    parts = [part.strip(" ,.:") for part in re.split(r"<<|>>|[(\[;:]| - ", text)[:3]]
    pieces = start.split(",")
    parts += [",".join(pieces[:count]) for count in range(len(pieces) - 1, 0, -1)]
    options = [
        _respelled(start) if start == text else "",
        *(x for x in parts if x[1:]),
        *by_likeness(start),
    ]
    return tuple(_first_readable(options, _SUGGESTED, wilds, setting))


def by_likeness(text: str) -> Iterator[str]:
    """Every phrase, the most like the text first."""
    matcher = SequenceMatcher(b=text.lower())

    def likeness(phrase: str) -> float:
        matcher.set_seq1(phrase.lower())
        return matcher.ratio()

    yield from sorted(data("phrases")["holds"], key=likeness, reverse=True)


def _respelled(text: str) -> str:
    def mended(word: re.Match[str]) -> str:
        if word[0].lower() in known_words() or (word[0].isupper() and len(word[0]) < 6):
            return word[0]
        return next(iter(get_close_matches(word[0].lower(), known_words(), 1, 0.8)), word[0])

    return re.sub(r"[A-Za-z]{4,}", mended, text)


def is_misspelled_hold(text: str, setting: Setting) -> bool:
    """Whether it would be a hold if it were spelled right."""
    return len(text) <= _COMPARED and bool(_first_readable([_respelled(text)], 1, 0, setting))


def _first_readable(options: Iterable[str], most: int, wilds: int, setting: Setting) -> list[str]:
    """Those that can be read, and that each mean something else."""
    found: dict[ChartLine, str] = {}
    for option in options:
        try:
            found.setdefault(_line(option, wilds, setting), option)
        except UnclearError:
            continue
        if len(found) == most:
            break
    return list(found.values())


def _line(text: str, wilds: int, setting: Setting) -> ChartLine:
    line = parsed(text, setting.game.deck)
    return line_of(line, wilds, setting.among([line]))
