"""The sheets of an .xlsx workbook as rows."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from trainer.errors import InputError, quoted
from trainer.rules.importer.reading import SourceRow
from trainer.rules.importer.rows import MAX_ROWS, TOO_LONG, grid_rows

MAX_UNPACKED_BYTES = 20_000_000
_MAX_SHEETS = 100
_MAX_COLUMNS = 100
_LAST_ROW = 20_000


def sheets_of(data: bytes) -> list[tuple[str, list[SourceRow]]]:
    """Each visible sheet's name and rows, starting with the one that was open."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(data))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises.
        raise InputError("This workbook is damaged, or is not an .xlsx file.") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more of a member than the size that it declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError("This workbook unpacks to over 20 MB. Copy out just the paytable.")
        if "content.xml" in archive.namelist():
            raise InputError("This is an OpenDocument file. Save it as .xlsx or CSV.")


def _sheets(data: bytes) -> Iterator[tuple[str, list[SourceRow]]]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
        for cached in (True, False)
    )
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > _MAX_SHEETS:
        raise InputError(f"This workbook has over {_MAX_SHEETS} sheets. Copy out just one.")
    for sheet in sorted(shown, key=lambda sheet: sheet is not values.active):
        grid = []
        both = zip(_cells(sheet), _cells(formulas[sheet.title]), strict=True)
        for number, (cells, sources) in enumerate(both, start=1):
            for column, (value, source) in enumerate(zip(cells, sources, strict=True), start=1):
                if value is None and str(source).startswith("=") and '""' not in str(source):
                    raise InputError(
                        f"Row {number}, column {column} of the sheet {quoted(sheet.title)} has a "
                        "formula with no saved value. Open the workbook and save it again."
                    )
            if any(value is not None for value in cells):
                grid.append((number, [_text(value) for value in cells]))
            if len(grid) > MAX_ROWS or number > _LAST_ROW:
                raise InputError(TOO_LONG)
        yield sheet.title, grid_rows(grid)


def _cells(sheet: Any) -> Iterator[tuple[object, ...]]:
    sheet.reset_dimensions()  # Some programs record the wrong size, which would drop rows.
    for row in sheet.iter_rows(values_only=True):
        yield tuple(islice(row, _MAX_COLUMNS))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else " ".join(str(value).split())
