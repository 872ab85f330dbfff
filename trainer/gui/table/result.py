"""What the machine itself says of a round: the line that its cards make, and the win."""

from collections import Counter

from trainer.gui.preferences import Preferences
from trainer.gui.table.pays import PayWords
from trainer.paytables.export import grouped_pay
from trainer.practice.record import Mode
from trainer.practice.round import Phase, Round
from trainer.rules.cards import Hand
from trainer.rules.paytable import Paytable
from trainer.strategy.holds import why_unpaid


def result_of(round_: Round, prefs: Preferences, names: bool = False) -> str:
    """The words over the cards.

    As on a machine, a hand that pays nothing is not named, except in Show or with `names`.
    """
    stake, game, outcomes = round_.stake, round_.stake.game, round_.outcomes
    names = names or round_.mode is Mode.SHOW
    if round_.phase is not Phase.DRAWN or round_.record is None:
        if game.pay(outcomes[0], stake.coins):
            return game.lines[outcomes[0]].title
        return _unpaid("No win yet", round_.deal, game) if names else ""
    coins, money = round_.record.payout_coins, prefs.money(round_.record.payout_micros)
    if not coins:
        is_named = names and stake.hands == 1
        return (_unpaid("No win", round_.finals[0], game) if is_named else "") or "No win"
    won = f"{grouped_pay(coins)} {'coin' if coins == 1 else 'coins'}"
    if PayWords.of(stake, prefs.machine, prefs.settings.currency).metered.intersection(outcomes):
        won = money
    elif round_.kind.is_wagered:
        won += f" ({money})"
    if stake.hands == 1:
        return f"{game.lines[outcomes[0]].title} pays {won}"
    winners = sum(count for line, count in Counter(outcomes).items() if game.pay(line, stake.coins))
    return f"{winners} of {stake.hands} hands {'won' if round_.has_won else 'paid back'} {won}"


def _unpaid(lead: str, hand: Hand, game: Paytable) -> str:
    why = why_unpaid(hand, game)
    return f"{lead}. {why}" if why else ""
