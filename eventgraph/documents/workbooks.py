"""Excel workbooks, with one article a row on any sheet that has a column of text."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from openpyxl.utils.datetime import CALENDAR_MAC_1904, from_excel

from eventgraph.documents.columns import Options, missing
from eventgraph.documents.document import Item, Note
from eventgraph.documents.headers import ROWS_SEARCHED, Header, find_header, likeliest_names, named_fields, record
from eventgraph.documents.records import Row, documents_of
from eventgraph.documents.sheets import Cells, Sheet, read_sheets
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

_FULL_CELL = 32_767


def read_workbook(source: Source, options: Options) -> Iterator[Item]:
    with warnings.catch_warnings(action="ignore"):  # about styles that it lacks
        sheets = read_sheets(source.office_package())
    heads = [_head(sheet) for sheet in sheets]
    headers = [find_header(head, options) for head in heads]
    if any(heads) and not any(headers):
        raise InputError(missing("text", options, likeliest_names([row for head in heads for row in head])))

    def place(sheet: Sheet, number: int) -> str:
        return f"{sheet.title}:{number}" if len(sheets) > 1 else str(number)

    def rows() -> Iterator[Row]:
        for sheet, header in zip(sheets, headers, strict=True):
            if header:
                yield from ((place(sheet, number), row) for number, row in _records(sheet, header, options))

    for sheet, header in zip(sheets, headers, strict=True):
        if header:
            yield from (Note(source.where, why, (place(sheet, number),)) for number, why in _losses(sheet))
        elif sheet.rows:
            yield Note(source.where, "the sheet has no text column, and was passed over", (sheet.title,))
    yield from documents_of(rows, source, options)


def _head(sheet: Sheet) -> list[list[str]]:
    return [_listed(cells, max(cells)) for cells in list(sheet.rows.values())[:ROWS_SEARCHED]]


def _listed(cells: Cells, count: int) -> list[str]:
    return [cells.get(column, "") for column in range(1, count + 1)]


def _losses(sheet: Sheet) -> Iterator[tuple[int, str]]:
    for number in sorted(sheet.uncomputed):
        yield number, "a formula has no saved value; open the file in a spreadsheet and save it"
    for number, cells in sheet.rows.items():
        if any(len(text) == _FULL_CELL for text in cells.values()):
            yield number, f"a cell is cut off at Excel's limit of {_FULL_CELL:,} characters"


def _records(sheet: Sheet, header: Header, options: Options) -> Iterator[tuple[int, dict[str, str]]]:
    column_of = {
        field: header.names.index(names[0]) + 1 for field, names in named_fields(header.names, options).items()
    }
    merged: dict[int, tuple[int, str]] = {}  # for a column, the last row of its merged cell, and the value
    for number, cells in list(sheet.rows.items())[header.at + 1 :]:
        for column, text in cells.items():
            if (number, column) in sheet.merged_down and column != column_of["text"]:
                merged[column] = sheet.merged_down[number, column], text
        merged = {column: each for column, each in merged.items() if each[0] >= number}
        shown = cells | {column: text for column, (_, text) in merged.items()}
        if (column := column_of.get("url", 0)) in shown and "://" not in shown[column]:
            shown[column] = sheet.links.get((number, column), shown[column])
        if (column := column_of.get("date", 0)) in shown:
            shown[column] = _date(shown[column], sheet.epoch)
        if row := record(header.names, _listed(shown, len(header.names))):
            yield number, row


def _date(text: str, epoch: Any) -> str:
    """A date that is not formatted as one is a count of days, which some workbooks start in 1904."""
    is_count = epoch == CALENDAR_MAC_1904 and re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text)
    return str(from_excel(float(text), epoch)) if is_count else text
