"""The trainer's own TOML and JSON, forgiving what editing by hand does to them."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any

from trainer.errors import InputError
from trainer.paytables.export import FEATURE_LABEL
from trainer.paytables.file_format import from_mapping
from trainer.paytables.importer.names import whole_name
from trainer.paytables.importer.reading import SourceRow
from trainer.paytables.importer.wilds import stated_deck
from trainer.rules.cards import Deck
from trainer.rules.features import FEATURES
from trainer.rules.paytable import Paytable

_TOML = r"(?im)^[ \t]*(\[[ \t\"']*pays[ \t\"']*\]|pays[ \t]*(=[ \t]*\{|\.)|format[ \t]*=)"
#: What `import --json` prints beside the game.
_REPORT = ("id", "return", "wild_cards", "warnings", "notes")


def read_own_file(text: str, name: str) -> Paytable | None:
    """Keys may be in any case, lines in a glass's wording, and quotes curled. None if it is not."""
    with suppress(json.JSONDecodeError, AttributeError, KeyError, RecursionError):
        printed = json.loads(text)
        game = {key: value for key, value in printed.items() if key not in _REPORT}
        deck = stated_deck([SourceRow(1, f"Wild cards: {printed['wild_cards']}")])
        return replace(from_mapping(game), deck=deck or Deck())
    if not re.search(_TOML, text):
        return None
    with suppress(InputError):
        return from_mapping({"name": name} | _parse(text))
    return from_mapping({"name": name} | _parse(text, _mended if text.count("\n") < 500 else str))


def _mended(row: str) -> str:
    row = re.sub(r"^ *(```|~~~).*", "", row.translate(str.maketrans("“”\xa0", '"" ')))
    if not re.match(r"(?i)\W*(name|family|nicknames|note)\b", row):
        row = re.sub(r"""(["'])([0-9.]{1,20})\1""", r"\2", row)
    key = r"""(?:^|(?<=[{,]))\s*+(["']?)([^"'=#\[][^"={]{0,200}?)\1 *=|(?i:^\W*pays\W*$)"""
    return re.sub(key, lambda k: f'"{_key(k[2].strip())}" =' if k[2] else k[0].lower(), row)


def _key(written: str) -> str:
    """Words that need a guess are left for the file's own reader to refuse."""
    name = whole_name(written)
    if name and not name.caveat and (not name.is_vague or "royal" in name.line.name):
        return name.line.name
    return written if " " in written else written.lower()


def with_feature(game: Paytable, rows: Sequence[SourceRow]) -> Paytable:
    """With the feature of the row that an export gives one: its table in a file, on one line."""
    for row in (row for row in rows if row.text.startswith(FEATURE_LABEL)):
        try:
            ((key, table),) = _parse(row.text.removeprefix(FEATURE_LABEL).split("\t")[0]).items()
            return replace(game, feature=FEATURES[key].read(table))
        except (KeyError, ValueError) as error:
            raise InputError(f"{row} is not a feature that this table can have: {error}") from error
    return game


def _parse(text: str, mend: Callable[[str], str] = str) -> dict[str, Any]:
    lines = text.rstrip().split("\n")
    try:
        return tomllib.loads("\n".join(map(mend, lines)), parse_float=Decimal)
    except (ValueError, InvalidOperation, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        reason = re.sub(r" \(at .*", "", str(error))[:100]
        if reason.startswith("Cannot overwrite"):
            reason = "it repeats an earlier row, and nothing is listed twice"
        row = SourceRow(number, lines[number - 1])
        raise InputError(f"{row} is not valid TOML: {reason}.") from error
