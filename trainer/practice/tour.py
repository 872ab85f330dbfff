"""The machine in five minutes: things to try, with the figures of the player's own game."""

import random
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.figures import MICROS_PER_UNIT, counted, money, percent
from trainer.paytables.export import grouped_pay
from trainer.practice.lessons.terms import line_meaning
from trainer.rules.cards import HAND_SIZE, HOLD_ALL, Hand, Hold, hand_label, held_cards
from trainer.rules.classify import Category
from trainer.rules.examples import example_hands
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.solver.hand import HoldValue, Solution
from trainer.strategy.holds import name_hold, why_unpaid

_SEARCHED, _DRAWS = 600, 1000


class Option(NamedTuple):
    """Something to click in the tour, and what comes of it."""

    text: str
    reply: str
    is_right: bool = False
    #: Cards to show on it.
    deal: Hand = ()
    hold: Hold = HOLD_ALL
    #: The bet that the glass turns to, and the line that it lights.
    spot: Spot | None = None
    lit: int | None = None


class WinningHand(NamedTuple):
    title: str
    meaning: str
    example: Hand


class Puzzle(NamedTuple):
    """A deal to play, options under one glass or two, or a list of hands to read."""

    #: Its place in `course.TOUR_STOPS`.
    stop: int
    prompt: str
    glasses: tuple[Spot, ...]
    options: tuple[Option, ...] = ()
    deal: Hand = ()
    #: What is said once the deal has been played.
    moral: str = ""
    winning_hands: tuple[WinningHand, ...] = ()


class Tour:
    """A puzzle that a game gives no ground for, such as the bet where there is one, is left out."""

    def __init__(self, machine: Machine, symbol: str, rng: random.Random) -> None:
        self._machine, self._symbol, self._rng = machine, symbol, rng
        self._spot, self._game = machine.glass, machine.game
        deck = range(self._game.deck.size)
        plain, deals = self._spot.plain, (rng.sample(deck, HAND_SIZE) for _ in range(_SEARCHED))
        self._solved = [Solution(tuple(deal), plain) for deal in deals]

    def puzzles(self) -> list[Puzzle]:
        return [*self._hands(), *self._what_pays(), *self._name(), *self._coins(), *self._luck()]

    def _money(self, coins: Fraction | float) -> str:
        return money(coins * self._machine.coin * MICROS_PER_UNIT, self._symbol)

    def _pay(self, hand: Hand) -> Fraction:
        return self._game.pay(self._game.outcome(hand, self._spot.coins), self._spot.coins)

    def _hands(self) -> Iterator[Puzzle]:
        examples = zip(self._game.lines, example_hands(self._game, self._spot.coins), strict=True)
        paid = [(line, hand) for line, hand in examples if hand and self._pay(hand)]
        hands = (WinningHand(line.title, line_meaning(line), hand) for line, hand in paid)
        prompt = (
            "Video poker pays you for ending with one of these hands of five cards.\n\n"
            "A card’s rank is its number or letter. From low to high, the ranks are 2 to 10, J "
            "(jack), Q (queen), K (king) and A (ace). Its suit is ♣, ♦, ♥ or ♠.\n\n"
            "You do not have to learn the list now. Each lesson explains the hands that it uses."
        )
        yield Puzzle(0, prompt, (self._spot,), winning_hands=tuple(hands))

    def _what_pays(self) -> Iterator[Puzzle]:
        game, spot = self._game, self._spot
        winners = sorted(
            (each for each in self._solved if self._pay(each.deal)),
            key=lambda each: (self._pay(each.deal), any(map(game.deck.is_wild, each.deal))),
        )
        kept = (each for each in winners if not _misses(each.best[0]))
        if not (first := next(kept, None)):
            return
        title = game.lines[game.outcome(first.deal, spot.coins)].title
        cards = hand_label(held_cards(first.deal, first.best[0].mask))
        yield Puzzle(
            0,
            "You are dealt five cards. You hold the ones that you want, and the rest are replaced, "
            f"once. This hand is already a winner: {title} is lit in the table of pays, "
            "which players call the glass.\n\n"
            f"Click {cards} to hold them, then press Draw.",
            (spot.plain,),
            deal=first.deal,
            moral="The machine pays on your final five cards alone. There is no dealer to beat.",
        )
        yield from self._wild(winners)
        losers = [each.deal for each in self._solved if not self._pay(each.deal)]
        if not losers:
            return
        loser = next((deal for deal in losers if why_unpaid(deal, game)), losers[0])
        paid = sorted(filter(None, example_hands(game, spot.coins)), key=self._pay)
        paid = [hand for hand in paid if self._pay(hand)]
        nothing = f"Right, no win. {why_unpaid(loser, game) or 'It is on no line of the glass'}."
        options = [Option("", nothing, True, loser)]
        for hand in dict.fromkeys([paid[0], paid[len(paid) // 3]]):
            line, pay = game.outcome(hand, spot.coins), self._pay(hand)
            reply = f"That is {game.lines[line].title}, lit on the glass: {self._money(pay)}"
            reply += ", which is just your bet back." if pay == spot.wager else "."
            options.append(Option("", reply, False, hand, lit=line))
        self._rng.shuffle(options)
        prompt = (
            "The glass lists every hand that pays. Point at a line to see an example.\n\n"
            "One of the hands under the glass pays nothing. Click it."
        )
        yield Puzzle(0, prompt, (spot,), tuple(options))

    def _wild(self, winners: list[Solution]) -> Iterator[Puzzle]:
        game = self._game
        for each in winners:
            held = held_cards(each.deal, each.best[0].mask)
            if (wilds := [*filter(game.deck.is_wild, held)]) and not _misses(each.best[0]):
                title = game.lines[game.outcome(each.deal, self._spot.coins)].title
                prompt = (
                    f"This game has {game.deck.describe()}. A wild card stands for whichever card "
                    f"pays you most: with {hand_label(wilds)}, this hand is {title}.\n\n"
                    f"Hold {hand_label(held)}, and draw."
                )
                moral = "The machine works out what a wild card is. You only have to hold it."
                yield Puzzle(0, prompt, (each.spot,), deal=each.deal, moral=moral)
                return

    def _name(self) -> Iterator[Puzzle]:
        game, spot, first = self._game, self._spot, self._game.columns[0]
        kinds = [line.kind for line in game.lines]
        named = [kinds.index(k) for k in (Category.FULL_HOUSE, Category.FLUSH) if k in kinds]
        if len(named) < 2:
            named = [*game.precedence(first)[len(kinds) // 2 :][:2]]
        pays = [game.pay(line, first) / first for line in named]
        if len(named) < 2 or not all(pays):
            return
        one, other = (game.lines[line].title for line in named)
        steps = [Fraction(1) if pay >= 2 else Fraction(0) for pay in pays]
        name = _slashed(pays)
        short = _slashed([pay - step for pay, step in zip(pays, steps, strict=True)])
        look = f"Look at {one} and {other}, in the column that is lit"
        look += "." if first == 1 else f", and divide by its {first} coins."
        replies = {
            _slashed([pay * game.columns[-1] for pay in pays]): look,
            short: look,
            name: f"Right: {one} and {other} pay {name.replace('/', ' and ')} for each coin.",
        }
        yield Puzzle(
            1,
            "Two machines with the same name can pay differently, so players name them by two "
            "figures. “9/6” means that a full house pays 9 for one coin, and a flush 6.\n\n"
            f"Find {one} and {other} on this glass. What would you call it?",
            (spot.plain._replace(coins=first),),
            tuple(Option(text, replies[text], text == name) for text in sorted(replies)),
        )
        if not any(steps):
            return
        worse = spot._replace(game=_cut(game, dict(zip(named, steps, strict=True))))
        good, bad = optimal_return(spot), optimal_return(worse)
        hourly = money(self._machine.hourly_micros(good - bad), self._symbol)
        verdict = (
            f"Played perfectly, the {name} glass pays back {percent(good)} of what you bet, and "
            f"the {short} one {percent(bad)}. At your stake that is "
            f"{hourly} an hour, for a look at two lines."
        )
        glasses = self._rng.sample([spot, worse], 2)
        options = [
            Option(text, f"Right. {verdict}" if glass == spot else f"That one is {short}.")
            for text, glass in zip(("The top one", "The bottom one"), glasses, strict=True)
        ]
        right = glasses.index(spot)
        options[right] = options[right]._replace(is_right=True)
        prompt = "These two machines have the same name. Which would you sit at?"
        yield Puzzle(1, prompt, tuple(glasses), tuple(options))

    def _coins(self) -> Iterator[Puzzle]:
        game, hands = self._game, self._spot.feature.hands(self._spot)
        bets = sorted({*game.bets[:3], *game.bets[-2:]})
        returns = {spot: optimal_return(spot) for spot in (Spot.of(game, n, hands) for n in bets)}
        best, worst = max(returns.values()), min(returns.values())
        options = []
        for spot, share in returns.items():
            top = game.precedence(spot.coins)[0]
            each = grouped_pay(round(game.pay(top, spot.coins) / spot.coins, 2))
            reply = (
                f"At {counted(spot.coins, 'coin')}, {game.lines[top].title} pays {each} for each "
                f"coin, and the game returns {percent(share)}. "
            )
            if spot.coins == game.feature.bet:
                reply += f"This bet turns on {game.feature.name}. "
            if best == worst:
                reply += "On this glass every bet returns the same."
            elif share == best:
                reply += (
                    f"Right: that is up to {percent(best - worst)} more. If this bet is too much, "
                    "play a cheaper machine, and not fewer coins."
                )
            else:
                reply += "Another bet returns more."
            options.append(Option(counted(spot.coins, "coin"), reply, share == best, spot=spot))
        prompt = (
            "Each column of the glass is a bet. Try the bets under it, and watch the top line. "
            "Which is best?"
        )
        if game.feature.summary:
            prompt = f"{game.feature.name}: {game.feature.summary}\n\n{prompt}"
        if options[1:]:
            yield Puzzle(2, prompt, (self._spot,), tuple(options))

    def _luck(self) -> Iterator[Puzzle]:
        def surprise(solution: Solution) -> tuple[bool, bool, bool]:
            """A draw that mostly loses, and beats a simpler hold that wins more often."""
            best, rival = solution.best[0], _rival(solution)
            is_clear = best.ev - rival.ev > Fraction(1, 10) and _misses(best) > Fraction(1, 2)
            sizes = best.mask.bit_count(), rival.mask.bit_count()
            return is_clear and _misses(best) > _misses(rival), sizes == (4, 2), best.ev < 2

        draws = [each for each in self._solved if each.best[0].mask.bit_count() == 4]
        candidates = (each for each in draws or self._solved if len(each.best) == 1)
        if not (solution := max(candidates, key=surprise, default=None)):
            return
        deal, plain, best = solution.deal, solution.spot, solution.best[0]
        cards = hand_label(held_cards(deal, best.mask)) or "nothing"
        feature = self._spot.feature
        aside = f"Leave {feature.name} aside for now. " if feature.carries else ""
        yield Puzzle(
            3,
            f"{aside}The right play here is to hold {cards}. Do that, and draw.",
            (plain,),
            deal=deal,
            moral=f"This play is right, and yet it wins nothing {percent(_misses(best), 0)} of "
            "the time. One draw says nothing about a hold.",
        )
        pays = [self._game.pay(n, plain.coins) for n in range(len(self._game.lines) + 1)]
        options, rival = [], _rival(solution)
        for hold in (rival, best):
            paid = self._rng.choices(pays, list(hold.outcomes.values()), k=_DRAWS)
            reply = (
                f"It won {sum(map(bool, paid))} times, and paid {self._money(sum(paid))}. On "
                f"average {_DRAWS:,} draws pay {self._money(hold.ev * plain.coins * _DRAWS)}. "
            )
            if hold is best:
                reply += (
                    f"The other hold pays {self._money(rival.ev * plain.coins * _DRAWS)}.\n\n"
                    "The right play is the one that pays most on average, however often it loses. "
                    "So the trainer judges your hold, and never your luck."
                )
            title = name_hold(deal, hold.mask, self._game).title
            options.append(Option(title, reply, hold is best, deal, hold.mask))
        prompt = f"Click each hold to play it {_DRAWS:,} times. Which pays more?"
        yield Puzzle(3, prompt, (plain,), tuple(options))


def _misses(hold: HoldValue) -> Fraction:
    """The chance that it wins nothing."""
    *wins, nothing = hold.outcomes.values()
    return Fraction(nothing, nothing + sum(wins))


def _rival(solution: Solution) -> HoldValue:
    best = solution.best[0].mask
    return max((solution[mask] for mask in range(HOLD_ALL + 1) if mask != best), key=lambda h: h.ev)


def _slashed(pays: list[Fraction]) -> str:
    return "/".join(f"{float(pay):g}" for pay in pays)


def _cut(game: Paytable, steps: dict[int, Fraction]) -> Paytable:
    """The game with these lines paying so much less for each coin."""
    pays = tuple(
        tuple(
            max(Fraction(0), pay - steps.get(line, 0) * n)
            for pay, n in zip(row, game.columns, strict=True)
        )
        for line, row in enumerate(game.pays)
    )
    return replace(game, pays=pays, id="")
