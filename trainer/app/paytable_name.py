"""Names that say what a paytable is, from the library game that it is most like."""

import re
from collections.abc import Sequence

from trainer.app.games import brand_of, library_twin
from trainer.paytables.importer.likeness import distance, plain_games, top_pays
from trainer.rules.paytable import MAX_COINS, MAX_NAME_LENGTH, Paytable, pay_text

_NUMBERS = re.compile(r"\d+(?:/\d+)+")
_MOST_LINES_NAMED = 2
#: What the importer calls a table that has no title.
_UNTITLED = "Imported paytable"


def copy_name(original: Paytable, copy: Paytable) -> str:
    """`Double Bonus 9/6/3`, `Jacks or Better 9/6, straight flush 90`."""
    if twin := library_twin(copy):
        return twin.name
    was, now = _pays_per_coin(original), _pays_per_coin(copy)
    name, in_name = name_with_pays(original, copy), _lines_in_name(original.name, was)
    changed = [line for line in now if now[line] != was.get(line) and line not in in_name]
    for line in changed:
        name = name.removesuffix(f", {line} {now[line]}")
    name += "".join(f", {line} {now[line]}" for line in changed[:_MOST_LINES_NAMED])
    old_feature, new_feature = _feature_name(original), _feature_name(copy)
    if new_feature != old_feature:
        name = f"{new_feature} {name.removeprefix(old_feature).strip()}".strip()
    if copy.deck != original.deck:
        name += f", {copy.deck.describe()}"
    if name == original.name or changed[_MOST_LINES_NAMED:]:
        name += ", edited"
    return name[:MAX_NAME_LENGTH]


def name_with_pays(original: Paytable, edited: Paytable) -> str:
    """The original's name, with any pays that it quotes brought up to date."""
    was, now = _pays_per_coin(original), _pays_per_coin(edited)
    name, in_name = original.name, _lines_in_name(original.name, was)
    if in_name and all(line in now for line in in_name):
        name = _NUMBERS.sub("/".join(now[line] for line in in_name), name, count=1)
    quoted = {f"{line} {was[line]}": f"{line} {now[line]}" for line in was if line in now}
    return ", ".join(quoted.get(part, part) for part in name.split(", "))[:MAX_NAME_LENGTH]


def suggested_name(game: Paytable) -> str:
    """For a table that was pasted. One that came with no title is named for what it pays."""
    alike = [
        other for other in plain_games() if (other.deck, other.lines) == (game.deck, game.lines)
    ]
    if game.name != _UNTITLED or not alike:
        return game.name
    return copy_name(min(alike, key=lambda other: distance(top_pays(game), other)), game)


def _feature_name(game: Paytable) -> str:
    brand = brand_of(game)
    return brand.name if brand else game.feature.name


def _pays_per_coin(game: Paytable) -> dict[str, str]:
    """By each line's name, at five coins or else the largest bet."""
    bet = MAX_COINS if MAX_COINS in game.columns else game.columns[-1]
    return {line.name: pay_text(game.pay(at, bet) / bet) for at, line in enumerate(game.lines)}


def _lines_in_name(name: str, pays: dict[str, str]) -> Sequence[str]:
    """The run of lines whose pays are the numbers in a name, such as full house and flush."""
    found = _NUMBERS.search(name)
    numbers, lines = found[0].split("/") if found else [], list(pays)
    runs = (lines[start : start + len(numbers)] for start in range(len(lines)))
    return next((run for run in runs if [pays[line] for line in run] == numbers), ())
