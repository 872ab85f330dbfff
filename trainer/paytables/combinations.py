"""Any plain game with a feature on it, such as Super Times Pay on one of the player's tables."""

from dataclasses import replace

from trainer.errors import InputError, quoted
from trainer.paytables.brands import Brand, BrandFigures
from trainer.paytables.library import library, library_ids
from trainer.rules.features.base import PLAIN
from trainer.rules.paytable import Paytable


def combine(brand: Brand, plain: Paytable) -> Paytable:
    """The library's own game if it lists this one. Raises InputError if there can be none."""
    if plain.feature != PLAIN:
        raise InputError(f"{quoted(plain.name)} has a feature already, and can have only one.")
    figures = _figures(brand, plain)
    combined = brand.applied(plain, figures)
    listed = next((game for game in library() if game == combined), None)
    if listed and plain.id in library_ids():
        return listed
    if figures.family and not listed:
        borrowed = (
            f"Its {brand.name} figures are borrowed from other {figures.family} tables: "
            "check them on the machine."
        )
        return brand.applied(plain, figures._replace(note=f"{borrowed} {figures.note}"))
    return combined


def _figures(brand: Brand, plain: Paytable) -> BrandFigures:
    """A table of the player's takes the family of the library game that pays most like it."""
    if plain.id in library_ids():
        return brand.figures_for(plain.family)
    pays = set(zip(plain.lines, plain.parts[-1], strict=True))
    alike = [
        game
        for game in library()
        if (game.deck, game.feature, set(game.lines)) == (plain.deck, PLAIN, set(plain.lines))
    ]
    nearest = max(
        alike,
        key=lambda game: len(pays.intersection(zip(game.lines, game.parts[-1], strict=True))),
        default=replace(plain, family=""),
    )
    return brand.figures_for(nearest.family)
