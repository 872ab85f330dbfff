"""The games that ship with the trainer."""

import re
from functools import cache

from trainer.files import resource_dir
from trainer.paytables.brands import split_id
from trainer.paytables.file_format import from_toml
from trainer.rules.paytable import Paytable

DEFAULT_GAME = "jacks-or-better-9-6"


@cache
def _index() -> dict[str, bool]:
    """Each id in `resources/paytables/index.txt`, and whether it is marked as a variant."""
    index = (resource_dir() / "paytables" / "index.txt").read_text(encoding="utf-8")
    rows = re.findall(r"^([a-z0-9-]+)( variant)?$", index, flags=re.MULTILINE)
    return {game_id: bool(mark) for game_id, mark in rows}


@cache
def library_ids() -> tuple[str, ...]:
    """Every listed id, in the order that lists show them."""
    return tuple(_index())


def is_variant(game_id: str) -> bool:
    """Whether it gives way when a name fits both it and one other table."""
    return _index().get(game_id, False)


@cache
def library_game(game_id: str) -> Paytable:
    """The listed game with this id. Raises KeyError for any other."""
    if game_id not in _index():
        raise KeyError(game_id)
    path = resource_dir() / "paytables" / f"{game_id}.toml"
    brand, plain_id = split_id(game_id)
    if brand and not path.exists():
        plain = library_game(plain_id)
    else:
        plain = from_toml(path.read_text(encoding="utf-8"), plain_id)
    return brand.applied(plain, brand.figures_for(plain.family)) if brand else plain


def library() -> tuple[Paytable, ...]:
    """All shipped games, family by family."""
    return tuple(map(library_game, library_ids()))
