"""How many lines a chart may have."""

from trainer.errors import InputError
from trainer.rules.cards import DEUCE, HAND_SIZE, Deck
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.rules import MAX_LINES, ChartLevel


def default_lines(game: Paytable, level: ChartLevel) -> int:
    """The most lines that a chart has unless another limit is asked for."""
    wilds = game.deck.wild_count
    if level is ChartLevel.SIMPLE:
        return max(len(game.lines), 9) + (7 if not wilds else 16 if wilds <= 4 else 22)
    if level is ChartLevel.BASIC:
        return 60
    usual = game.deck in (Deck(), Deck(wild=DEUCE))
    return 90 if not usual else 50 if wilds else 45


def check_searchable(spot: Spot) -> None:
    """Royals by order and by several suits make millions of deals: too many for several charts."""
    ordered = sum(royal.is_ordered for royal in spot.game.special_royals)
    if ordered and len(spot.game.special_royals) - ordered > 1 and spot.feature.stage(spot):
        raise InputError(
            f"Charts for {spot.feature.name} can be made with royals by order and at most one "
            "royal by suit, or with royals by suit alone."
        )


def check_line_limit(lines: int, deck: Deck) -> None:
    """Each section needs a line."""
    fewest = min(deck.wild_count, HAND_SIZE) + 1
    if not fewest <= lines <= MAX_LINES:
        raise InputError(f"A chart for this game has {fewest} to {MAX_LINES} lines, not {lines}.")
