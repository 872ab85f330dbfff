import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tests.paytables.importer.writers import table, workbook
from trainer.errors import InputError
from trainer.paytables.importer.read import read, read_file
from trainer.paytables.importer.source import read_limited


def rows_of(game):
    return [[name, *pays] for name, pays in table(game, 1)]


def test_a_file_over_a_megabyte_is_refused(tmp_path):
    (path := tmp_path / "large.txt").write_bytes(b"Flush 6\n" * 140_000)
    with pytest.raises(InputError, match="1 MB"):
        read_file(path)


def test_no_more_than_the_limit_is_taken_from_a_stream():
    stream = io.BytesIO(b" " * 5_000_000)
    with pytest.raises(InputError, match="1 MB"):
        read_limited(stream)
    assert stream.tell() < 1_100_000


def test_a_small_workbook_that_unpacks_past_20_megabytes_is_refused(jacks):
    data = io.BytesIO(workbook(rows_of(jacks)))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 21_000_000)
    assert len(data.getvalue()) < 100_000
    with pytest.raises(InputError, match="20 MB"):
        read(data.getvalue())


def test_the_paytable_is_found_on_a_later_sheet(jacks):
    reading = read(workbook([["Trip notes"], ["Bring water"]], rows_of(jacks)))
    assert (reading.game, reading.warnings) == (jacks, ())


def test_a_second_sheet_of_pays_is_named(jacks, deuces):
    reading = read(workbook(rows_of(jacks), rows_of(deuces)))
    assert reading.game == jacks
    assert "Sheet1" in reading.warnings[0]


def edited(game, edit):
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows_of(game))))
    edit(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_workbook_is_not_refused_for_what_is_on_another_sheet(jacks):
    def add_log(book):
        book.active = sheet = book.create_sheet("Log", 0)
        for number in range(1200):
            sheet.append([number, "Full House", f"=A{number + 1}*5"])

    assert read(edited(jacks, add_log)).game == jacks


def test_a_hidden_row_is_named_even_beside_a_second_table(jacks):
    def edit(book):
        book.active.row_dimensions[3].hidden = True
        for row in rows_of(jacks):
            book.active.append(row)

    assert any("Row 3" in text and "hidden" in text for text in read(edited(jacks, edit)).warnings)


def test_a_hidden_column_is_left_out_with_a_warning(jacks):
    reading = read(edited(jacks, lambda b: setattr(b.active.column_dimensions["C"], "hidden", 1)))
    assert (reading.game, "Column 3 is hidden" in reading.warnings[0]) == (jacks, True)


@pytest.mark.parametrize("heading", [datetime(2024, 9, 6), "6-Sep", "09/06/2024", "Sep-06"])
def test_a_heading_that_became_a_date_does_not_name_the_game(jacks, heading):
    reading = read(workbook([[heading], *rows_of(jacks)]), "Bar top")
    assert (reading.game, reading.game.name, reading.warnings) == (jacks, "Bar top", ())


def test_a_word_document_is_called_one():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(InputError, match="Word document"):
        read(data.getvalue())


def test_a_formula_with_no_saved_value_is_not_taken_for_an_empty_cell(jacks):
    rows = [[name, pays[0], f"=B{n}*5"] for n, (name, pays) in enumerate(table(jacks, 1), start=1)]
    with pytest.raises(InputError, match=r"Row 1, column 3.*formula"):
        read(workbook(rows))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\x7fELF\x02\x01\x01\x00\x05", "not text"),
    ],
)
def test_other_kinds_of_file_are_named(data, words):
    with pytest.raises(InputError, match=words):
        read(data)


def test_a_folder_or_a_missing_file_is_bad_input(tmp_path):
    for path in (tmp_path, tmp_path / "gone.csv"):
        with pytest.raises(InputError, match="cannot be read"):
            read_file(path)
