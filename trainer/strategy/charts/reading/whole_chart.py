"""A text as a game's charts, with what became of each row."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType

from trainer.errors import InputError, quoted
from trainer.rules.cards import RANK_LABELS, ranks_in
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.reading.entry import Entry, mentions_holds
from trainer.strategy.charts.reading.formats import TOO_LONG, plain_rows
from trainer.strategy.charts.reading.layout import text_rows
from trainer.strategy.charts.reading.meaning import line_of
from trainer.strategy.charts.reading.order import settle_by_order
from trainer.strategy.charts.reading.phrase import BareDrawError, OtherSectionError, UnclearError
from trainer.strategy.charts.reading.result import Reading, Row
from trainer.strategy.charts.reading.sections import every_section
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.reading.sorting import sorted_out
from trainer.strategy.charts.reading.text_row import expression
from trainer.strategy.charts.reading.typed_line import NOT_KNOWN, nearest_phrases
from trainer.strategy.charts.rules import MAX_LINES, Chart, ChartLine, last_resort
from trainer.strategy.charts.wording import line_text, section_title
from trainer.strategy.holds import lowest_paying_pair

#: Rows for each chart that a game has: lines of up to three phrases that may wrap, and notes.
_ROWS_PER_CHART = 7 * MAX_LINES
#: A text with more rows than this that cannot be read is no chart, or gets no suggestions for them.
_MANY_QUESTIONS = 30
_BARE_DRAW = re.compile(r"(?i)\b(?:sf|st|straight) ?[234]\b(?! (?:d?i|ti|any)\b)")


def read_chart(text: str, spot: Spot, answers: Mapping[int, str] = MappingProxyType({})) -> Reading:
    """Read a chart for a game, with no solving. An answer is read in place of its row.

    Raises InputError if the text is too long, is no chart, or is for other wild cards.
    """
    game, stages = spot.game, spot.feature.stages(spot)
    rows = plain_rows(text)
    if sum(bool(row.strip()) for row in rows) > _ROWS_PER_CHART * min(len(stages), 4):
        raise InputError(TOO_LONG)
    tidied = text_rows(rows)
    said_high = (expression("rows", "high_cards").search(row.text) for row in tidied)
    high = next((RANK_LABELS.index(x[1].upper()) for x in said_high if x), lowest_paying_pair(game))
    is_own = any(expression("rows", "own_words").search(row.text) for row in tidied)
    setting = Setting(game, high, quads_are_four=is_own)
    entries = sorted_out(tidied, answers, setting)
    _check_is_chart(entries)
    outside_rows = settle_by_order(entries, is_own=is_own)
    setting = setting.among(entry.line for entry in entries if entry.line)
    parts, starts = _bands(entries, spot)
    charts, read, warnings = list[Chart](), list[Row](), list[str]()
    for number, part in enumerate(parts):
        chart, its_rows = _chart(part, setting, spot)
        charts.append(chart)
        read += [replace(row, chart=number) for row in its_rows]
        warnings += _section_warnings(part, chart)
    warnings += _row_warnings(entries)
    if outside_rows:
        warnings.append(
            "This chart marks only its inside draws, so the others were read as outside draws: "
            f"see {rows_named(outside_rows)}."
        )
    return Reading(tuple(read), ChartSet(tuple(charts), starts), tuple(dict.fromkeys(warnings)))


def _check_is_chart(entries: list[Entry]) -> None:
    lines, unread = (sum(bool(getattr(x, what)) for x in entries) for what in ("line", "question"))
    if not lines + unread:
        raise InputError("There is no chart here. Give one hold to a row, the best first.")
    if unread > _MANY_QUESTIONS and unread > 4 * lines:
        first = next(entry.row for entry in entries if entry.question)
        raise InputError(
            f"That is not a chart: few of its rows are holds. Row {first.number} is "
            f"{quoted(first.text)}."
        )


def _bands(entries: list[Entry], spot: Spot) -> tuple[list[list[Entry]], tuple[int, ...]]:
    """The rows of each of the game's charts, and the stages at which the later ones start."""
    headed = [(place, entry.band) for place, entry in enumerate(entries) if entry.band is not None]
    if len(headed) < 2:
        return [entries], ()
    stages, starts = spot.feature.stages(spot), [stage for _, stage in headed]
    if not min(stages):
        raise InputError(f"There are {len(headed)} charts here, but this game is played by one.")
    fits = starts == sorted(set(starts) & set(stages)) and starts[0] == min(stages)
    if not fits or any(entry.line for entry in entries[: headed[0][0]]):
        raise InputError(
            f"These charts do not fit this game, whose {spot.feature.stage_name}s run from "
            f"{min(stages)} to {max(stages)}. Are they for another number of hands?"
        )
    cuts = [place for place, _ in headed[1:]]
    parts = zip([0, *cuts], [*cuts, len(entries)], strict=True)
    return [entries[first:stop] for first, stop in parts], tuple(starts[1:])


def _sections(entries: list[Entry], everywhere: int) -> Iterator[int]:
    """For each row, the mask of the sections that it is for.

    Rows before the first heading are for the sections that have no heading.
    """
    unheaded = everywhere
    for entry in entries:
        unheaded &= ~entry.heading.wilds if entry.heading else everywhere
    section = unheaded or everywhere
    for entry in entries:
        section = entry.heading.wilds if entry.heading else section
        yield section


def _chart(entries: list[Entry], setting: Setting, spot: Spot) -> tuple[Chart, list[Row]]:
    deck = spot.deck
    rows: list[Row] = []
    found: list[tuple[ChartLine, int]] = []
    if (count := sum(bool(entry.line or entry.question) for entry in entries)) > MAX_LINES:
        raise InputError(f"A chart has at most {MAX_LINES} lines, and this one has {count}.")
    for entry, section in zip(entries, _sections(entries, every_section(deck)), strict=True):
        row, wilds = Row(entry.row.number, entry.row.text), ranks_in(section)
        try:
            if entry.question:
                raise UnclearError(entry.question)
            found += [(line, len(rows)) for line in _lines(entry, wilds, setting)]
        except UnclearError as unclear:
            is_early = sum(bool(each.question) for each in rows) < _MANY_QUESTIONS
            suggestions = _suggestions(entry, unclear, wilds[0], setting) if is_early else ()
            row = replace(row, question=unclear.question or NOT_KNOWN, suggestions=suggestions)
        else:
            titles = [section_title(count, deck) for count in wilds]
            heading = " or ".join(titles) if entry.heading else entry.text
            row = replace(
                row, passed_over=entry.passed_over, reading="" if entry.passed_over else heading
            )
        rows.append(row)
    if len(found) > MAX_LINES:
        raise InputError(f"A chart has at most {MAX_LINES} lines, counting each section's own.")
    found.sort(key=lambda each: each[0].wilds)
    lines = tuple(line for line, _ in found) or (last_resort(0),)
    chart = Chart(deck, setting.high, lines, spot.game.special_royals).played_on(spot)
    for index, (line, place) in enumerate(found):
        row = rows[place]
        reading = row.reading if row.lines else line_text(line, chart)
        rows[place] = replace(row, reading=reading, lines=(*row.lines, index))
    return chart, rows


def _lines(entry: Entry, sections: list[int], setting: Setting) -> list[ChartLine]:
    """The row's line in each of its sections in which it means something."""
    lines = []
    for wilds in sections if entry.line else ():
        assert entry.line
        try:
            lines.append(line_of(entry.line, wilds, setting))
        except OtherSectionError:
            if wilds == sections[-1] and not lines:
                raise
    return lines


def _suggestions(
    entry: Entry, unclear: UnclearError, wilds: int, setting: Setting
) -> tuple[str, ...]:
    if isinstance(unclear, BareDrawError):
        return tuple(_BARE_DRAW.sub(rf"\g<0> {gaps}", entry.text) for gaps in ("no gaps", "any"))
    return nearest_phrases(entry.text, wilds, setting)


def _section_warnings(entries: list[Entry], chart: Chart) -> Iterator[str]:
    deck = chart.deck
    if deck.wild_count and not any(entry.heading for entry in entries):
        yield (
            f"This game has {deck.describe()}, but the chart has no sections for them. Each line "
            "was read for any number of wild cards."
        )
    written = {line.wilds for line in chart.lines}
    for entry in entries:
        written |= set(ranks_in(entry.heading.wilds if entry.heading else 0))
    if missing := [
        section_title(n, deck).lower() for n in ranks_in(every_section(deck)) if n not in written
    ]:
        yield f"The chart has no lines for {' or '.join(missing)}, so only wild cards are held."


def _row_warnings(entries: list[Entry]) -> Iterator[str]:
    read = [entry.row for entry in entries if entry.line and not entry.is_answered]
    if marked := [row.number for row in read if row.has_footnote]:
        yield f"Footnotes were not followed: see {rows_named(marked)}."
    if noted := [row.number for row in read if mentions_holds(row.remark)]:
        yield f"Notes beside the lines were not followed: see {rows_named(noted)}."
    for entry in entries:
        if entry.needs_warning:
            yield (
                f"Row {entry.row.number}, {quoted(entry.row.text)}, was passed over as "
                f"{entry.passed_over.lower()}."
            )


def rows_named(numbers: list[int]) -> str:
    *earlier, last = map(str, numbers)
    return f"rows {', '.join(earlier)} and {last}" if earlier else f"row {last}"
