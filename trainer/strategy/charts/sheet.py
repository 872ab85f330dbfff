"""A chart as a card to carry: all its words, in full or in shorthand."""

from itertools import groupby
from typing import NamedTuple

from trainer import figures
from trainer.rules.cards import JOKER, card_label, card_text
from trainer.rules.paytable import pay_text
from trainer.strategy.charts.glossary import WORDS_ONLY, glossary
from trainer.strategy.charts.played import PlayedLine, tidy_example
from trainer.strategy.charts.report import BandReport, ChartReport
from trainer.strategy.charts.rules import Example
from trainer.strategy.charts.shorthand import short_key, short_line, short_pattern
from trainer.strategy.charts.wording import COMPETING, spoken

_DEPARTURES_LISTED = 8
DIFFERS = "* marks a line that changes a play of the plain game’s chart."


class SheetLine(NamedTuple):
    number: int
    #: All its phrases, and each one with its example.
    text: str
    phrases: list[tuple[str, Example | None]]
    #: Whether it changes a play of the plain game's chart.
    differs: bool

    @property
    def label(self) -> str:
        return f"{self.number}{'*' if self.differs else '.'}"


class SheetPart(NamedTuple):
    """One chart. A title is empty where there is only one part, or one section."""

    title: str
    sections: list[tuple[str, list[SheetLine]]]
    #: The costliest of the plain chart's plays that it changes, a sentence each.
    departures: list[str]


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


def loss_points(loss: figures.Number) -> str:
    """A loss of return in percentage points, to two significant figures or more."""
    points, places = float(loss) * 100, 2
    while 0 < points < 9.95 * 10**-places and places < 9:
        places += 1
    return f"{points:,.{places}f}" if loss else "0"


def sheet_of(
    report: ChartReport, title: str, *, shorthand: bool = False, only: BandReport | None = None
) -> ChartSheet:
    """Every chart of the report, or `only` one."""
    spot, bands = report.spot.plain, [only] if only else report.bands
    charts, many = tuple(band.chart for band in bands), len(report.bands) > 1
    verdict = "which is perfect play"
    if report.loss:
        verdict = f"{loss_points(report.loss)} points under perfect play"
    what = f"{title} chart, {figures.counted(len(bands[0].lines), 'line')}. Returns"
    if many:
        what = f"{title} charts, {report.scope}. Following all {len(report.bands)} returns"
    pays = {x.name: pay_text(spot.game.pay(n, spot.coins)) for n, x in enumerate(spot.game.lines)}
    at = f"at {figures.counted(spot.coins, 'coin')}"
    kind = f"{title}, {report.scope}" if many else title
    key = [report.spot.feature.stage_help] * many + [DIFFERS] * any(b.departures for b in bands)
    terms = glossary(*charts)
    if shorthand:
        key.append(
            " · ".join(
                f"{sign}\u00a0=\u00a0{words}".replace("/", "/\u2060")
                for sign, words in short_key(charts)
            )
        )
        terms = [term for term in terms if term[0] not in WORDS_ONLY]
    return ChartSheet(
        name=report.spot.game.name,
        about=f"{what} {figures.percent(report.chart_return, 4)}, {verdict}.",
        pays=f"Pays {at}: {', '.join(map(' '.join, pays.items()))}.",
        brief=f"{kind}: {figures.percent(report.chart_return)}. "
        f"Pays {', '.join(pays.values())} {at}. Play the first line that matches.",
        parts=[_part(band, shorthand) for band in bands],
        key=key,
        terms=[f"{term}: {meaning}" for term, meaning in terms],
    )


def _part(band: BandReport, shorthand: bool) -> SheetPart:
    def worded(number: int, line: PlayedLine) -> SheetLine:
        text, phrases, rule = line.text, shown_phrases(line), line.rule
        if shorthand:
            text, lead = short_line(rule, band.chart), "› " if rule.competing else "or "
            phrases = [
                (
                    lead * bool(place) + short_pattern(pattern, rule.wilds, band.chart),
                    pattern.example,
                )
                for place, pattern in enumerate(spoken(rule))
            ]
        return SheetLine(number + 1, text, phrases, number in band.changed_lines)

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
    if line.rule.competing:
        rows[-1] = (f"{rows[-1][0]} ({COMPETING})", rows[-1][1])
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
