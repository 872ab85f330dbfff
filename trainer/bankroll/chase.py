"""The plan that a progressive player follows: play until the first meter hits."""

from trainer.bankroll.model import RiskModel, risk_model
from trainer.bankroll.trip import Chase, Terms
from trainer.bankroll.unlimited import until_hit
from trainer.rules.meters import with_jackpots


def chase(model: RiskModel, terms: Terms) -> Chase | None:
    """None if there is no meter, or its line never comes. Any other meter pays at most once."""
    if not model.jackpots:
        return None
    main, *others = model.jackpots
    alone = risk_model(with_jackpots(model.spot, {other.line: other.after for other in others}))
    chances = alone.at_least_one(terms.play, 1).tolist()
    if not chances[main.line]:
        return None
    deals, wager = 1 / chances[main.line], model.spot.wager
    hands, share = deals * terms.play, alone.line_returns[main.line]
    # The hands that hit are paid the reset, and one of them the rest of the meter too.
    rest = float(main.now - main.after) / wager + float(main.rise) * hands
    prize = hands * share * float(main.after / main.now) + rest * alone.win_multiplier(main.line)
    on_the_way = deals * float(terms.cost) - hands * (float(alone.mean) - share)
    for other in others:
        comes_first = chances[other.line] / (chances[other.line] + chances[main.line])
        on_the_way -= comes_first * float(other.now - other.after) / wager
    cashback = hands * float(terms.cashback)
    return Chase(main.line, deals, on_the_way, prize, cashback, until_hit(alone, terms, main.line))
