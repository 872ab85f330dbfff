"""What only playing a chart can show: an example of each row, and rows that need a second look."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from trainer.errors import quoted
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.strategy.charts.matching import matches_of
from trainer.strategy.charts.played import PlayedChart, play_chart
from trainer.strategy.charts.reading.result import Reading, Row
from trainer.strategy.charts.rules import Chart

#: The player is told of a choice that a line leaves open if the worse hold would cost this much.
_WORTH_SAYING = 0.0001


def with_findings(reading: Reading, spot: Spot) -> Reading:
    """With an example of each row, and warnings of rows that never apply or leave a choice."""
    rows, warnings = list(reading.rows), list(reading.warnings)
    for number, chart in enumerate(reading.charts.charts):
        played = play_chart(chart, spot)
        # Playing adds a last line to each section that needs one, which moves the lines after it.
        places = [place for place, line in enumerate(played.lines) if _is_own(played, chart, place)]
        for index, row in enumerate(rows):
            if row.chart == number and row.lines:
                own = [places[line] for line in row.lines]
                shown = next((played.lines[x] for x in own if played.lines[x].frequency), None)
                example = (shown or played.lines[own[0]]).example
                text = played.lines[own[0]].text
                rows[index] = replace(row, reading=text, example=example if example.deal else None)
                warnings += _warnings(row, played, own)
    return Reading(tuple(rows), reading.charts, tuple(warnings))


def _is_own(played: PlayedChart, chart: Chart, place: int) -> bool:
    wilds = played.lines[place].rule.wilds
    earlier = sum(line.rule.wilds == wilds for line in played.lines[:place])
    return earlier < sum(line.wilds == wilds for line in chart.lines)


def _warnings(row: Row, played: PlayedChart, places: list[int]) -> Iterator[str]:
    """For a row that never applies, and for one that leaves open a choice that matters."""
    lines, name = (
        [played.lines[place] for place in places],
        f"Row {row.number}, {quoted(row.text)},",
    )
    if not any(line.frequency or line.rule.is_last_resort for line in lines):
        can_match = any(line.example.deal for line in lines)
        why = "a higher line always does" if can_match else "no deal in this game matches it"
        yield f"{name} can never apply, since {why}. It is kept."
    cost = sum(_cost_of_the_worse(played, place) for place in places)
    if cost > _WORTH_SAYING:
        yield (
            f"{name} can fit two holds, and does not say which to take. It is read as the better "
            f"one. Taking the worse would cost {cost:.2%} of your bets."
        )


def _cost_of_the_worse(played: PlayedChart, place: int) -> float:
    """What a line loses if its reader always takes the worse hold, where that is a real choice.

    It is no real choice if one hold contains the other, as a full house does three of a kind.
    """
    line = played.lines[place].rule
    is_open = line.better and line.competing
    if not (is_open or any(pattern.better and pattern.two_ways for pattern in line.patterns)):
        return 0
    values, applies = deal_values(played.spot), played.line_by_deal == place
    losses = np.zeros(len(applies), np.int64)
    for pattern in line.patterns:
        for lowest in (False, True) if pattern.better else (pattern.lowest,):
            by_rank = replace(pattern, better=False, lowest=lowest)
            matches = matches_of(by_rank, line.wilds, played.chart)
            holds, taken = matches.holds, played.hold_by_deal[matches.deals]
            shared = holds & taken
            is_choice = applies[matches.deals] & (shared != holds) & (shared != taken)
            deals = matches.deals[is_choice].astype(np.int64)
            loss = values.of(taken[is_choice], deals) - values.of(holds[is_choice], deals)
            losses[deals] = np.maximum(losses[deals], loss)
    return float(values.mean(losses))
