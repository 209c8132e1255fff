"""Read the cells of an Excel workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ensembles.data.tables.limits import (
    MAX_COLUMNS,
    MAX_HEADING_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    TableError,
    check_shape,
)
from ensembles.data.tables.sheet import Sheet, gather
from ensembles.data.tables.wording import quoted

ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})[^<>]*+(?<!/)>""")
MAX_CELLS = 5_000_000
DAMAGED = "The workbook is damaged or protected by a password. Save it again as .xlsx or CSV."


def read_workbook(data: bytes) -> Sheet:
    """The cells of the largest visible sheet of an .xlsx or .xls file."""
    try:
        if data.startswith(ZIP_SIGNATURE):
            _check_unpacked_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(name) for name in names)
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width, default=None)
    except TableError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise TableError(DAMAGED) from None
    if sheet is None or sheet.start is None:
        raise TableError("The workbook is empty.")
    check_shape(columns=sheet.width)
    notes = (f"Read the sheet {quoted(sheet.name)}, the largest of {len(names)}.",)
    return Sheet(gather(_rows(sheet)), notes if len(names) > 1 else (), decimal=".")


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """Refuse a small file that would fill the memory once unpacked."""
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        raise TableError(
            f"The workbook unpacks to {unpacked // MEGABYTE:,} MB, and the limit is "
            f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the sheet you need as CSV."
        )
    if "xl/workbook.xml" not in archive.namelist():
        raise TableError("This is an archive but not an .xlsx workbook. Save it as .xlsx or CSV.")
    # A sheet is loaded as a full rectangle, so one far-off cell costs as much as a full sheet.
    area = 0
    for part in archive.infolist():
        rows = columns = 0
        for cell in FILLED_CELL.finditer(archive.read(part)):
            row, column = int(cell[2]), _column_number(cell[1])
            if row > rows or column > columns:
                rows, columns = max(row, rows), max(column, columns)
                check_shape(rows - MAX_HEADING_ROWS, columns - MAX_COLUMNS)
        area += rows * columns
        if area > MAX_CELLS:
            raise TableError(
                f"The workbook spans more than {MAX_CELLS:,} cells. Save the sheet you need as CSV."
            )


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:4]:
        number = 26 * number + letter % 32
    return number


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    for line, values in enumerate(sheet.iter_rows(), start=1):
        # A workbook stores 3 as 3.0.
        row = [str(v).removesuffix(".0") if isinstance(v, float) else str(v) for v in values]
        if "".join(row).strip():
            yield line, row
