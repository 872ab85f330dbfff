"""A chart as a card to carry: its headings, and the card as text, HTML or JSON."""

import html
import json
import textwrap
from itertools import groupby

from trainer import figures
from trainer.rules.cards import HOLD_ALL, JOKER, Hand, card_label, card_text, discards, held_cards
from trainer.rules.paytable import pay_text
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import PlayedChart, PlayedLine
from trainer.strategy.charts.rules import Example
from trainer.strategy.charts.wording import COMPETING

_TEXT_WIDTH, _PHRASE_WIDTH = 96, 66
_STYLE = """
body { font: 10.5pt/1.3 system-ui, sans-serif; color: #111; background: #fff; margin: 1.5em auto;
  max-width: 72em; padding: 0 1em }
h1 { font-size: 1.6em; margin: 0 } header p { margin: .2em 0; color: #444 }
main, dl { columns: 2 24em; column-gap: 2em; margin-top: 1em }
h2 { font-size: 1.05em; margin: .6em 0 0; padding: .15em .4em; background: #e4e8f2;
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


def loss_points(loss: figures.Number) -> str:
    """A loss of return in percentage points, to two significant figures or more."""
    points, places = float(loss) * 100, 2
    while 0 < points < 9.95 * 10**-places and places < 9:
        places += 1
    return f"{points:,.{places}f}" if loss else "0"


def summary(played: PlayedChart, title: str) -> tuple[str, str]:
    """What the chart is and returns, and the pays that it is for."""
    spot = played.spot
    verdict = "which is perfect play"
    if played.loss:
        verdict = f"{loss_points(played.loss)} points under perfect play"
    pays = (
        f"{line.name} {pay_text(spot.game.pay(number, spot.coins))}"
        for number, line in enumerate(spot.game.lines)
    )
    return (
        f"{title} chart, {figures.counted(len(played.lines), 'line')}. "
        f"Returns {figures.percent(played.chart_return, 4)}, {verdict}.",
        f"Pays at {figures.counted(spot.coins, 'coin')}: {', '.join(pays)}.",
    )


def shown_phrases(line: PlayedLine) -> list[tuple[str, Example | None]]:
    """A line's text in rows, one for each pattern."""
    (first, example), *others = line.phrases
    rows = [(first, example), *((f"or {text[0].lower()}{text[1:]}", e) for text, e in others)]
    if line.rule.competing:
        rows[-1] = (f"{rows[-1][0]} ({COMPETING})", rows[-1][1])
    return rows


def unbroken(text: str) -> str:
    """With word joiners, so that no row ends in the middle of `9-10-J`."""
    return text.replace("-", "-\u2060")


def sections(played: PlayedChart) -> list[tuple[str, list[tuple[int, PlayedLine]]]]:
    """Each section's title, and its lines numbered from 1 through all sections."""
    numbered = enumerate(played.lines, start=1)
    return [(title, list(lines)) for title, lines in groupby(numbered, lambda n: n[1].section)]


def as_file(played: PlayedChart, title: str, suffix: str) -> str:
    """HTML or JSON for those suffixes; otherwise text."""
    if suffix.lower() == ".json":
        return json.dumps(as_data(played), indent=2) + "\n"
    return (as_html if suffix.lower() in (".html", ".htm") else as_text)(played, title)


def as_data(played: PlayedChart) -> dict[str, object]:
    lines = [
        {
            "text": line.text,
            "example": [card_text(card) for card in line.example.deal],
            "mask": line.example.hold,
            "section": line.section,
            "wilds": line.rule.wilds,
            "frequency": float(line.frequency),
            "loss": float(line.loss),
        }
        for line in played.lines
    ]
    return {
        "return": float(played.chart_return),
        "exact": str(played.chart_return),
        "loss": float(played.loss),
        "lines": lines,
        "glossary": dict(glossary(played.chart)),
    }


def as_text(played: PlayedChart, title: str) -> str:
    rows = [played.spot.game.name]
    for sentence in (*summary(played, title), "In each example, hold the cards in brackets."):
        rows += textwrap.wrap(sentence, _TEXT_WIDTH)
    for section, lines in sections(played):
        rows += ["", section.upper()] if section else [""]
        for number, line in lines:
            for place, (text, example) in enumerate(shown_phrases(line)):
                first, *more = textwrap.wrap(text, _PHRASE_WIDTH, break_on_hyphens=False)
                lead = "" if place else f"{number}."
                rows.append(f"{lead:>4} {first:<{_PHRASE_WIDTH}}  {_hand_text(example)}".rstrip())
                rows += [f"       {rest}" for rest in more]
    rows.append("")
    for term, meaning in glossary(played.chart):
        rows += textwrap.wrap(f"{term}: {meaning}", _TEXT_WIDTH, subsequent_indent="  ")
    return "\n".join(rows) + "\n"


def _hand_text(example: Example | None) -> str:
    def words(cards: Hand) -> str:
        return " ".join(map(short_label, cards))

    return f"[{words(held_cards(*example))}] {words(discards(*example))}" if example else ""


def short_label(card: int) -> str:
    return card_text(card) if card >= JOKER else card_label(card)


def as_html(played: PlayedChart, title: str) -> str:
    """One file, with no script and nothing to fetch."""
    name, body = html.escape(played.spot.game.name), []
    for section, lines in sections(played):
        body += [f"<h2>{html.escape(section)}</h2>"] if section else []
        for number, line in lines:
            cells = (
                f"<b>{'' if place else f'{number}.'}</b><span>{html.escape(text)}</span>"
                f'<span class="hand">{_hand_html(example)}</span>'
                for place, (text, example) in enumerate(shown_phrases(line))
            )
            body.append(f'<div class="line">{"".join(cells)}</div>')
    terms = (
        f"<div><dt>{html.escape(term)}:</dt> <dd>{html.escape(meaning)}</dd></div>"
        for term, meaning in glossary(played.chart)
    )
    notes = (*summary(played, title), "In each example, hold the boxed cards.")
    rows = sum(1 + len(text) // 36 for line in played.lines for text, _ in line.phrases)
    points = 9 if rows < 130 else 8 if rows < 180 else 7 if rows < 230 else 6
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{name}</title>\n<style>:root {{ --print: {points}pt }}{_STYLE}</style>",
        f"<header><h1>{name}</h1>",
        *(f"<p>{html.escape(note)}</p>" for note in notes),
        "</header>\n<main>",
        *body,
        "</main>\n<dl>",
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
