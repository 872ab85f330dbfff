"""What a player asks about a game, in money."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.bankroll.trip import BIG_WIN, COIN, HOURS, PACE, RISE, RISK, WHOLE, Jackpot, Terms
from trainer.rules.machine import DEFAULT_PACE
from trainer.rules.meters import Meter, jackpot_of, metered
from trainer.rules.spot import Spot

DEFAULT_BIG_WIN = 2000


class PlayerLevel(NamedTuple):
    #: The share of each bet that the player's mistakes give up.
    loss_bets: float
    #: How that is known, to end a sentence with: "over 1,200 graded hands".
    basis: str
    #: Whether it rests on too few hands to rely on.
    is_rough: bool = False


class TripLength(NamedTuple):
    amount: Fraction
    in_hours: bool = False

    def deals(self, pace: Fraction) -> int:
        return (
            max(1, round(HOURS(self.amount) * pace)) if self.in_hours else int(WHOLE(self.amount))
        )


@dataclass(frozen=True, slots=True)
class TripPlan:
    #: As the glass pays, without the meters.
    spot: Spot
    #: A coin's value, in money.
    coin: Fraction
    #: In bets. None is for whatever the trip needs.
    bankroll: Fraction | None
    #: None when play never ends.
    deals: int | None
    play: int = 1
    cashback: Fraction = Fraction(0)
    #: Deals an hour.
    pace: Fraction = Fraction(DEFAULT_PACE)
    #: The risk of ruin for which to find a bankroll.
    risk: Fraction = Fraction(5, 100)
    #: In money: deals that pay this much or more are counted.
    big_win: Fraction = Fraction(DEFAULT_BIG_WIN)
    symbol: str = "$"
    #: The first is the one that a player would play until it hits.
    meters: tuple[Meter, ...] = ()

    def __post_init__(self) -> None:
        COIN(self.coin)
        PACE(self.pace)
        RISK(self.risk)
        BIG_WIN(self.big_win)
        self.terms()
        for meter in self.meters:
            RISE(meter.rise)

    @property
    def today(self) -> Spot:
        """With the meters as they stand."""
        return metered(self.spot, self.meters, self.coin)

    @property
    def jackpots(self) -> tuple[Jackpot, ...]:
        """The meters that make a difference. Once hit, each falls to its reset, or the glass."""
        spot, found = self.spot, []
        for meter in self.meters:
            line = spot.game.lines.index(meter.line)
            now, after = self.today.game.pay(line, spot.coins), spot.game.pay(line, spot.coins)
            if meter.reset is not None:
                after = jackpot_of(spot, meter.reset, self.coin)
            found.append(Jackpot(line, now, after, meter.rise))
        return tuple(each for each in found if each.now != each.after or each.rise)

    def terms(self, loss_bets: float = 0) -> Terms:
        bankroll = Fraction(self.play) if self.bankroll is None else self.bankroll
        loss = Fraction(f"{loss_bets:.8f}")
        return Terms(bankroll, self.cashback, self.play, loss, self.big_win / self.bet)

    @property
    def bet(self) -> Fraction:
        """What one hand costs, in money."""
        return self.coin * self.spot.wager

    @property
    def bet_noun(self) -> str:
        """What one bet buys: a hand or, where it pays for several levels, a game."""
        return "hand" if self.spot.wager == self.spot.coins else "game"

    @property
    def deal_noun(self) -> str:
        return "deal" if self.bet_noun == "hand" else "game"

    @property
    def trip_noun(self) -> str:
        """What the trip is counted in."""
        return self.bet_noun if self.play == 1 else self.deal_noun

    def margin(self, bets: float | None) -> str:
        """` ± $0.22`; empty if there is none, or it is under a cent."""
        return f" ± {self.round_money(bets)}" if bets and bets * self.bet >= 0.01 else ""

    def money(self, bets: Fraction | float, *, signed: bool = False) -> str:
        micros = Fraction(bets) * self.bet * figures.MICROS_PER_UNIT
        return figures.money(micros, self.symbol, signed=signed)

    def round_money(
        self,
        bets: Fraction | float,
        *,
        signed: bool = False,
        to_whole: Callable[[Fraction], int] = round,
    ) -> str:
        """Without cents, unless they are a large part of it."""
        amount = Fraction(bets) * self.bet
        whole = to_whole(amount) / self.bet if abs(amount) >= 20 else bets
        return self.money(whole, signed=signed).removesuffix(".00")

    def count(self) -> str:
        """`1,600 hands`, or `1,600 deals of 3 hands`."""
        deals = figures.counted(self.deals or 0, self.trip_noun)
        return deals if self.play == 1 else f"{deals} of {self.play} hands"

    def time(self) -> str:
        """`about 2.7 hours`."""
        hours = float((self.deals or 0) / self.pace)
        if hours <= 1:
            return f"about {figures.counted(max(1, round(hours * 60)), 'minute')}"
        return f"about {f'{hours:,.1f}'.removesuffix('.0')} hours"
