"""A program that turns the workbook on its input into JSON.

calamine makes room for whatever range a file claims, and aborts if there is none. So it runs in a
process of its own. It knows no number formats, which is why openpyxl reads xlsx.
"""

import io
import json
import sys

from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

_MAX_MEMORY = 700 * 2**20
_MAX_CELLS = 5_000_000

if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        most = min(set(resource.getrlimit(resource.RLIMIT_AS)) - {-1} | {_MAX_MEMORY})
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    book = load_workbook(io.BytesIO(sys.stdin.buffer.read()))
    sheets: dict[str, list[tuple[int, list[str]]]] = {}
    has_formats, cells = False, 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet, rows = book.get_sheet_by_name(about.name), sheets.setdefault(about.name, [])
            if (cells := cells + sheet.total_height * (sheet.total_width + 1)) > _MAX_CELLS:
                sys.exit(1)
            for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
                has_formats |= any(
                    c % 1 if isinstance(c, float) else not isinstance(c, str | int) for c in row
                )
                rows.append((line, [f"{c:.15g}" if isinstance(c, float) else str(c) for c in row]))
    json.dump([sheets, has_formats], sys.stdout)
