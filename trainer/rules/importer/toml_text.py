"""The trainer's own file, forgiving what editing by hand does to it."""

import re
import tomllib
from decimal import Decimal, InvalidOperation

from trainer.errors import InputError, quoted
from trainer.rules.importer.reading import SourceRow
from trainer.rules.importer.source import without_fences
from trainer.rules.importer.wording import read_wording
from trainer.rules.lines import parse_line
from trainer.rules.paytable import Paytable
from trainer.rules.paytable_file import from_mapping


def is_toml(text: str) -> bool:
    marks = r"^[ \t]*(\[[ \t\"']*pays[ \t\"']*\]|pays[ \t]*(=[ \t]*\{|\.)|format[ \t]*=)"
    return bool(re.search(marks, text, re.IGNORECASE | re.MULTILINE))


def read_toml(text: str, name: str) -> Paytable:
    """Keys may be in any case, lines in a glass's wording, and quotes curled."""
    try:
        document = _parse(text)
    except InputError:
        straight = text.translate(str.maketrans("“”\xa0", '"" '))
        document = _parse(without_fences(straight))
    settings: dict[str, object] = {}
    for key, value in document.items():
        if key.strip().lower() in settings:
            raise InputError(f"The setting {quoted(key)} is given twice.")
        is_count = key.strip().lower() in ("format", "jokers")
        settings[key.strip().lower()] = _unquoted(value) if is_count else value
    pays = settings.get("pays")
    if isinstance(pays, dict) and settings.get("format", 1) == 1:
        renamed: dict[str, object] = {}
        for written, value in pays.items():
            line = _line_name(written)
            if line in renamed:
                raise InputError(f"The line {quoted(written)} is listed twice.")
            renamed[line] = (
                list(map(_unquoted, value)) if isinstance(value, list) else _unquoted(value)
            )
        settings["pays"] = renamed
    return from_mapping({"name": name} | settings)


def _parse(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, InvalidOperation, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        reason = re.sub(r" \(at .*", "", str(error))[:100]
        if reason.startswith("Cannot overwrite"):
            reason = "it repeats an earlier row"
        raise InputError(
            f"{SourceRow(number, lines[number - 1])} is not valid TOML: {reason}."
        ) from error


def _unquoted(value: object) -> object:
    """A plain number that was put in quotes."""
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,12})?", value):
        return Decimal(value) if "." in value else int(value)
    return value


def _line_name(written: str) -> str:
    try:
        return parse_line(written).name
    except InputError:
        wording = read_wording(written)
        if wording is None or wording.caveat or wording.is_bare_pair:
            raise
        return wording.line.name
