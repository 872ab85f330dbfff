"""The court cards and the joker, drawn on a card 100 wide and 140 high centred on the origin."""

from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from trainer.files import resource_dir
from trainer.gui.widgets.suits import paint_suit, suit_colour
from trainer.rules.cards import JACK, KING, QUEEN, Rank

GOLD, NAVY, CREAM, PURPLE = map(QColor, ("#e3ac32", "#1c3470", "#fcf3dc", "#6a2fb3"))
_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}


def paint_court(painter: QPainter, rank: Rank, suit: int) -> None:
    robe = suit_colour(suit)
    shirt = NAVY if robe.red() > 100 else CREAM
    _paint(painter, _drawing(_COURTS[rank]).substitute(robe=robe.name(), shirt=shirt.name()))
    paint_suit(painter, suit, 0, 0, 9)


def paint_joker(painter: QPainter) -> None:
    _paint(painter, _drawing("joker").template)


@cache
def _drawing(name: str) -> Template:
    return Template((resource_dir() / "cards" / f"{name}.svg").read_text(encoding="utf-8"))


def _paint(painter: QPainter, svg: str) -> None:
    QSvgRenderer(QByteArray(svg.encode())).render(painter, QRectF(-50, -70, 100, 140))
