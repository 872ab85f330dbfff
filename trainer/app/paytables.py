"""What a paytable returns, as it is edited or imported."""

from fractions import Fraction

from trainer.app.returns import best_return
from trainer.paytables.importer.read import Preview, preview
from trainer.paytables.importer.reading import Answers
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.appraisal import Appraisal, appraise


def appraise_draft(
    spot: Spot, origin: Paytable | None
) -> tuple[Appraisal, tuple[str, Fraction] | None]:
    """With the name and the return of the table that it was made from, if that differs."""
    game, hands = spot.game, spot.feature.hands(spot)
    if origin is None or origin == game:
        return appraise(spot), None
    coins = spot.coins if spot.coins in origin.bets and spot.coins != game.bets[-1] else None
    before = Spot.of(origin, coins, hands if hands in origin.feature.hand_counts else None)
    name = "the saved table" if origin.id == game.id else origin.name
    return appraise(spot), (name, best_return(before))


def appraise_import(
    source: str | bytes, name: str, answers: Answers
) -> tuple[Preview, Appraisal | None]:
    found = preview(source, name, answers)
    return found, appraise(Spot.of(found.reading.game)) if found.reading else None
