"""Features as casinos name them, such as Super Times Pay, each with its figures.

Each is a file in `resources/paytables/features/`. Several brands can share one feature's rules.
"""

import tomllib
from dataclasses import replace
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from trainer.errors import InputError
from trainer.files import resource_dir
from trainer.paytables.file_format import read_feature
from trainer.rules.features.base import Feature
from trainer.rules.paytable import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, Paytable


class BrandFigures(NamedTuple):
    #: The family of games that they are for. Empty if they are the same for every game.
    family: str
    feature: Feature
    note: str


class Brand(NamedTuple):
    id: str
    name: str
    figures: tuple[BrandFigures, ...]

    def figures_for(self, family: str) -> BrandFigures:
        """Raises InputError if they are not known for this family."""
        for figures in self.figures:
            if figures.family in ("", family):
                return figures
        *others, last = (figures.family for figures in self.figures)
        raise InputError(
            f"The figures of {self.name} differ by game, and are known only for "
            f"{', '.join(others)} and {last}. For another, add the feature to its paytable in "
            "Machines, and type the figures that the machine shows."
        )

    def applied(self, plain: Paytable, figures: BrandFigures) -> Paytable:
        """The plain game with this feature, under an id and names that begin with the brand's."""
        return replace(
            plain,
            id=f"{self.id}-{plain.id}" if plain.id else "",
            name=f"{self.name} {plain.name}"[:MAX_NAME_LENGTH],
            family=f"{self.name} {figures.family}".strip(),
            nicknames=tuple(f"{self.name} {nickname}" for nickname in plain.nicknames),
            feature=figures.feature,
            note=f"{plain.note} {figures.note}".strip()[:MAX_NOTE_LENGTH],
        )


@cache
def brand_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (resource_dir() / "paytables/features").iterdir()))


@cache
def brand_with_id(brand_id: str) -> Brand:
    path = resource_dir() / "paytables" / "features" / f"{brand_id}.toml"
    document = tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
    figures = (
        BrandFigures(table.get("family", ""), read_feature(table), table.get("note", ""))
        for table in document["figures"]
    )
    return Brand(brand_id, document["name"], tuple(figures))


def brands() -> list[Brand]:
    return list(map(brand_with_id, brand_ids()))


def split_id(game_id: str) -> tuple[Brand | None, str]:
    """The brand that an id begins with, if any, and the rest of the id."""
    for brand_id in brand_ids():
        if game_id.startswith(f"{brand_id}-"):
            return brand_with_id(brand_id), game_id.removeprefix(f"{brand_id}-")
    return None, game_id
