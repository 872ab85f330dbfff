"""A chart as text, HTML or JSON."""

import html
import json
import textwrap

from trainer.rules.cards import HOLD_ALL, card_text
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.report import BandReport, ChartReport
from trainer.strategy.charts.rules import Example
from trainer.strategy.charts.sheet import ChartSheet, example_text, short_label
from trainer.strategy.charts.shorthand import short_line

_TEXT_WIDTH, _PHRASE_WIDTH = 96, 66
_DEPARTURES = "What differs most from the plain game’s chart"
_STYLE = """
body { font: 10.5pt/1.3 system-ui, sans-serif; color: #111; background: #fff; margin: 1.5em auto;
  max-width: 72em; padding: 0 1em }
h1 { font-size: 1.6em; margin: 0 } header p { margin: .2em 0; color: #444 }
main p { margin: .2em 0; font-size: .9em }
main, dl { columns: 2 24em; column-gap: 2em; margin-top: 1em }
h2 { font-size: 1.25em; margin: 1em 0 0; color: #28468c; break-after: avoid }
h3 { font-size: 1.05em; margin: .6em 0 0; padding: .15em .4em; background: #e4e8f2;
  break-after: avoid }
.line { display: grid; grid-template-columns: 2.1em 1fr auto; gap: .2em .5em; padding: .18em 0;
  border-bottom: 1px solid #ccc; break-inside: avoid }
.line > b { text-align: right; color: #28468c }
.hand { white-space: nowrap; width: 12.6em; font-size: .85em }
.hand > * { display: inline-block; width: 2.5em; text-align: center }
.hand b { outline: 1px solid #777; outline-offset: -1px; border-radius: .25em }
.hand span { opacity: .7 } .red { color: #c8192e }
dl { font-size: .85em } dl div { break-inside: avoid; margin-bottom: .3em }
dt { font-weight: 600; display: inline } dd { display: inline; margin: 0 }
@page { margin: 12mm }
@media print { body { margin: 0; padding: 0; font-size: var(--print) } main, dl { columns: 2 } }
"""


def as_file(report: ChartReport, sheet: ChartSheet, suffix: str) -> str:
    """HTML or JSON for those suffixes; otherwise text."""
    if suffix.lower() == ".json":
        return json.dumps(as_data(report), indent=2) + "\n"
    return (as_html if suffix.lower() in (".html", ".htm") else as_text)(sheet)


def as_data(report: ChartReport) -> dict[str, object]:
    """`lines` are those of the chart for the report's own state."""
    data: dict[str, object] = {
        "return": float(report.chart_return),
        "exact": None if report.scope else str(report.chart_return),
        "loss": float(report.loss),
        "lines": _lines_data(report.current),
        "glossary": dict(glossary(*(band.chart for band in report.bands))),
    }
    if not report.scope:
        return data
    return data | {
        "differences": _departures_data(report.current),
        "sharing_loss": float(report.sharing_loss),
        "bands": [[each.band.low, each.band.high] for each in report.bands],
        "charts": [
            {"title": b.band.title, "lines": _lines_data(b), "differences": _departures_data(b)}
            for b in report.bands
        ],
    }


def _lines_data(band: BandReport) -> list[dict[str, object]]:
    return [
        {
            "text": line.text,
            "shorthand": short_line(line.rule, band.chart),
            "example": [card_text(card) for card in line.example.deal],
            "mask": line.example.hold,
            "section": line.section,
            "wilds": line.rule.wilds,
            "frequency": float(line.frequency),
            "loss": float(line.loss),
        }
        for line in band.lines
    ]


def _departures_data(band: BandReport) -> list[dict[str, object]]:
    return [
        {
            "line": found.line + 1,
            "holds": found.better,
            "plain_holds": found.worse,
            "example": [card_text(card) for card in found.deal],
            "mask": found.best_hold,
            "plain_mask": found.chart_hold,
            "frequency": float(found.frequency),
            "gain": float(found.loss),
        }
        for found in band.departures
    ]


def as_text(sheet: ChartSheet) -> str:
    rows = [sheet.name]
    for sentence in (sheet.about, sheet.pays, "In each example, hold the cards in brackets."):
        rows += textwrap.wrap(sentence, _TEXT_WIDTH)
    for part in sheet.parts:
        rows += ["", f"== {part.title} =="] if part.title else []
        for section, lines in part.sections:
            rows += ["", section.upper()] if section else [""]
            for line in lines:
                for place, (text, example) in enumerate(line.phrases):
                    first, *more = textwrap.wrap(
                        text, _PHRASE_WIDTH, break_on_hyphens=False, break_long_words=False
                    )
                    lead = "" if place else line.label
                    rows.append(
                        f"{lead:>4} {first:<{_PHRASE_WIDTH}}  {example_text(example)}".rstrip()
                    )
                    rows += [f"       {rest}" for rest in more]
        if part.departures:
            rows += ["", f"{_DEPARTURES}:", *(f"  {each}" for each in part.departures)]
    if sheet.changes:
        rows += ["", f"{sheet.changes.title}:"]
        for line in sheet.changes.sections[0][1]:
            change = f"{line.label} {line.text}, as in {example_text(line.phrases[0][1])}"
            rows += textwrap.wrap(
                change, _TEXT_WIDTH, initial_indent="  ", subsequent_indent="     "
            )
    rows.append("")
    for note in (*sheet.key, *sheet.terms):
        rows += textwrap.wrap(note, _TEXT_WIDTH, subsequent_indent="  ")
    return "\n".join(rows).replace("\u00a0", " ").replace("\u2060", "") + "\n"


def as_html(sheet: ChartSheet) -> str:
    """One file, with no script and nothing to fetch."""
    name, body = html.escape(sheet.name), []
    for part in filter(None, (*sheet.parts, sheet.changes)):
        body += [f"<h2>{html.escape(part.title)}</h2>", "<main>"] if part.title else ["<main>"]
        for section, lines in part.sections:
            body += [f"<h3>{html.escape(section)}</h3>"] if section else []
            for line in lines:
                cells = (
                    f"<b>{'' if place else line.label}</b><span>{html.escape(text)}</span>"
                    f'<span class="hand">{_hand_html(example)}</span>'
                    for place, (text, example) in enumerate(line.phrases)
                )
                body.append(f'<div class="line">{"".join(cells)}</div>')
        body += [f"<h3>{_DEPARTURES}</h3>"] if part.departures else []
        body += [*(f"<p>{html.escape(each)}</p>" for each in part.departures), "</main>"]
    terms = (
        f"<div><dt>{html.escape(term)}:</dt> <dd>{html.escape(meaning)}</dd></div>"
        for term, _, meaning in (each.partition(": ") for each in sheet.terms)
    )
    notes = (sheet.about, sheet.pays, "In each example, hold the boxed cards.", *sheet.key)
    lines = [line for _, section in sheet.parts[0].sections for line in section]
    rows = sum(1 + len(text) // 36 for line in lines for text, _ in line.phrases)
    # The type is smaller for a longer chart, so that it prints on one page.
    points = 9 if rows < 130 else 8 if rows < 180 else 7 if rows < 230 else 6
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{name}</title>\n<style>:root {{ --print: {points}pt }}{_STYLE}</style>",
        f"<header><h1>{name}</h1>",
        *(f"<p>{html.escape(note)}</p>" for note in notes),
        "</header>",
        *body,
        "<dl>",
        *terms,
        "</dl>\n</html>\n",
    ]
    return "\n".join(parts)


def _hand_html(example: Example | None) -> str:
    deal, hold = example or ((), HOLD_ALL)
    cards = []
    for place, card in enumerate(deal):
        tag, label = "b" if hold >> place & 1 else "span", short_label(card)
        red = ' class="red"' if label[-1] in "♦♥" else ""
        cards.append(f"<{tag}{red}>{label}</{tag}>")
    return "".join(cards)
