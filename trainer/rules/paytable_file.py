"""The paytable file: TOML, format 1."""

import json
import tomllib
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from trainer.errors import InputError, quoted
from trainer.rules.cards import RANK_LETTERS, Deck, ranks_in
from trainer.rules.lines import parse_line, parse_ranks
from trainer.rules.paytable import Paytable, pay_text, per_coin

FORMAT = 1
_KEYS = ("format", "name", "wild", "jokers", "pays", "family", "nicknames")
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
    if version != FORMAT:
        newer = isinstance(version, int) and version > FORMAT
        advice = "it needs a newer vptrainer" if newer else f"only format {FORMAT} exists"
        raise InputError(f"This paytable has format {quoted(str(version))}: {advice}.")
    for key in document:
        if key not in _KEYS:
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
    return Paytable(
        name=name,
        deck=_deck(document.get("wild"), document.get("jokers", 0)),
        lines=tuple(map(parse_line, pays)),
        pays=tuple(_pays(line, value) for line, value in pays.items()),
        id=game_id,
        family=family,
        nicknames=tuple(nicknames),
    )


def _deck(wild: object, jokers: object) -> Deck:
    if isinstance(jokers, bool) or not isinstance(jokers, int):
        raise InputError(f"jokers is 0, 1 or 2, not {quoted(str(jokers))}.")
    if wild is None:
        return Deck(None, jokers)
    ranks = ranks_in(parse_ranks(str(wild)))
    if len(ranks) != 1:
        raise InputError(f"wild is one rank (2-9, T, J, Q, K or A), not {quoted(str(wild))}.")
    return Deck(ranks[0], jokers)


def _pays(line: str, value: object) -> tuple[Fraction, ...]:
    if isinstance(value, list):
        return tuple(_number(line, item) for item in value)
    return per_coin(_number(line, value))


def _number(line: str, value: object) -> Fraction:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if isinstance(value, Decimal | float):
        exact = Decimal(str(value))
        if exact.is_finite() and abs(exact.adjusted()) <= _MAX_EXPONENT:
            return Fraction(exact)
    raise InputError(f"{quoted(line)} pays {quoted(str(value))}, which is not a usable number.")


def to_toml(game: Paytable) -> str:
    """Text that `from_toml` reads back as the same game."""
    rows = [f"format = {FORMAT}", f"name = {_string(game.name)}"]
    if game.family:
        rows.append(f"family = {_string(game.family)}")
    if game.nicknames:
        rows.append(f"nicknames = [{', '.join(map(_string, game.nicknames))}]")
    if game.deck.wild is not None:
        rows.append(f'wild = "{RANK_LETTERS[game.deck.wild]}"')
    if game.deck.jokers:
        rows.append(f"jokers = {game.deck.jokers}")
    rows += ["", "[pays]"]
    for line, pays in zip(game.lines, game.pays, strict=True):
        even = pays == per_coin(pays[0])
        written = pay_text(pays[0]) if even else f"[{', '.join(map(pay_text, pays))}]"
        rows.append(f"{_string(line.name)} = {written}")
    return "\n".join(rows) + "\n"


def _string(text: str) -> str:
    """A TOML string. JSON's escapes are TOML's too, but JSON leaves DEL bare."""
    encodable = text.encode(errors="replace").decode()
    return json.dumps(encodable, ensure_ascii=False).replace("\x7f", "\\u007f")
