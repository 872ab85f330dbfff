"""Pays written out for people and spreadsheets."""

import csv
import io
from fractions import Fraction

from trainer.figures import counted
from trainer.rules.paytable import COINS, Paytable, pay_text


def grouped_pay(pay: Fraction) -> str:
    """`4,000`, `2.5`."""
    whole, point, decimals = pay_text(pay).partition(".")
    return f"{int(whole):,}{point}{decimals}"


def to_csv(game: Paytable) -> str:
    """Text that the importer reads back. The name follows a label, so it is never a formula."""
    text = io.StringIO()
    labels = csv.writer(text, quoting=csv.QUOTE_ALL)
    labels.writerows([[f"Name: {game.name}"], [f"Wild cards: {game.deck.describe()}"]])
    table = csv.writer(text)
    table.writerow(["Hand", *(counted(bet, "coin") for bet in COINS)])
    for line, pays in zip(game.lines, game.pays, strict=True):
        table.writerow([line.title, *map(pay_text, pays)])
    return "\ufeff" + text.getvalue()
