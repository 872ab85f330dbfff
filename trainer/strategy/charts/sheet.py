"""A chart as a card to carry: all its words, in full or in shorthand."""

from collections.abc import Collection, Sequence
from itertools import cycle, groupby
from typing import NamedTuple

from trainer import figures
from trainer.rules.cards import JOKER, card_label, card_text
from trainer.rules.lines import Line
from trainer.rules.paytable import pay_text
from trainer.rules.spot import Spot
from trainer.strategy.charts.examples import tidy_example
from trainer.strategy.charts.glossary import WORDS_ONLY, glossary
from trainer.strategy.charts.report import BandReport, ChartReport, PlayedLine
from trainer.strategy.charts.rules import Example
from trainer.strategy.charts.shorthand import short_key, short_line, short_pattern
from trainer.strategy.charts.wording import choice_note, spoken

_DEPARTURES_LISTED = 8
#: Without I, V and X, which would be read back as the numbers of lines.
_LETTERS = "ABCDEFGHJKLMNOPQRSTUWYZ"
#: A pay of this many coins is printed whole. Only a meter gives it a fraction.
_JACKPOT_COINS = 100


class SheetLine(NamedTuple):
    #: "7.", or "7*" for a line that is marked as changed.
    label: str
    #: All its phrases, and each one with its example.
    text: str
    phrases: list[tuple[str, Example | None]]
    is_marked: bool = False


class SheetPart(NamedTuple):
    """One chart. A title is empty where there is only one part, or one section."""

    title: str
    sections: list[tuple[str, list[SheetLine]]]
    #: The costliest of the plain chart's plays that it changes, a sentence each.
    departures: Sequence[str] = ()


class ChartSheet(NamedTuple):
    """All the words of a card."""

    name: str
    #: What the chart is and returns; the pays that it is for; both, for a small card.
    about: str
    pays: str
    brief: str
    parts: list[SheetPart]
    #: What its signs mean, which goes on every card, and its terms, which go where there is room.
    key: list[str]
    terms: list[str]
    #: Changes that are listed after the charts: from another game, or as a meter rises.
    changes: SheetPart | None = None


def sheet_of(
    report: ChartReport, title: str, *, shorthand: bool = False, only: BandReport | None = None
) -> ChartSheet:
    """Every chart of the report, or `only` one."""
    bands = [only] if only else report.bands
    charts, key = tuple(band.chart for band in bands), []
    lines = figures.counted(len(bands[0].lines), "line")
    what = f"{chart_name(title)}, {lines}. Returns"
    if (count := len(report.bands)) > 1:
        what = f"{chart_name(title, 'charts')}, {report.scope}. Following all {count} returns"
        title = f"{title}, {report.scope}"
        key.append(report.spot.feature.stage_help)
    if marked := next((band for band in bands if band.changed_lines), None):
        key.append(star_key(marked))
    terms = glossary(*charts)
    if shorthand:
        signs = (f"{sign}\u00a0=\u00a0{words}" for sign, words in short_key(charts))
        key.append(" · ".join(signs).replace("/", "/\u2060"))
        terms = [term for term in terms if term[0] not in WORDS_ONLY]
    verdict = ", which is perfect play"
    if report.loss:
        verdict = f"; perfect play returns {figures.percent(report.optimal_return, 4)}"
    pays, brief_pays = pays_text(report.spot)
    return ChartSheet(
        name=report.spot.game.name,
        about=f"{what} {figures.percent(report.chart_return, 4)}{verdict}.",
        pays=pays,
        brief=f"{title}: {figures.percent(report.chart_return)}. {brief_pays}",
        parts=[_part(band, shorthand) for band in bands],
        key=key,
        terms=[f"{term}: {meaning}" for term, meaning in terms],
    )


def chart_name(title: str, noun: str = "chart") -> str:
    """From "Easy, edited", "Easy chart, edited"."""
    name, comma, remark = title.partition(",")
    return f"{name} {noun}{comma}{remark}"


def pays_text(spot: Spot, metered: Collection[Line] = ()) -> tuple[str, str]:
    """The pays to check on the glass: with their names, and briefly for a small card."""
    game, coins, _ = spot.plain
    pays = {}
    for number, line in enumerate(game.lines):
        pay = game.pay(number, coins)
        amount = str(round(pay)) if pay >= _JACKPOT_COINS else pay_text(pay)
        pays[line.name] = "(the meter)" if line in metered else amount
    at = f"at {figures.counted(coins, 'coin')}"
    return (
        f"Pays {at}: {', '.join(map(' '.join, pays.items()))}.",
        f"Pays {', '.join(pays.values())} {at}. Play the first line that matches.",
    )


def star_key(band: BandReport) -> str:
    """What the star beside a changed line means."""
    if not band.marks:
        return "* marks a line that changes a play of the plain game’s chart."
    if band.marks.came_from:
        return f"* marks a change from your chart for {band.marks.came_from}."
    return "* marks a line that was added or moved."


def changes_part(title: str, changes: Sequence[tuple[str, Example | None]]) -> SheetPart | None:
    """Changes in the order given, lettered so that they are not taken for the chart's lines."""
    lines = [
        SheetLine(f"{letter}.", text, [(text, example)])
        for letter, (text, example) in zip(cycle(_LETTERS), changes)
    ]
    return SheetPart(title, [("", lines)]) if lines else None


def _part(band: BandReport, shorthand: bool) -> SheetPart:
    marked = band.changed_lines

    def worded(number: int, line: PlayedLine) -> SheetLine:
        text, phrases, rule = line.text, shown_phrases(line), line.rule
        if shorthand:
            text, lead = short_line(rule, band.chart), "› " if rule.takes_first else "or "
            first, *others = (
                (short_pattern(pattern, rule.wilds, band.chart), pattern.example)
                for pattern in spoken(rule)
            )
            phrases = [first, *((lead + words, example) for words, example in others)]
        is_marked = number in marked
        return SheetLine(f"{number + 1}{'*' if is_marked else '.'}", text, phrases, is_marked)

    sections = [
        (section, [worded(*each) for each in lines])
        for section, lines in groupby(enumerate(band.lines), lambda each: each[1].section)
    ]
    departures = [
        f"Line {found.line + 1}: {found.better}, not {found.worse}, as in "
        f"{example_text(tidy_example(found.deal, found.best_hold, band.chart))}"
        for found in band.departures[:_DEPARTURES_LISTED]
    ]
    return SheetPart(band.band.title, sections, departures)


def shown_phrases(line: PlayedLine) -> list[tuple[str, Example | None]]:
    """A line's text in rows, one for each pattern."""
    (first, example), *others = line.phrases
    rows = [(first, example), *((f"or {text[0].lower()}{text[1:]}", e) for text, e in others)]
    rows[-1] = (rows[-1][0] + choice_note(line.rule), rows[-1][1])
    return rows


def unbroken(text: str) -> str:
    """With word joiners, so that no row ends in the middle of `9-10-J`."""
    return text.replace("-", "-\u2060").replace("–", "–\u2060")


def example_text(example: Example | None) -> str:
    if not example:
        return ""
    labels = enumerate(map(short_label, example.deal))
    text = " ".join(f"[{card}]" if example.hold >> place & 1 else card for place, card in labels)
    return text.replace("] [", " ") if example.hold else f"[] {text}"


def short_label(card: int) -> str:
    return card_text(card) if card >= JOKER else card_label(card)
