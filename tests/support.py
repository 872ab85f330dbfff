"""What tests of every layer share."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from trainer.practice.clock import Clock
from trainer.rules.cards import Deck
from trainer.rules.lines import parse_line
from trainer.rules.notation import parse_cards
from trainer.rules.paytable import per_coin

DATA = Path(__file__).parent / "data"


def reference(name):
    """`reference("games")` or `reference("hands")`."""
    return json.loads((DATA / f"reference_{name}.json").read_text(encoding="utf-8"))


def cards(text):
    return parse_cards(text, Deck(jokers=2))


def mask(hand, held):
    """The hold that keeps the cards `held` of `hand`, both as text."""
    return sum(1 << cards(hand).index(card) for card in cards(held))


class FakeClock(Clock):
    def __init__(self):
        self.elapsed_s = 0.0

    def advance(self, seconds):
        self.elapsed_s += seconds

    def now(self):
        return datetime(2026, 3, 1, 20, tzinfo=UTC) + timedelta(seconds=self.elapsed_s)

    def seconds(self):
        return self.elapsed_s


def with_pays(game, per_coin_pays):
    """A copy of a game with some lines' pays changed, or with lines added."""
    pays = dict(zip(game.lines, game.pays, strict=True))
    pays |= {parse_line(name): per_coin(pay, game.columns) for name, pay in per_coin_pays.items()}
    return replace(game, lines=tuple(pays), pays=tuple(pays.values()), id="")
