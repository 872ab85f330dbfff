"""The trainer's own TOML and JSON, forgiving what editing by hand does to them."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any

from trainer.errors import InputError, quoted
from trainer.rules.cards import Deck
from trainer.rules.features import FEATURES
from trainer.rules.importer.names import whole_name
from trainer.rules.importer.reading import SourceRow
from trainer.rules.importer.wilds import said_in
from trainer.rules.lines import parse_line
from trainer.rules.pay_export import FEATURE_LABEL
from trainer.rules.paytable import Paytable
from trainer.rules.paytable_file import from_mapping

_TOML = r"(?im)^[ \t]*(\[[ \t\"']*pays[ \t\"']*\]|pays[ \t]*(=[ \t]*\{|\.)|format[ \t]*=)"
#: What `import --json` prints beside the game.
_REPORT = ("id", "return", "wild_cards", "warnings", "notes")


def read_own_file(text: str, name: str) -> Paytable | None:
    """Keys may be in any case, lines in a glass's wording, and quotes curled. None if it is not."""
    with suppress(json.JSONDecodeError, AttributeError, KeyError, RecursionError):
        printed = json.loads(text)
        game = {key: value for key, value in printed.items() if key not in _REPORT}
        said = said_in([SourceRow(1, f"Wild cards: {printed['wild_cards']}")])
        return replace(from_mapping(game), deck=Deck(said.wild, said.jokers))
    if not re.search(_TOML, text):
        return None
    try:
        document = _parse(text)
    except InputError:
        straight = text.translate(str.maketrans("“”\xa0", '"" '))
        document = _parse(re.sub(r"(?m)^ *(```|~~~).*", "", straight))
    settings = _renamed(document, lambda key: key.strip().lower(), "setting")
    settings |= {key: _unquoted(settings[key]) for key in ("format", "jokers") if key in settings}
    if isinstance(settings.get("pays"), dict) and settings.get("format", 1) in (1, 2):
        pays = _renamed(settings["pays"], _line_name, "line")
        settings["pays"] = {line: _unquoted(value) for line, value in pays.items()}
    return from_mapping({"name": name} | settings)


def _renamed(table: dict[str, Any], rename: Callable[[str], str], noun: str) -> dict[str, Any]:
    renamed = {}
    for key, value in table.items():
        if rename(key) in renamed:
            raise InputError(f"The {noun} {quoted(key)} is listed twice.")
        renamed[rename(key)] = value
    return renamed


def with_feature(game: Paytable, rows: Sequence[SourceRow]) -> Paytable:
    """With the feature of the row that an export gives one: its table in a file, on one line."""
    for row in (row for row in rows if row.text.startswith(FEATURE_LABEL)):
        try:
            ((key, table),) = _parse(row.text.removeprefix(FEATURE_LABEL).split("\t")[0]).items()
            return replace(game, feature=FEATURES[key].read(table))
        except (KeyError, ValueError) as error:
            raise InputError(f"{row} is not a feature that this table can have: {error}") from error
    return game


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, InvalidOperation, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        reason = re.sub(r" \(at .*", "", str(error))[:100]
        if reason.startswith("Cannot overwrite"):
            reason = "it repeats an earlier row"
        row = SourceRow(number, lines[number - 1])
        raise InputError(f"{row} is not valid TOML: {reason}.") from error


def _unquoted(value: object) -> object:
    """A plain number that was put in quotes."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else _unquoted(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,12})?", value):
        return Decimal(value) if "." in value else int(value)
    return value


def _line_name(written: str) -> str:
    """Words that need a guess are left for the file's own reader to refuse."""
    with suppress(InputError):
        return parse_line(written).name
    name = whole_name(written[:200])
    is_sure = name and not name.caveat and (not name.is_vague or "royal" in name.line.name)
    return name.line.name if name and is_sure else written
