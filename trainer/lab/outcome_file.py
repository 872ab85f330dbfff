"""Outcome tables as TOML files, and the shipped examples."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path

import tomlkit

from trainer.errors import InputError, quoted
from trainer.files import resource_dir, write_atomically
from trainer.lab.outcomes import Outcome, OutcomeTable
from trainer.text import decoded

FORMAT = 1
MAX_BYTES = 500_000
EXAMPLES = ("coin", "two-holds", "semi-bluff", "continuation-bet")


def load_example(name: str) -> OutcomeTable:
    return load_table(resource_dir() / "lab" / f"{name}.toml")


def load_table(path: Path) -> OutcomeTable:
    try:
        with path.open("rb") as file:
            return read_table(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read {quoted(str(path), 200)}: {error.strerror}.") from None


def read_table(data: bytes) -> OutcomeTable:
    """The table in a file's bytes. Its arithmetic is not checked, so unfinished work opens."""
    if len(data) > MAX_BYTES:
        raise InputError(f"An outcome file is at most {MAX_BYTES:,} bytes long.")
    document = _parse(_decode(data))
    version = document.get("format", FORMAT)
    if version == str(FORMAT):
        version = FORMAT
    if type(version) is not int or version < 1:
        raise InputError(f"The format must be a whole number, as in format = {FORMAT}.")
    if version > FORMAT:
        raise InputError(
            f"This file is in a newer format than the format {FORMAT} that this version reads. "
            "Update vptrainer to open it."
        )
    listed, values = document.get("outcomes"), document.get("values", {})
    if not isinstance(listed, list):
        raise InputError("The file has no outcomes. Start each one with a line [[outcomes]].")
    if not isinstance(values, dict):
        raise InputError("The values must be lines such as pot = 30 under a line [values].")
    if not isinstance(compare := document.get("compare", False), bool):
        raise InputError("The line compare must be compare = true or compare = false.")
    return OutcomeTable(
        tuple(_outcome(entry, number) for number, entry in enumerate(listed, 1)),
        {name: _text(value, f"The value {quoted(name)}") for name, value in _named(values)},
        _text(document.get("unknown", ""), "The unknown").strip() or None,
        _text(document.get("title", ""), "The title"),
        _text(document.get("note", ""), "The note"),
        compare,
    )


def save_table(table: OutcomeTable, path: Path) -> None:
    document: dict[str, object] = {"format": FORMAT}
    optional = {"title": table.title, "note": table.note, "unknown": table.unknown}
    document |= {key: text for key, text in optional.items() if text}
    if table.compare:
        document["compare"] = True
    if table.values:
        document["values"] = table.values
    document["outcomes"] = [
        {"name": outcome.name, "chance": outcome.chance, "profit": outcome.profit}
        for outcome in table.outcomes
    ]
    # tomlkit writes the escape character as \e, which only TOML 1.1 reads.
    text = "\\\\".join(
        part.replace("\\e", "\\u001b") for part in tomlkit.dumps(document).split("\\\\")
    )
    try:
        write_atomically(path, text)
    except OSError as error:
        raise InputError(f"Cannot save {quoted(str(path), 200)}: {error.strerror}.") from None


def _decode(data: bytes) -> str:
    if (text := decoded(data)) is None:
        raise InputError("This is not a text file. An outcome file is TOML, saved as UTF-8.")
    return text.replace("\xa0", " ")


def _parse(text: str) -> dict[str, object]:
    # Copied from a web page with its code fence. The first newline stays, to keep line numbers.
    fenced = re.fullmatch(r"```\w*(\n.*)```\s*", text, re.DOTALL)
    try:
        return tomllib.loads(fenced[1] if fenced else text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        hint = 'Put text and arithmetic in straight quotes, as in chance = "1/3".'
        raise InputError(f"This is not a valid TOML file: {error}. {hint}") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise InputError("The file has a number too long, or lists too deep, to read.") from None


def _named(values: dict[str, object]) -> list[tuple[str, object]]:
    if isinstance(values.get("unknown"), str) and str(values["unknown"]).isidentifier():
        raise InputError("The line that names the unknown must come before [values].")
    return list(values.items())


def _outcome(entry: object, number: int) -> Outcome:
    if not isinstance(entry, dict):
        raise InputError(f"Outcome {number} must be a table with a name, a chance and a profit.")
    for key in ("chance", "profit"):
        if key not in entry:
            raise InputError(f"Outcome {number} has no {key}.")
    if "unknown" in entry:
        raise InputError("The line that names the unknown must come before [[outcomes]].")
    name, chance, profit = (
        _text(entry.get(key, ""), f"The {key} of outcome {number}")
        for key in ("name", "chance", "profit")
    )
    return Outcome(name, chance, profit)


def _text(value: object, what: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        number = Decimal(value)
        # Written out in full, since 1E-7 would mean something else beside a value named E.
        if number.is_finite() and abs(number.adjusted()) <= 100:
            return f"{number:f}"
        raise InputError(f"{what} must be a finite number between 10^-100 and 10^100 in size.")
    raise InputError(f"{what} must be a number, or text in quotes.")
