"""Pays written out for people and spreadsheets."""

import csv
import io
from collections.abc import Mapping
from fractions import Fraction

from trainer.figures import counted
from trainer.rules.paytable import Paytable, pay_text

#: What starts the row that gives a table's feature.
FEATURE_LABEL = "Feature: "


def grouped_pay(pay: Fraction) -> str:
    """`4,000`, `2.5`."""
    whole, point, decimals = pay_text(pay).partition(".")
    return f"{int(whole):,}{point}{decimals}"


def feature_rows(game: Paytable) -> list[str]:
    """The game's feature, if it has one, as TOML on one line."""
    table = game.feature.written(game)
    return [f"{FEATURE_LABEL}{game.feature.key} = {_inline(table)}"] if table else []


def _inline(value: object) -> str:
    """With no double quotes, which a spreadsheet would double."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"'{key}' = {_inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return f"'{value}'" if "/" in str(value) else str(value)


def to_csv(game: Paytable) -> str:
    """Text that the importer reads back. The name follows a label, so it is never a formula."""
    text = io.StringIO()
    labels = csv.writer(text, quoting=csv.QUOTE_ALL)
    labels.writerows([[f"Name: {game.name}"], [f"Wild cards: {game.deck.describe()}"]])
    table = csv.writer(text)
    table.writerow(["Hand", *(counted(bet, "coin") for bet in game.columns)])
    for line, pays in zip(game.lines, game.pays, strict=True):
        table.writerow([line.title, *map(pay_text, pays)])
    labels.writerows([row] for row in feature_rows(game))
    return "\ufeff" + text.getvalue()
