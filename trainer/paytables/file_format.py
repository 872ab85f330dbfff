"""The paytable file: TOML. Format 2 adds bets, more lines, features and a note."""

import hashlib
import json
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import lru_cache
from typing import Any

from trainer.errors import InputError, quoted
from trainer.rules.cards import RANK_LETTERS, Deck, ranks_in
from trainer.rules.features import FEATURES, entries
from trainer.rules.features.base import PLAIN, Feature
from trainer.rules.lines import Group, Royal, parse_line, parse_ranks
from trainer.rules.paytable import COINS, LARGEST_BET, Paytable, pay_text, per_coin
from trainer.rules.spot import Spot

FORMAT = 2
_KEYS = ("format", "name", "wild", "jokers", "pays", "family", "nicknames", "bets", "note")
_MAX_EXPONENT = 30


def from_toml(text: str, game_id: str = "") -> Paytable:
    try:
        document = tomllib.loads(text.removeprefix("\ufeff"), parse_float=Decimal)
    except (ValueError, InvalidOperation, RecursionError) as error:
        raise InputError(f"This is not a valid TOML paytable: {error}.") from error
    return from_mapping(document, game_id)


def from_mapping(document: Mapping[str, object], game_id: str = "") -> Paytable:
    """The game that a parsed file describes. An unknown key is refused, as it may be a typo."""
    version = document.get("format", FORMAT)
    if version not in (1, FORMAT):
        newer = isinstance(version, int) and version > FORMAT
        advice = "it needs a newer vptrainer" if newer else f"only formats 1 and {FORMAT} exist"
        raise InputError(f"This paytable has format {quoted(str(version))}: {advice}.")
    for key in document:
        if key not in _KEYS and key not in FEATURES:
            raise InputError(f"{quoted(key)} is not a paytable setting. Pays go under [pays].")
    pays = document.get("pays")
    if not isinstance(pays, dict):
        raise InputError("The paytable has no [pays] section.")
    name, family = document.get("name", ""), document.get("family", "")
    nicknames = document.get("nicknames", [])
    if not isinstance(name, str) or not isinstance(family, str):
        raise InputError("A paytable's name and family are text, in quotes.")
    if not isinstance(nicknames, list) or not all(isinstance(n, str) for n in nicknames):
        raise InputError("A paytable's nicknames are a list of text.")
    note, bets = document.get("note", ""), entries.listed("bets", document.get("bets", COINS))
    if not isinstance(note, str):
        raise InputError("A paytable's note is text, in quotes.")
    columns = tuple(entries.whole("Each of bets", bet, 1, LARGEST_BET) for bet in bets)
    return Paytable(
        name=name,
        deck=_deck(document.get("wild"), document.get("jokers", 0)),
        lines=tuple(map(parse_line, pays)),
        pays=tuple(_pays(line, value, columns) for line, value in pays.items()),
        id=game_id,
        family=family,
        nicknames=tuple(nicknames),
        columns=columns,
        feature=read_feature(document),
        note=note,
    )


def read_feature(document: Mapping[str, Any]) -> Feature:
    keys = [key for key in FEATURES if key in document]
    if keys[1:]:
        raise InputError(f"A game has at most one feature, and this has {' and '.join(keys)}.")
    return FEATURES[keys[0]].read(document[keys[0]]) if keys else PLAIN


def _deck(wild: object, jokers: object) -> Deck:
    if isinstance(jokers, bool) or not isinstance(jokers, int):
        raise InputError(f"jokers is 0, 1 or 2, not {quoted(str(jokers))}.")
    if wild is None:
        return Deck(None, jokers)
    ranks = ranks_in(parse_ranks(str(wild)))
    if len(ranks) != 1:
        raise InputError(f"wild is one rank (2-9, T, J, Q, K or A), not {quoted(str(wild))}.")
    return Deck(ranks[0], jokers)


def _pays(line: str, value: object, columns: tuple[int, ...]) -> tuple[Fraction, ...]:
    if isinstance(value, list):
        return tuple(_number(line, item) for item in value)
    return per_coin(_number(line, value), columns)


def _number(line: str, value: object) -> Fraction:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if isinstance(value, Decimal | float):
        exact = Decimal(str(value))
        if exact.is_finite() and abs(exact.adjusted()) <= _MAX_EXPONENT:
            return Fraction(exact)
    raise InputError(f"{quoted(line)} pays {quoted(str(value))}, which is not a usable number.")


def to_toml(game: Paytable) -> str:
    """Text that `from_toml` reads back as the same game, in format 1 if that can say it."""
    rows = [f"format = {FORMAT if _needs_format_2(game) else 1}", f"name = {_string(game.name)}"]
    if game.family:
        rows.append(f"family = {_string(game.family)}")
    if game.nicknames:
        rows.append(f"nicknames = [{', '.join(map(_string, game.nicknames))}]")
    if game.note:
        rows.append(f"note = {_string(game.note)}")
    if game.columns != COINS:
        rows.append(f"bets = {_value(list(game.columns))}")
    if game.deck.wild is not None:
        rows.append(f'wild = "{RANK_LETTERS[game.deck.wild]}"')
    if game.deck.jokers:
        rows.append(f"jokers = {game.deck.jokers}")
    rows += ["", "[pays]"]
    for line, pays in zip(game.lines, game.pays, strict=True):
        each = Fraction(pay_text(Fraction(pays[0], game.columns[0])))
        even = pays == per_coin(each, game.columns)
        rows.append(f"{_string(line.name)} = {_value(each if even else list(pays))}")
    rows += _table(game.feature.key, game.feature.written(game))
    return "\n".join(rows) + "\n"


@lru_cache(maxsize=256)
def digest(game: Paytable) -> str:
    """The same for games with exactly the same rules and pays, whatever they are called."""
    bare = replace(game, name="-", family="", nicknames=(), note="")
    return hashlib.sha256(to_toml(bare).encode()).hexdigest()


def spot_digest(spot: Spot) -> str:
    """The exact rules and pays, with the bet and the state: the key of a cached answer."""
    return f"{digest(spot.game)} {spot.coins} {spot.state}"


def _needs_format_2(game: Paytable) -> bool:
    new_lines = any(line.kind in (*Royal, Group.QUICK_QUADS) for line in game.lines)
    return bool(new_lines or game.note or game.columns != COINS or game.feature != PLAIN)


def _table(name: str, table: Mapping[str, Any]) -> list[str]:
    inner = {key: value for key, value in table.items() if isinstance(value, dict)}
    own = [
        f"{key if key.replace('_', '').isalnum() else _string(key)} = {_value(value)}"
        for key, value in table.items()
        if key not in inner
    ]
    below = (row for key, value in inner.items() for row in _table(f"{name}.{key}", value))
    return [*(["", f"[{name}]", *own] if own else []), *below]


def _value(value: int | Fraction | list[Any]) -> str:
    """A number that four decimals cannot hold is written as a fraction."""
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    text = pay_text(Fraction(value))
    return text if Fraction(text) == value else f'"{value}"'


def _string(text: str) -> str:
    """A TOML string. JSON's escapes are TOML's too, but JSON leaves DEL bare."""
    encodable = text.encode(errors="replace").decode()
    return json.dumps(encodable, ensure_ascii=False).replace("\x7f", "\\u007f")
