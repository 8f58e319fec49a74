"""The filled cells of a workbook's sheets, with their links and merges.

openpyxl's worksheets make an object for every empty cell up to the last one, and the read-only kind has no links or
merges. So its parser is used directly.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from eventgraph.errors import InputError

type Cells = dict[int, str]  # by column, from 1
type Position = tuple[int, int]  # a row and a column

# Excel escapes only control characters, and an underscore that would be taken for an escape.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"  # a namespace that openpyxl does not know
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)


@dataclass
class Sheet:
    title: str
    epoch: datetime
    rows: dict[int, Cells] = field(default_factory=dict)  # by number; none is empty
    links: dict[Position, str] = field(default_factory=dict)
    merged_down: dict[Position, int] = field(default_factory=dict)  # from the first cell to the last row
    uncomputed: set[int] = field(default_factory=set)  # the rows with a formula that has no saved value


def read_sheets(content: IO[bytes]) -> list[Sheet]:
    book: Any = load_workbook(content, read_only=True, data_only=True, keep_links=False)
    if any(_STRICT in book._archive.read(name) for name in book._archive.namelist() if name.endswith("workbook.xml")):
        raise InputError("it is a Strict Open XML spreadsheet; save it as an ordinary Excel Workbook")
    return [_sheet(book, each) for each in book.worksheets]


class _Parser(WorkSheetParser):
    """Also gives each cell's formula."""

    def parse_cell(self, element: Any) -> Any:
        return {**super().parse_cell(element), "formula": element.findtext(FORMULA_TAG), "kind": element.get("t")}


def _sheet(book: Any, worksheet: Any) -> Sheet:
    sheet = Sheet(worksheet.title, book.epoch)
    with worksheet._get_source() as xml:
        parser = _Parser(xml, worksheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for number, cells in parser.parse():
            for cell in cells:
                _add_cell(sheet, number, cell)
    for merge in parser.merged_cells.mergeCell if parser.merged_cells else ():
        sheet.merged_down[merge.min_row, merge.min_col] = merge.max_row
    if links := [link for link in parser.hyperlinks.hyperlink if link.id]:
        path = get_rels_path(worksheet._worksheet_path)  # type: ignore[no-untyped-call]
        relations = get_dependents(book._archive, path)
        targets = {each.id: each.Target for each in relations}
        sheet.links |= {coordinate_to_tuple(link.ref.split(":")[0]): targets[link.id] for link in links}
    return sheet


def _add_cell(sheet: Sheet, number: int, cell: Any) -> None:
    value, formula = cell["value"], cell["formula"]
    if link := _LINK_FORMULA.match(formula or ""):
        sheet.links[number, cell["column"]] = link[1]
        value = value or link[1]
    if value is None and formula is not None and cell["kind"] != "str":  # "str" marks a result that is empty
        sheet.uncomputed.add(number)
    if value is None or cell["data_type"] == "e":  # an error, such as #N/A
        return
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), str(value))
    if text and not text.isspace():
        sheet.rows.setdefault(number, {})[cell["column"]] = text.replace("\r\n", "\n").replace("\r", "\n")
