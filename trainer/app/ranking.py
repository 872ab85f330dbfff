"""The player's machines, ranked by what they pay and by what they need."""

import csv
import io
import time
from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.app.machines import meters_text
from trainer.app.trips import TripAims, trip_level, trip_plan
from trainer.bankroll.cached import cached_figures, known_figures
from trainer.bankroll.trip import Estimate
from trainer.cache import DiskCache
from trainer.paytables.file_format import spot_digest
from trainer.rules.machine import Machine
from trainer.solver.returns import cached_return
from trainer.storage.export import as_text
from trainer.storage.history.store import HistoryView
from trainer.storage.machines import saved_machines

_MOMENT_S = 0.3
_VARIANCES: DiskCache[float] = DiskCache(__name__)


class RankBy(StrEnum):
    """The values are stored in the settings."""

    RETURN = "return"
    HOUR = "hour"
    OWN_HOUR = "own hour"
    BANKROLL = "bankroll"


class RankedMachine(NamedTuple):
    """A machine's figures. Each is None until it is known."""

    machine: Machine
    #: Under perfect play, before cash back.
    optimal_return: Fraction | None = None
    variance: float | None = None
    #: In bets, for the trip.
    bring: Estimate | None = None
    #: The share of each bet that the player gives up.
    loss: float | None = None

    @property
    def total_return(self) -> Fraction | None:
        return None if self.optimal_return is None else self.optimal_return + self.machine.cashback

    @property
    def hourly_micros(self) -> float | None:
        """What an hour of perfect play wins. Negative is a cost."""
        total = self.total_return
        return None if total is None else self.machine.hourly_micros(total - 1)

    @property
    def own_hourly_micros(self) -> float | None:
        if self.hourly_micros is None or self.loss is None:
            return None
        return self.hourly_micros - self.machine.hourly_micros(self.loss)

    @property
    def bankroll_micros(self) -> float | None:
        bet_micros = self.machine.wager_micros / self.machine.hands
        return self.bring.value * bet_micros if self.bring else None

    def figure(self, by: RankBy) -> Fraction | float | None:
        return {
            RankBy.RETURN: self.total_return,
            RankBy.HOUR: self.hourly_micros,
            RankBy.OWN_HOUR: self.own_hourly_micros,
            RankBy.BANKROLL: self.bankroll_micros,
        }[by]


class RankingStep(NamedTuple):
    """One machine's figures to work out."""

    machine: Machine
    with_bankroll: bool


def in_order(ranking: Iterable[RankedMachine], by: RankBy) -> list[RankedMachine]:
    """The best first. Machines whose figure is not known come last."""

    def place(ranked: RankedMachine) -> tuple[bool, float, str]:
        value, sign = ranked.figure(by), 1 if by is RankBy.BANKROLL else -1
        return value is None, sign * float(value or 0), ranked.machine.name.casefold()

    return sorted(ranking, key=place)


def machines_by_return() -> list[RankedMachine]:
    ranking = (RankedMachine(machine, cached_return(machine.spot)) for machine in saved_machines())
    return in_order(ranking, RankBy.RETURN)


def known_ranking(aims: TripAims) -> list[RankedMachine]:
    """The saved machines, with whatever is already known of them. Nothing is solved."""
    ranking = []
    for machine in saved_machines():
        value, bring = known_figures(trip_plan(machine, aims))
        variance = _VARIANCES.get(spot_digest(machine.spot))
        ranking.append(RankedMachine(machine, value, variance, bring))
    return ranking


def steps_left(ranking: Sequence[RankedMachine]) -> list[RankingStep]:
    """Returns are quick, so they all come before any bankroll."""
    # Plain games are quicker, so they come first; and each deck's tables are built only once.
    ranking = sorted(
        ranking,
        key=lambda each: (bool(each.machine.game.feature.name), repr(each.machine.game.deck)),
    )
    returns = [each for each in ranking if None in (each.optimal_return, each.variance)]
    return [
        *(RankingStep(each.machine, False) for each in returns),
        *(RankingStep(each.machine, True) for each in ranking if each.bring is None),
    ]


def work_out(steps: Sequence[RankingStep], aims: TripAims) -> list[RankedMachine]:
    """The figures of as many of the first steps as a moment allows."""
    from trainer.solver.game import analyze

    found, deadline_s = [], time.monotonic() + _MOMENT_S
    for machine, with_bankroll in steps:
        plan, value = trip_plan(machine, aims), cached_return(machine.spot)
        bring = (cached_figures if with_bankroll else known_figures)(plan)[1]
        variance = float(analyze(machine.spot).variance)
        _VARIANCES.put(spot_digest(machine.spot), variance)
        found.append(RankedMachine(machine, value, variance, bring))
        if time.monotonic() > deadline_s:
            break
    return found


def ranking_losses(
    machines: list[Machine], aims: TripAims, history: HistoryView, ready_loss: float
) -> list[float | None]:
    levels = (trip_level(machine, aims, history, ready_loss)[0] for machine in machines)
    return [level.loss_bets if level else None for level in levels]


def ranking_csv(ranking: Iterable[RankedMachine], symbol: str) -> str:
    """With the byte order mark that Excel needs. An unknown figure is an empty cell."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        ("name", "game", "denomination", "coins", "hands", "meters", "cash_back_percent", "pace",
         "return_percent", "per_hour", "per_hour_at_your_level", "trip_bankroll", "variance")
    )  # fmt: skip
    for ranked in ranking:
        machine, paid = ranked.machine, ranked.total_return
        money = ranked.hourly_micros, ranked.own_hourly_micros, ranked.bankroll_micros
        writer.writerow(
            (
                *map(as_text, (machine.name, machine.game.name)),
                *(float(machine.coin), machine.coins, machine.hands),
                as_text(meters_text(machine, symbol)),
                *(float(100 * machine.cashback), machine.pace),
                None if paid is None else round(float(100 * paid), 4),
                *(None if m is None else f"{m / figures.MICROS_PER_UNIT:.2f}" for m in money),
                None if ranked.variance is None else round(ranked.variance, 2),
            )
        )
    return "\ufeff" + out.getvalue()
