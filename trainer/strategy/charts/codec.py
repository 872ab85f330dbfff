"""A chart's rules as plain data for JSON, and back. Reading checks everything it is given."""

from dataclasses import asdict
from typing import Any

from trainer.errors import InputError
from trainer.rules.cards import HAND_SIZE, HOLDS, RANKS, Deck
from trainer.rules.lines import Royal
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.forms import Form, Kept
from trainer.strategy.charts.rules import (
    Chart,
    ChartLine,
    Clause,
    Example,
    Limit,
    Pattern,
    Penalty,
    Trait,
)
from trainer.strategy.charts.wording import line_text

_MASKS = range(1, 1 << len(RANKS))


def chart_to_data(chart: Chart) -> dict[str, Any]:
    """Ranks count from 0 for a deuce. A mask has a bit for each rank, or for each count."""
    lines = [
        {
            "text": line_text(line, chart),
            "wilds": line.wilds,
            "competing": line.competing,
            "better": line.better,
            "patterns": [asdict(p) | {"royal": p.royal and p.royal.value} for p in line.patterns],
        }
        for line in chart.lines
    ]
    return {"high": chart.high, "lines": lines}


def chart_from_data(data: Any, game: Paytable) -> Chart:
    try:
        high = None if data["high"] is None else _among(data["high"], RANKS)
        lines = tuple(_line(line, game.deck) for line in data["lines"])
        chart = Chart(game.deck, high, lines, game.special_royals).played_on(Spot.of(game))
        if {p.royal for line in lines for p in line.patterns} - {None, *chart.royals}:
            raise ValueError
        for line in chart.lines:
            line_text(line, chart)
        if not chart.lines or list(chart.lines) != sorted(chart.lines, key=lambda x: x.wilds):
            raise ValueError
    except (LookupError, TypeError, ValueError) as error:
        raise InputError("Its rules cannot be read.") from error
    return chart


def _line(data: Any, deck: Deck) -> ChartLine:
    wilds = _among(data["wilds"], range(min(deck.wild_count, HAND_SIZE) + 1))
    patterns = tuple(_pattern(pattern, deck) for pattern in data["patterns"])
    return ChartLine(wilds, patterns, bool(data["competing"]), bool(data.get("better")))


def _pattern(data: Any, deck: Deck) -> Pattern:
    example = None
    if data["example"] is not None:
        deal, hold = data["example"]
        example = Example(tuple(_among(c, range(deck.size)) for c in deal), _among(hold, HOLDS))
    clauses = tuple(
        Clause(
            Penalty(penalty),
            bool(present),
            _among(cards, range(1, 5)),
            _among(ranks, range(_MASKS.stop)),
        )
        for penalty, present, cards, ranks in data["clauses"]
    )
    return Pattern(
        form=Form(data["form"]),
        size=_among(data["size"], range(HAND_SIZE + 1)),
        kept=Kept(data["kept"]),
        limits=tuple(Limit(Trait(trait), _among(mask, _MASKS)) for trait, mask in data["limits"]),
        only=tuple(_among(mask, _MASKS) for mask in data["only"]),
        clauses=clauses,
        either=bool(data["either"]) and bool(clauses),
        lowest=bool(data["lowest"]),
        royal=Royal(data["royal"]) if data.get("royal") else None,
        excluded=tuple(_among(mask, _MASKS) for mask in data.get("excluded", ())),
        better=bool(data.get("better")),
        two_ways=bool(data["two_ways"]),
        example=example,
    )


def _among(value: object, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        raise ValueError(value)
    return value
