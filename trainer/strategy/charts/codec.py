"""A chart's rules as plain data for JSON, and back. Reading checks everything it is given."""

from typing import Any

import msgspec

from trainer.errors import InputError
from trainer.rules.cards import HAND_SIZE, HOLDS, RANKS
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern
from trainer.strategy.charts.wording import line_text

_MASKS = range(1, 1 << len(RANKS))


def chart_to_data(chart: Chart) -> dict[str, Any]:
    """Ranks count from 0 for a deuce. A mask has a bit for each rank, or for each count."""
    lines = [{"text": line_text(line, chart)} | msgspec.to_builtins(line) for line in chart.lines]
    return {"high": chart.high, "lines": lines}


def chart_from_data(data: Any, game: Paytable) -> Chart:
    try:
        high = msgspec.convert(data["high"], int | None)
        lines = msgspec.convert(data["lines"], tuple[ChartLine, ...])
        chart = Chart(game.deck, high, lines, game.special_royals).played_on(Spot.of(game))
        if not _is_valid(chart):
            raise ValueError("a value is out of range")
        for line in lines:
            line_text(line, chart)  # This fails for a rule that has no wording.
    except (LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise InputError("Its rules cannot be read.") from error
    return chart


def _is_valid(chart: Chart) -> bool:
    sections = [line.wilds for line in chart.lines]
    return (
        (chart.high is None or chart.high in RANKS)
        and bool(sections)
        and sections == sorted(sections)
        and set(sections) <= set(range(min(chart.deck.wild_count, HAND_SIZE) + 1))
        and all(_is_in_range(pattern, chart) for line in chart.lines for pattern in line.patterns)
    )


def _is_in_range(pattern: Pattern, chart: Chart) -> bool:
    masks = (*(limit.values for limit in pattern.limits), *pattern.only, *pattern.excluded)
    deal, hold = pattern.example or ((), 0)
    return (
        0 <= pattern.size <= HAND_SIZE
        and pattern.royal in (None, *chart.royals)
        and all(mask in _MASKS for mask in masks)
        and all(0 < x.cards < HAND_SIZE and 0 <= x.ranks < _MASKS.stop for x in pattern.clauses)
        and all(0 <= card < chart.deck.size for card in deal)
        and hold in HOLDS
    )
