"""Looking up a hand: reading its cards while they are typed, and the answer in money."""

from typing import TYPE_CHECKING, NamedTuple

from trainer import figures
from trainer.errors import InputError
from trainer.rules.cards import HAND_SIZE, Card, Deck, Hand
from trainer.rules.machine import Machine
from trainer.rules.notation import parse_cards, parse_hand
from trainer.rules.spot import Spot
from trainer.solver.returns import known_return
from trainer.strategy.holds import name_hold

if TYPE_CHECKING:
    from trainer.solver.hand import Solution


class TypedHand(NamedTuple):
    """The cards that can be read so far, and what is wrong with the rest."""

    cards: Hand
    problem: str = ""


class HandAnswer(NamedTuple):
    headline: str
    detail: str


def read_typed_hand(text: str, deck: Deck) -> TypedHand:
    try:
        cards = parse_cards(text, deck)
        return TypedHand(parse_hand(text, deck) if len(cards) > HAND_SIZE else cards)
    except InputError as error:
        try:  # Most likely the last card is only half typed.
            return TypedHand(parse_cards(text.rpartition(" ")[0], deck)[:HAND_SIZE], str(error))
        except InputError:
            return TypedHand((), str(error))


def after_clicking(cards: Hand, card: Card) -> Hand:
    """A click takes a card back, adds one, or after a full hand starts the next."""
    if card in cards:
        return tuple(other for other in cards if other != card)
    return (card,) if len(cards) == HAND_SIZE else (*cards, card)


def needs_whole_game(spot: Spot) -> bool:
    """Whether a hold's value here depends on a return that has not been worked out yet."""
    return bool(spot.feature.stage(spot)) and known_return(spot) is None


def hand_answer(solution: "Solution", machine: Machine, currency: str) -> HandAnswer:
    """The best hold, what it is worth at the machine's bet, and what the next best gives up."""

    def title(mask: int) -> str:
        return name_hold(solution.deal, mask, solution.game).title

    best, *tied = solution.best
    bet = machine.wager_micros
    worth = f"worth {figures.money(best.ev * bet, currency)}"
    detail = f"That is what it returns on average for your {figures.money(bet, currency)} bet"
    if state := solution.spot.feature.describe(solution.spot):
        detail += f" ({state})"
    if not solution.is_exact:
        detail += ", with what it adds to later hands"
    detail += "."
    if tied:
        detail += f" It ties with {figures.counted(len(tied), 'other hold')}."
    if rival := next((hold for hold in solution.holds if hold.ev < best.ev), None):
        cost = figures.cost((best.ev - rival.ev) * bet, currency)
        detail += f" “{title(rival.mask)}” comes next, and gives up {cost}."
    return HandAnswer(f"Best: {title(best.mask)}, {worth}", detail)
