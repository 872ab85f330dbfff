"""A paytable that is being edited, and its undo history."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction

from trainer.app.games import brand_of, is_library_game
from trainer.app.paytable_name import copy_name, name_with_pays
from trainer.errors import InputError, quoted
from trainer.paytables import feature_editing as editing
from trainer.paytables.importer.amounts import only_amounts
from trainer.rules.cards import JACK, Deck
from trainer.rules.classify import Category
from trainer.rules.lines import Line, pair_line, parse_line
from trainer.rules.paytable import LARGEST_BET, Paytable, per_coin, rescaled
from trainer.rules.spot import Spot

Pays = tuple[Fraction, ...]
_WILD_ONLY = (Category.FIVE_WILDS, Category.WILD_ROYAL_FLUSH, Category.FIVE_OF_A_KIND)


def blank_game() -> Paytable:
    """The usual lines, none of which pays yet."""
    lines = [parse_line(kind.value) for kind in Category if kind not in _WILD_ONLY]
    lines.append(pair_line(JACK))
    return Paytable("New paytable", Deck(), tuple(lines), (per_coin(0),) * len(lines))


def read_pay(text: str) -> Fraction:
    amounts = only_amounts(text.strip()[:40].rstrip(".,"))
    if len(amounts) != 1 or not amounts[0].may_be_pay or amounts[0].value < 0:
        raise InputError(f"{quoted(text)} is not a pay. Type a number, such as 9 or 4,000.")
    return amounts[0].value


def read_bets(text: str) -> tuple[int, ...]:
    """From `1-5, 10, 20`."""
    bets: set[int] = set()
    for item in re.findall(r"[^\s,;]+", re.sub(r" ?(?:[-–]|to) ?", "-", text)):
        ends = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", item)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= LARGEST_BET:
            raise InputError(
                f"{quoted(item)} is not a bet of 1 to {LARGEST_BET} coins, or a range."
            )
        bets.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return tuple(sorted(bets))


class Draft:
    """`game` is always valid: an edit that would break it raises InputError and changes nothing."""

    def __init__(
        self, game: Paytable, on_change: Callable[[], object], hands_played: Callable[[], int]
    ) -> None:
        self._on_change, self._hands_played = on_change, hands_played
        self._start(game)

    def _start(self, game: Paytable) -> None:
        self.game = game
        #: The table that this one was copied from, and this one as it was last saved.
        self.origin: Paytable | None = game if game.id else None
        self.saved = game
        #: The library game that was opened. It never changes: the first edit makes a copy.
        self._library_game = game if is_library_game(game) else None
        self._undo: list[Paytable] = []
        self._redo: list[Paytable] = []
        self._step: Hashable = None

    @property
    def hands(self) -> int | None:
        """The number of hands whose multipliers are shown, where lines earn multipliers."""
        has_awards = self.game.feature.display(Spot.of(self.game)).awards
        return self._hands_played() if has_awards else None

    @property
    def is_changed(self) -> bool:
        return not _same(self.game, self.saved)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def open(self, game: Paytable) -> None:
        self._start(game)
        self._on_change()

    def mark_saved(self, game: Paytable) -> None:
        self._undo = [self._renamed(old, game) for old in self._undo]
        self._redo = [self._renamed(old, game) for old in self._redo]
        self.game, self.saved, self._step = game, game, None
        self._library_game = None
        if self.origin and self.origin.id == game.id:
            self.origin = game
        if is_library_game(game):
            self._start(game)  # Undoing must not give its id to other pays.
        self._on_change()

    def copy(self) -> None:
        """Carry on with a new table that starts as this one."""
        game, origin = self.game, self.game if not self.is_changed else self.origin
        self._start(replace(game, name=f"{game.name[:100]} copy", id="", nicknames=()))
        self.origin, self.saved = origin, game
        self._on_change()

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def end_step(self, *, keep: bool = True) -> None:
        """Finish the keystrokes that undo as one, or with `keep=False` take them back."""
        if self._step is not None and not keep:
            self.game = self._undo.pop()
            self._on_change()
        self._step = None

    def rename(self, name: str) -> None:
        self._edit(replace(self.game, name=name), step="name")

    def set_deck(self, deck: Deck) -> None:
        self._edit(replace(self.game, deck=deck))

    def set_bets(self, bets: tuple[int, ...]) -> None:
        """A new bet pays per coin as the next smaller one does."""
        by_bet = (dict(zip(self.game.columns, pays, strict=True)) for pays in self.game.pays)
        pays = tuple(tuple(round(pay, 4) for pay in rescaled(paid, bets)) for paid in by_bet)
        self._edit(replace(self.game, columns=bets, pays=pays))

    def set_feature(self, key: str) -> None:
        """By its brand's id. An empty one takes the feature away."""
        brand = brand_of(self.game)
        if key != (brand.id if brand else self.game.feature.key):
            self._edit(editing.with_usual_feature(self.game, key))

    def set_feature_entry(self, key: str, text: str) -> None:
        self._edit(editing.with_entry(self.game, key, text), step=key)

    def set_award(self, row: int, text: str) -> None:
        assert self.hands
        self._edit(editing.with_award(self.game, self.hands, self.game.lines[row], text), step=row)

    def set_pays(self, row: int, pays: Pays) -> None:
        if pays != self.game.pays[row]:
            rows = [*self.game.pays[:row], pays, *self.game.pays[row + 1 :]]
            self._edit(replace(self.game, pays=tuple(rows)), step=row)

    def set_line(self, row: int, line: Line) -> None:
        rows = self._rows()
        rows[row] = line, rows[row][1]
        self._set_rows(rows, {line: self.game.lines[row]})

    def add_line(self, line: Line, pay: Fraction) -> int:
        """Put a line above the first that pays no more. Returns its row."""
        rows = self._rows()
        new = per_coin(pay, self.game.columns)
        place = next((at for at, (_, pays) in enumerate(rows) if pays[-1] <= new[-1]), len(rows))
        rows.insert(place, (line, new))
        self._set_rows(rows)
        return place

    def remove_line(self, row: int) -> None:
        self._set_rows([entry for at, entry in enumerate(self._rows()) if at != row])

    def move_line(self, row: int, to: int) -> None:
        rows = self._rows()
        rows.insert(to, rows.pop(row))
        self._set_rows(rows)

    def _rows(self) -> list[tuple[Line, Pays]]:
        return list(zip(self.game.lines, self.game.pays, strict=True))

    def _set_rows(
        self, rows: Sequence[tuple[Line, Pays]], were: dict[Line, Line] | None = None
    ) -> None:
        self._edit(editing.with_lines(self.game, rows, were or {}))

    @property
    def has_automatic_name(self) -> bool:
        """Whether it is a library game, or a copy of one that the player has not named."""
        source, game = self._library_game, self.game
        return source is not None and game.name in (source.name, copy_name(source, game))

    def _edit(self, game: Paytable, step: Hashable = None) -> None:
        if _same(game, self.game):
            return
        if source := self._library_game:
            is_named = game.name != self.game.name or not self.has_automatic_name
            name = game.name if is_named else copy_name(source, game)
            is_back = game == source and name == source.name
            game = source if is_back else replace(game, name=name, id="", nicknames=())
        elif game.name == self.game.name == name_with_pays(self.saved, self.game):
            game = replace(game, name=name_with_pays(self.saved, game))
        if step is None or step != self._step:
            self._undo.append(self.game)
        self.game, self._step = game, step
        self._redo.clear()
        self._on_change()

    def _travel(self, source: list[Paytable], target: list[Paytable]) -> None:
        if source:
            target.append(self.game)
            self.game, self._step = source.pop(), None
            self._on_change()

    @staticmethod
    def _renamed(old: Paytable, saved: Paytable) -> Paytable:
        """A state from before a save, as a state of the table that was saved."""
        name = old.name if old.id == saved.id else saved.name
        return replace(old, name=name, id=saved.id, nicknames=saved.nicknames)


def _same(one: Paytable, other: Paytable) -> bool:
    return (one, one.name, one.id) == (other, other.name, other.id)
