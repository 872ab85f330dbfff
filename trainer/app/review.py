"""What happened in some sessions. Each figure is a plain sum over the hands as they were played."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.practice.statistics import Split, split
from trainer.practice.tally import Totals
from trainer.progress import report_progress
from trainer.solver.returns import cached_return
from trainer.storage.filing import filing_id, game_name
from trainer.storage.history.log import Found, LogFilter
from trainer.storage.history.sessions import ALL, Part, Scope, read_sessions
from trainer.storage.history.steps import RunningSums, running_sums
from trainer.storage.history.store import HistoryView
from trainer.strategy.holds import titles_apart


class GameResults(NamedTuple):
    #: As it was last played.
    name: str
    totals: Totals


@dataclass(frozen=True, slots=True)
class Results:
    #: Each session's totals, oldest first.
    sessions: list[Totals]
    #: Over all of a game's bets, pays and meters. The most played comes first.
    games: list[GameResults]
    totals: Totals
    split: Split
    running: RunningSums


def results_of(history: HistoryView, scope: Scope = ALL) -> Results:
    """It may have to solve the games that were played, so call it in the analysis process."""
    with history.reading() as db:
        sessions = read_sessions(db, scope)
        parts = [part for session in sessions for part in session.parts]
        spots = {part.place: part.spot for part in parts if part.totals.wagered}
        returns: dict[tuple[int, int, int], Fraction] = {}
        for place, spot in spots.items():
            report_progress(len(returns) / len(spots))
            returns[place] = cached_return(spot)
        running = running_sums(db, scope, sessions, returns)
    by_game: dict[str, list[Part]] = defaultdict(list)
    by_place: dict[tuple[int, int, int], list[Totals]] = defaultdict(list)
    for part in parts:
        by_game[filing_id(part.spot.game)].append(part)
        by_place[part.place].append(part.totals)
    games = [
        GameResults(game_name(own[-1].spot.game), Totals.sum(part.totals for part in own))
        for own in by_game.values()
    ]
    return Results(
        sessions=[session.totals for session in sessions],
        games=sorted(games, key=lambda game: -game.totals.deals),
        totals=Totals.sum(game.totals for game in games),
        split=split((Totals.sum(by_place[place]), best) for place, best in returns.items()),
        running=running,
    )


def results_words(totals: Totals, currency: str) -> tuple[str, str]:
    """What the player won and what their mistakes cost, and a line of the figures behind that."""
    if not totals.wagered:
        hands = figures.counted(totals.deals, "hand")
        return f"You played {hands}, and none for credits.", "Exams and drills have no result."
    result = figures.money(abs(totals.result_micros), currency)
    outcome = f"You {'won' if totals.result_micros > 0 else 'lost'} {result}"
    headline = outcome if totals.result_micros else "You broke even"
    bet = figures.money(totals.wager_micros, currency)
    details = [f"You bet {bet} on {figures.counted(totals.wagered, 'deal')}."]
    if totals.loss_micros and (share := totals.return_given_up):
        cost = figures.cost(totals.loss_micros, currency)
        cause = "Your chart and your mistakes" if totals.chart_loss_micros else "Mistakes"
        headline += f". {cause} gave up {cost}, or {figures.percent(share)} of your bets"
    elif totals.graded:
        headline += ", with no mistakes"
    if totals.chart_loss_micros:
        details.append(f"Your chart gave up {figures.cost(totals.chart_loss_micros, currency)}.")
    if totals.saved_micros > 0:
        details.append(f"Coach won back {figures.cost(totals.saved_micros, currency)} for you.")
    return f"{headline}.", " ".join(details)


def found_words(search: LogFilter, found: Found, currency: str) -> tuple[str, str]:
    """What the hands that a search found cost, and which of them cost the most."""
    count = figures.counted(len(found), "mistake" if search.mistakes_only else "hand")
    record = found.costliest
    if record is None or record.verdict is None:
        return f"{count}." if search.mistakes_only else f"{count}, with no mistakes.", ""
    cost, stake = figures.cost(found.cost_micros, currency), record.stake
    if 0 < found.in_play_micros < found.cost_micros:
        cost += f", of which {figures.cost(found.in_play_micros, currency)} was in Play"
    held, best = titles_apart(record.deal, record.chosen, record.verdict.best, stake.game)
    most = figures.cost(stake.micros(record.verdict.loss_bets), currency)
    return (
        f"{count} cost {cost}."
        if search.mistakes_only
        else f"{count}, whose mistakes cost {cost}.",
        f"The costliest, at {most}, was “{held}” when “{best}” was better.",
    )
