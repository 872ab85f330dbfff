"""The games that ship with the trainer."""

import re
from functools import cache

from trainer.files import resource_dir
from trainer.paytables.file_format import from_toml
from trainer.rules.paytable import Paytable

DEFAULT_GAME = "jacks-or-better-9-6"


@cache
def library_ids() -> tuple[str, ...]:
    """Every shipped id, in the order of `resources/paytables/index.txt`."""
    index = (resource_dir() / "paytables" / "index.txt").read_text(encoding="utf-8")
    return tuple(re.findall(r"^[a-z0-9-]+$", index, flags=re.MULTILINE))


@cache
def library_game(game_id: str) -> Paytable:
    """The shipped game with this id. Raises KeyError for any other."""
    if game_id not in library_ids():
        raise KeyError(game_id)
    path = resource_dir() / "paytables" / f"{game_id}.toml"
    return from_toml(path.read_text(encoding="utf-8"), game_id)


def library() -> tuple[Paytable, ...]:
    """All shipped games, family by family."""
    return tuple(map(library_game, library_ids()))
