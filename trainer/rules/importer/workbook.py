"""The sheets of an .xlsx workbook as rows."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple
from xml.etree import ElementTree

from trainer.errors import InputError
from trainer.rules.importer.reading import SourceRow
from trainer.rules.importer.rows import MAX_ROWS, TOO_LONG, grid_rows

MAX_UNPACKED_BYTES, _MAX_SHEETS = 20_000_000, 100
#: Other kinds of file that are zip archives, by a member that each has.
_NOT_WORKBOOKS = {
    "content.xml": "This is an OpenDocument file. Save it as .xlsx or CSV.",
    "word/document.xml": "This is a Word document (.docx). Copy its table, and paste that.",
    "ppt/presentation.xml": "This is a PowerPoint file (.pptx). Copy its table, and paste that.",
    "Index/Document.iwa": "This is a Numbers or Pages file. Export it as .xlsx or CSV.",
    "xl/workbook.bin": "This is a binary workbook (.xlsb). Save it as .xlsx or CSV.",
}


class WorkbookSheet(NamedTuple):
    rows: list[SourceRow]
    title: str = ""
    #: These count only if it is the sheet that is read.
    fault: str = ""
    warning: str = ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets_of(data: bytes) -> list[WorkbookSheet]:
    """Each visible sheet, starting with the one that was open."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            for member in _NOT_WORKBOOKS.keys() & archive.namelist():
                raise InputError(_NOT_WORKBOOKS[member])
            # zipfile never unpacks more of a member than the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError("This workbook unpacks to over 20 MB. Copy out just the paytable.")
            return list(_sheets(data))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises.
        raise InputError("This zip archive is damaged, or is not an .xlsx workbook.") from error


def _sheets(data: bytes) -> Iterator[WorkbookSheet]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=cached)
        for cached in (True, False)
    )
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > _MAX_SHEETS:
        raise InputError(f"This workbook has over {_MAX_SHEETS} sheets. Copy out just one.")
    for sheet in sorted(shown, key=lambda sheet: sheet is not values.active):
        try:
            yield _sheet(sheet, formulas[sheet.title])
        except InputError as error:
            yield WorkbookSheet([], sheet.title, str(error))


def _sheet(values: Any, formulas: Any) -> WorkbookSheet:
    grid, fault, warning = [], "", ""
    hidden_rows, hidden_columns = _hidden(values)
    values.reset_dimensions()  # Some programs record the wrong size, which would drop rows.
    formulas.reset_dimensions()
    for number, both in enumerate(zip(values.values, formulas.values, strict=True), start=1):
        cells = []
        for column, (value, source) in enumerate(zip(*both, strict=True), start=1):
            if value is None and str(source).startswith("=") and '""' not in str(source):
                fault = fault or (
                    f"Row {number}, column {column} has a formula with no saved value. "
                    "Open the workbook and save it again."
                )
            elif value is not None and any(column in span for span in hidden_columns):
                warning = warning or f"Column {column} is hidden in the workbook, and was left out."
            elif value is not None:
                cells.append(_text(value))
        if any(cells):
            grid.append((number, cells))
        if len(grid) > MAX_ROWS:
            raise InputError(TOO_LONG)
    rows = [row._replace(is_hidden=row.number in hidden_rows) for row in grid_rows(grid)]
    return WorkbookSheet(rows, values.title, fault, warning)


def _hidden(sheet: Any) -> tuple[set[int], list[range]]:
    """The hidden rows and columns. openpyxl tells only if it loads every formatted blank cell."""
    rows, columns = set(), []
    with sheet._get_source() as source:
        for _, element in ElementTree.iterparse(source):
            if element.get("hidden") in ("1", "true") and element.tag.endswith("}row"):
                rows.add(int(element.get("r", 0)))
            elif element.get("hidden") in ("1", "true") and element.tag.endswith("}col"):
                columns.append(range(int(element.get("min", 0)), int(element.get("max", 0)) + 1))
            element.clear()
    return rows, columns


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.day}-{value:%b-%Y}"
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())
