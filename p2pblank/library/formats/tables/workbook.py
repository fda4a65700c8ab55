"""The sheets of a workbook, as rows of the text that they show."""

import datetime
import io
import json
import re
import subprocess
import sys
import zipfile
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any
from warnings import catch_warnings

from p2pblank.errors import Problem
from p2pblank.library.formats.reading import MAX_COLUMNS, check_count
from p2pblank.library.formats.tables.delimited import TOO_WIDE, Row

MAX_UNPACKED = 64 * 2**20
MAX_CELLS = 5_000_000
_MAX_TAGS = 3_000_000
_MAX_PARTS = 5_000
_MAX_SQUEEZE = 100
"""Real sheets pack to between a fifth and a thirtieth of their size."""
_LAST_ROW = 1_048_576
_NEVER_CALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_TOO_LARGE = "The workbook unpacks to far more than a list of cards or questions needs."
_SAVE_AS_CSV = "Open it in a spreadsheet, and save the sheet as CSV."


def read_sheets(data: bytes, format: str, warnings: list[str]) -> dict[str, list[Row]]:
    """Those that are neither hidden nor empty, by name."""
    try:
        with catch_warnings(action="ignore"):  # about styles and the like
            has_raw_formulas = data.startswith(b"PK") and _inspect(data)
            sheets = _sheets(data, formulas=False) if format == "xlsx" else _others(data, warnings)
            if has_raw_formulas and format == "xlsx":
                _fill_in(sheets, _sheets(data, formulas=True))
    except (Problem, ImportError):
        raise
    except Exception:  # openpyxl lets through whatever zipfile, zlib or its parsers raise
        raise Problem(
            "The workbook is damaged, cut short, far too large or locked with a password.",
            _SAVE_AS_CSV,
        ) from None
    if any(row.width > MAX_COLUMNS for rows in sheets.values() for row in rows):
        raise Problem(f"A sheet has {TOO_WIDE}", "Delete those that you do not need.")
    filled = {name: [row for row in rows if row.width] for name, rows in sheets.items()}
    return {name: rows for name, rows in filled.items() if rows}


def _others(data: bytes, warnings: list[str]) -> dict[str, list[Row]]:
    if sys.platform == "emscripten":
        raise ImportError
    program = [sys.executable, "-P", str(Path(__file__).with_name("xls_and_ods.py"))]
    done = subprocess.run(program, input=data, capture_output=True, timeout=30, check=True)
    sheets, has_formats = json.loads(done.stdout)
    if has_formats:
        warnings.append(
            "Dates and fractions came in as they are stored: 28% as 0.28, and 14 July with a year."
            " To keep them as they are shown, save the file as xlsx."
        )
    return {name: [Row(*row) for row in rows] for name, rows in sheets.items()}


def _inspect(data: bytes) -> bool:
    """Refuses a zip bomb, and tells whether some formula has no stored result."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        names = [part.filename for part in parts]
        if any(name.startswith("collection.anki") for name in names):
            raise Problem("This is an Anki package.", 'In Anki, export "Notes in Plain Text".')
        # zipfile reads no further than the size that a part declares.
        unpacked = sum(part.file_size for part in parts)
        if len(parts) > _MAX_PARTS or unpacked > min(MAX_UNPACKED, _MAX_SQUEEZE * len(data)):
            raise Problem(_TOO_LARGE, _SAVE_AS_CSV)
        if not any(name.startswith(("xl/", "content.xml")) for name in names):
            raise Problem(
                "The file is a zip archive or a document, but no workbook.",
                "Unpack it, or save its content as xlsx, CSV or plain text.",
            )
        contents = [archive.read(part) for part in parts]
    if sum(xml.count(b"<") for xml in contents) > _MAX_TAGS:
        raise Problem(_TOO_LARGE, _SAVE_AS_CSV)
    return any(map(_NEVER_CALCULATED.search, contents))


def _sheets(data: bytes, formulas: bool) -> dict[str, list[Row]]:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
    )
    sheets: dict[str, list[Row]] = {}
    cell_count = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = sheets[sheet.title] = []
        sheet.reset_dimensions()  # some declare too small a range
        for line, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1):
            cell_count += len(cells) + 1
            if cell_count > MAX_CELLS:
                raise Problem(_TOO_LARGE, _SAVE_AS_CSV)
            if any(cell.value is not None for cell in cells):
                rows.append(Row(line, [_shown(cell) for cell in cells]))
                check_count(len(rows))
    return sheets


def _fill_in(sheets: dict[str, list[Row]], with_formulas: dict[str, list[Row]]) -> None:
    """A formula with no result is taken as text, so that it is never read as an empty cell."""
    for name, rows in with_formulas.items():
        results = {row.line: row for row in sheets[name]}
        for row in rows:
            result = results.get(row.line, row)
            row.cells[:] = [result.cell(n) or cell for n, cell in enumerate(row.cells)]
        sheets[name] = rows


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    match value := cell.value:
        case None:
            return ""
        case str():
            return unescape(value)
        case bool():
            return str(value)
        case int() | float() if "%" in cell.number_format:
            return f"{value * 100:.12g}%"
        case int() | float() if re.fullmatch("00+", cell.number_format):
            return f"{value:0{len(cell.number_format)}.0f}"
        case float() if "?/" in cell.number_format and 0 < value < 1:
            return str(Fraction(value).limit_denominator(1000))
        case float():
            return f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return _day(value.date(), cell.number_format.lower())
        case datetime.time() if "s" not in cell.number_format.lower():
            return f"{value.hour}:{value.minute:02}"
    return str(value)


def _day(day: datetime.date, number_format: str) -> str:
    """Of a typed "14 July" or "July 1969" a spreadsheet makes a whole date, and shows that part."""
    if "d" in number_format and "y" not in number_format:
        return f"{day.day} {day:%B}"
    if "y" in number_format and "d" not in number_format:
        return f"{day:%B} {day.year}" if "m" in number_format else str(day.year)
    return day.isoformat()
