"""Tables with one article a row: CSV, TSV and Excel."""

import csv
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice, tee
from typing import Any

from eventgraph.documents.columns import Options, fields_of, is_header
from eventgraph.documents.document import Document, Failure
from eventgraph.documents.limits import LINE_BYTES, MB
from eventgraph.documents.records import Row, documents_of
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_lines
from eventgraph.errors import InputError

_LINES_ABOVE_HEADER = 20


def read_delimited(source: Source, options: Options) -> Iterator[Document | Failure]:
    def rows() -> Iterator[Row]:
        with source.open() as stream:
            yield from _delimited_rows(text_lines(stream), options)

    return documents_of(rows, source, options)


def read_workbook(source: Source, options: Options) -> Iterator[Document | Failure]:
    """Every sheet that has a column of text."""
    from openpyxl import load_workbook

    content = source.office_package()
    with warnings.catch_warnings(action="ignore"):  # about styles that it lacks
        sheets = load_workbook(content, read_only=True, data_only=True).worksheets

    def rows() -> Iterator[Row]:
        has_header = False
        for sheet in sheets:
            sheet.reset_dimensions()
            numbered = enumerate(map(_cell_values, sheet.iter_rows(values_only=True)), 1)
            header = next((row for _, row in islice(numbered, _LINES_ABOVE_HEADER) if is_header(row, options)), None)
            has_header |= bool(header)
            for number, cells in numbered if header else ():
                if row := _row(header or [], cells):
                    yield f"{sheet.title}:{number}" if len(sheets) > 1 else number, row
        if not has_header:
            raise InputError(options.no_text)

    return documents_of(rows, source, options)


def delimited_header(lines: Iterator[str], options: Options) -> tuple[int, str, list[str]]:
    """Read up to the first line that names a text column: its number, its delimiter and its cells."""
    csv.field_size_limit(max(LINE_BYTES, csv.field_size_limit()))
    is_empty = True
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        is_empty &= not line.strip()
        splits = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for mark in ",;\t|"}
        for delimiter, cells in sorted(splits.items(), key=lambda split: -len(split[1])):
            if is_header(cells, options):
                return number, delimiter, cells
    if is_empty and not any(map(str.strip, lines)):
        return 0, ",", []
    raise InputError(options.no_text)


def _delimited_rows(lines: Iterator[str], options: Options) -> Iterator[Row]:
    above, delimiter, header = delimited_header(lines, options)
    lines, again = tee(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        before = reader.line_num
        number = above + before + 1
        try:
            cells: list[str] | csv.Error = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):  # where the cell ends cannot be known, so nothing after it can be trusted
                raise InputError(
                    f"the cell at line {number} is over the limit of {LINE_BYTES // MB} MB, or its quote is never "
                    "closed; the file was read no further"
                ) from error
            cells = error
        taken = list(islice(again, reader.line_num - before))
        if isinstance(cells, list):
            yield from _checked_row(number, header, cells, delimiter, options)
        elif delimiter == "\t":  # many programs write TSV with no quoting, and an article can begin with a quotation
            for at, line in enumerate(taken, number):
                yield from _checked_row(at, header, line.rstrip("\n").split("\t"), delimiter, options)
        else:
            yield number, f"broken quotes ({cells}); a quote inside a quoted cell must be doubled"


def _checked_row(number: int, header: list[str], cells: list[str], delimiter: str, options: Options) -> Iterator[Row]:
    if any(cell.strip() for cell in cells[len(header) :]):
        yield number, f"{len(cells)} cells under {len(header)} columns; put quotes round text with {delimiter!r}"
    elif row := _row(header, cells):
        is_whole = header.index(fields_of(tuple(header), options)["text"]) < len(cells)
        yield number, row if is_whole else "the row ends before the text column"


def _row(header: Sequence[str], cells: Sequence[str]) -> dict[str, str] | None:
    """None for an empty row, or the header again. Of two columns with one name, the first counts."""
    if not any(map(str.strip, cells)) or list(cells) == list(header):
        return None
    return dict.fromkeys(header, "") | dict(reversed(list(zip(header, cells, strict=False))))


def _cell_values(cells: Sequence[Any]) -> list[str]:
    from openpyxl.utils.escape import unescape

    texts = ("" if cell is None else unescape(cell) if isinstance(cell, str) else str(cell) for cell in cells)
    return [text.replace("\r\n", "\n").replace("\r", "\n") for text in texts]
