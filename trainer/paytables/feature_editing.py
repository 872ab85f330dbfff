"""A feature as the player edits it: a few lines of text, and the multiplier that each line earns.

Every change goes through `Feature.read`, so it is checked as a file is.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.errors import InputError, quoted
from trainer.paytables.library import library
from trainer.rules.features import FEATURES
from trainer.rules.features.base import PLAIN
from trainer.rules.features.ultimate_x import UltimateX
from trainer.rules.lines import Line
from trainer.rules.paytable import Paytable, pay_text

_HANDS = "hands"
#: For each entry of any feature's table: its caption, and what it means.
CAPTIONS = {key: words for kind in FEATURES.values() for key, words in kind.captions.items()}


def with_usual_feature(game: Paytable, key: str) -> Paytable:
    """With a feature as the most alike library game has it. No key takes the feature away.

    The key is a brand's id, or the name of a feature's table in a file.
    """
    if not key:
        return replace(game, feature=PLAIN, note="")
    model = max(
        (other for other in library() if key == other.feature.key or other.id.startswith(key)),
        key=lambda other: (
            other.deck == game.deck,
            -len(set(other.lines) ^ set(game.lines)),
            sum(pays in game.pays for pays in other.pays),
        ),
    )
    # A line that the model lacks earns what the model's top line does.
    feature = model.feature
    if isinstance(feature, UltimateX):
        tables = ((hands, dict(table)) for hands, table in feature.tables)
        feature = UltimateX.read(
            {
                str(hands): {n.name: table.get(n, table[model.lines[0]]) for n in game.lines}
                for hands, table in tables
            }
        )
    source = f"Its {feature.name} figures began as those of {model.name}; check the machine's."
    return replace(game, feature=feature, note=source)


def entry_texts(game: Paytable) -> dict[str, str]:
    """Each entry that the player can type, under its key in `CAPTIONS`."""
    table = game.feature.written(game)
    if isinstance(game.feature, UltimateX):
        return {_HANDS: ", ".join(table)}
    return {key: _text(value) for key, value in table.items()}


def with_entry(game: Paytable, key: str, text: str) -> Paytable:
    """With one entry as typed. Raises InputError, naming the entry by its caption."""
    table = game.feature.written(game)
    items = re.findall(r"[^\s,;]+", re.sub(r" +(?=[/%])|(?<=/) +", "", text))
    if key == _HANDS:
        # A new number of hands starts with the multipliers of the nearest.
        counts = [int(item) if item.isdecimal() and len(item) < 4 else 0 for item in items]
        nearest = [min(table, key=lambda old: abs(int(old) - count)) for count in counts]
        table = {item: table[old] for item, old in zip(items, nearest, strict=True)}
    elif isinstance(table[key], dict):
        numbers = re.findall(r"[^\s,;:=xX×]+", text)
        if len(numbers) % 2 or len(set(numbers[::2])) < len(numbers) / 2:
            raise InputError(
                f"{CAPTIONS[key][0]} are pairs, such as 2: 17, 3: 33; not {quoted(text)}."
            )
        table[key] = dict(zip(numbers[::2], numbers[1::2], strict=True))
    else:
        table[key] = items if isinstance(table[key], list) else text.strip()
    return _read(game, game.feature.after_edit(table, key))


def with_award(game: Paytable, hands: int, line: Line, text: str) -> Paytable:
    """With the multiplier that a line earns at that number of hands."""
    table = game.feature.written(game)
    table[str(hands)][line.name] = text.strip().rstrip("xX×")
    return _read(game, table)


def with_lines(
    game: Paytable, rows: Sequence[tuple[Line, tuple[Fraction, ...]]], were: Mapping[Line, Line]
) -> Paytable:
    """With other lines and pays. A line keeps the multipliers of the one that it was."""
    lines, pays = tuple(line for line, _ in rows), tuple(pays for _, pays in rows)
    changed = replace(game, lines=lines, pays=pays, feature=PLAIN)
    table = game.feature.written(game)
    if isinstance(game.feature, UltimateX):
        table = {
            hands: {line.name: awards.get(were.get(line, line).name, 1) for line in lines}
            for hands, awards in table.items()
        }
    return replace(changed, feature=type(game.feature).read(table))


def _read(game: Paytable, table: Mapping[str, Any]) -> Paytable:
    key = game.feature.key
    try:
        return replace(game, feature=FEATURES[key].read(table))
    except InputError as error:
        message = re.sub(rf"^In {key}\.\d+, (\".*?\")", r"The multiplier for \1", str(error))
        message = re.sub(rf"{key}\.([a-z_]+)", lambda entry: f'"{CAPTIONS[entry[1]][0]}"', message)
        raise InputError(message.replace(key, game.feature.name)) from None


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    percent = pay_text(Fraction(value) * 100)
    return f"{percent}%" if 0 < value < 1 and Fraction(percent) == value * 100 else str(value)
