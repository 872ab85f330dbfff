"""The chart line that applies to a deal."""

from fractions import Fraction
from typing import NamedTuple

from trainer.rules.cards import Hand
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.charts.presets import BASIC, EXPERT, SIMPLE, chart_of
from trainer.strategy.charts.rules import Chart, Play
from trainer.strategy.charts.wording import pattern_text, section_title, spoken_as
from trainer.strategy.holds import name_hold


class ChartAdvice(NamedTuple):
    #: The line's number, and the phrase of it that matches.
    text: str
    #: Which chart it is.
    source: str
    #: The title of the chart's hold, and the share of the bet that it gives up.
    held: str
    loss: Fraction


def chart_advice(deal: Hand, spot: Spot, kept: Chart | None) -> ChartAdvice:
    """From the player's chart; without one, from the shortest chart that plays the deal best."""
    solution = Solution(deal, spot)
    if kept and (own := kept.play(deal)):
        return _advice(solution, kept, "your chart", own)
    for length in (SIMPLE, BASIC, EXPERT):
        chart = chart_of(spot, length)
        play = chart.matches(deal)[0]
        if solution[play.hold].ev == solution.best[0].ev:
            break
    return _advice(solution, chart, f"the {length.name} chart", play)


def _advice(solution: Solution, chart: Chart, name: str, play: Play) -> ChartAdvice:
    line = chart.lines[play.line]
    said = spoken_as(line, play.pattern)
    text = f"Line {play.line + 1}: {pattern_text(said, line.wilds, chart)}"
    if stage := solution.spot.feature.stage(solution.spot):
        name += f" for {solution.spot.feature.stage_name} {stage}"
    section = section_title(line.wilds, chart.deck)
    source = f"From {name}, under “{section}”." if section else f"From {name}."
    loss = solution.best[0].ev - solution[play.hold].ev
    held = name_hold(solution.deal, play.hold, solution.game).title
    return ChartAdvice(text, source, held, loss)
