"""The sheets of an .xlsx workbook as rows."""

import io
import warnings
import zipfile
from datetime import date
from itertools import islice
from typing import IO, Any, NamedTuple
from xml.etree import ElementTree

from trainer.errors import InputError
from trainer.paytables.importer.reading import SourceRow
from trainer.paytables.importer.rows import MAX_ROWS, TOO_LONG, grid_rows

MAX_UNPACKED_BYTES, _MAX_SHEETS, _LAST_COLUMN = 20_000_000, 100, 200
_UNSAVED = "Row {}, column {} has a formula with no saved value. Open the workbook and save it."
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
    from openpyxl.reader.excel import ExcelReader

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            for member in _NOT_WORKBOOKS.keys() & archive.namelist():
                raise InputError(_NOT_WORKBOOKS[member])
            # zipfile never unpacks more of a member than the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError("This workbook unpacks to over 20 MB. Copy out just the paytable.")
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            shown = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
            if len(shown) > _MAX_SHEETS:
                raise InputError(f"This workbook has over {_MAX_SHEETS} sheets. Copy out just one.")
            shown.sort(key=lambda sheet: sheet is not reader.wb.active)
            return [_sheet(sheet, archive.open(paths[sheet.title])) for sheet in shown]
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises.
        raise InputError("This zip archive is damaged, or is not an .xlsx workbook.") from error


def _sheet(sheet: Any, xml: IO[bytes]) -> WorkbookSheet:
    from openpyxl.utils import coordinate_to_tuple

    hidden_rows, hidden_columns, merged_rows, fault = set(), set[int](), set[int](), ""
    # These come from the XML, since openpyxl gives them only by loading every blank cell too.
    for _, part in ElementTree.iterparse(xml):
        tag, is_hidden = part.tag.rpartition("}")[2], part.get("hidden") in ("1", "true")
        if tag == "col" and is_hidden:
            first, last = int(part.attrib["min"]), int(part.attrib["max"])
            hidden_columns.update(range(first, min(last, _LAST_COLUMN) + 1))
        elif tag == "mergeCell":
            rows = [coordinate_to_tuple(corner)[0] for corner in part.attrib["ref"].split(":")]
            merged_rows.update(range(rows[0], min(rows[-1], MAX_ROWS) + 1))
        elif tag == "row":
            hidden_rows.add(is_hidden and int(part.get("r", 0)))
            for cell in part.iterfind("{*}c[{*}f]"):
                if not (fault or cell.findtext("{*}v") or cell.get("t") == "str"):
                    fault = _UNSAVED.format(*coordinate_to_tuple(cell.get("r", "A1")))
            part.clear()
    sheet.reset_dimensions()  # Some programs record the wrong size, which would drop rows.
    filled = ((at, row) for at, row in enumerate(sheet.values, start=1) if {*row} - {None})
    grid = list(islice(filled, MAX_ROWS + 1))
    if len(grid) > MAX_ROWS:
        return WorkbookSheet([], sheet.title, TOO_LONG)
    lost = (n for n in sorted(hidden_columns) if any(any(cells[n - 1 : n]) for _, cells in grid))
    warning = next((f"Column {n} is hidden in the workbook, and was left out." for n in lost), "")
    shown = (
        (at, [_text(cell) for n, cell in enumerate(cells, start=1) if n not in hidden_columns])
        for at, cells in grid
    )
    try:
        found = grid_rows(shown, merged_rows, hidden_rows)
    except InputError as error:
        found, fault = [], str(error)
    return WorkbookSheet(found, sheet.title, fault, warning)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.day}-{value:%b-%Y}"
    text = f"{value:.12g}" if isinstance(value, float) else "" if value is None else str(value)
    return " ".join(text.split())
