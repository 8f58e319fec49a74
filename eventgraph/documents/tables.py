"""CSV and TSV, with one article a row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee

from eventgraph.documents.columns import Options, missing
from eventgraph.documents.document import Item
from eventgraph.documents.headers import (
    ROWS_SEARCHED,
    Header,
    find_header,
    has_data,
    likeliest_names,
    named_fields,
    record,
    width,
)
from eventgraph.documents.limits import LINE_BYTES, MB
from eventgraph.documents.records import Row, documents_of
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_lines
from eventgraph.errors import InputError

_DELIMITERS = ",;\t|"
_HEAD_LINES = 60  # a cell of the header, or above it, can hold line breaks
_HEAD_LINE_CHARACTERS = 100_000
_LONGEST_TITLE_LINE = 120
_END_OF_FILE = "\x1a"  # as Windows' `copy` leaves it after joining files
_EMPTY_ROWS = 1_100_000  # more than a spreadsheet has


def read_delimited(source: Source, options: Options) -> Iterator[Item]:
    def rows() -> Iterator[Row]:
        with source.open() as stream:
            yield from _rows(text_lines(stream), options, "\t" if source.suffix in (".tsv", ".tab") else ",")

    return documents_of(rows, source, options)


def is_table(text: str, options: Options) -> bool:
    """Whether the start of a file that could be prose is a table, as is Excel's tab-delimited .txt."""
    lines = [line for line in io.StringIO(text) if line.strip()][:_HEAD_LINES]
    return any(_opens_a_table(lines, delimiter, options) for delimiter in _DELIMITERS)


def _opens_a_table(lines: list[str], delimiter: str, options: Options) -> bool:
    rows = _head_rows(lines, delimiter)
    for at, cells in enumerate(rows[:-1]):
        if width(cells) > 1 and len(rows[at + 1]) > 1:
            fields = named_fields(cells, options)
            is_spaced_as_prose = any(f"{delimiter} " in line for line in lines[: at + 1])
            if "text" in fields and not has_data(cells) and (len(fields) > 1 or not is_spaced_as_prose):
                return True
            # With no text column it is still no article, if it goes on as a table.
            is_wide = len(fields) > 1 or (delimiter == "\t" and width(cells) > 2)
            if is_wide and all(len(row) > 1 for row in rows[at:]):
                return True
        if len(" ".join(cells)) > _LONGEST_TITLE_LINE:
            break
    return False


def _rows(lines: Iterator[str], options: Options, usual_delimiter: str) -> Iterator[Row]:
    head = list(islice(lines, _HEAD_LINES))
    if not any(map(str.strip, head)) and not any(map(str.strip, lines)):
        return
    delimiter, header = _delimiter_and_header(head, options, usual_delimiter)
    lines = (line for line in chain(head, lines) if line != _END_OF_FILE)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for _ in range(header.at + 1):
        next(reader)
    if _has_row_names(head, delimiter, header):
        header = header._replace(names=["", *header.names])
    text_column = header.names.index(named_fields(header.names, options)["text"][0])
    empty_rows = 0
    for number, cells in _cells(lines, reader.line_num, delimiter, len(header.names)):
        if isinstance(cells, str):
            yield number, cells
        elif any(cell.strip() for cell in cells[len(header.names) :]):
            yield (
                number,
                f"{len(cells)} cells under {len(header.names)} columns; put quotes round text with {delimiter!r}",
            )
        elif row := record(header.names, cells):
            is_whole = text_column < len(cells)
            yield number, row if is_whole else f"the row {cells[0][:20]!r} ends before the text column"
        elif (empty_rows := empty_rows + 1) > _EMPTY_ROWS:
            raise InputError(f"it is over the limit of {_EMPTY_ROWS:,} empty rows; it was read no further")


def _delimiter_and_header(head: list[str], options: Options, usual_delimiter: str) -> tuple[str, Header]:
    splits = {delimiter: _head_rows(head, delimiter) for delimiter in usual_delimiter + _DELIMITERS}
    found = [
        (delimiter, header)
        for delimiter, rows in splits.items()
        if (header := find_header(rows, options))
        # A lone "Article" below rows that another delimiter splits is a line of someone's text.
        and (len(header.names) > 1 or all(width(row) < 3 for each in splits.values() for row in each[: header.at]))
    ]
    if not found:
        raise InputError(missing("text", options, likeliest_names([*chain.from_iterable(splits.values())])))
    return max(found, key=lambda each: (each[1].fields, len(each[1].names)))


def _has_row_names(head: list[str], delimiter: str, header: Header) -> bool:
    """R's write.table starts each row with its number in quotes, and gives that column no name."""
    below = _head_rows(head, delimiter)[header.at + 1 : header.at + 2]
    is_numbered = bool(below) and re.match(rf'"\d+"[{delimiter}]', head[header.at + 1])
    return bool(is_numbered) and len(below[0]) == len(header.names) + 1


def _head_rows(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    csv.field_size_limit(max(LINE_BYTES, csv.field_size_limit()))
    shortened = (line[:_HEAD_LINE_CHARACTERS] for line in lines)
    return list(islice(csv.reader(shortened, delimiter=delimiter, skipinitialspace=True), ROWS_SEARCHED))


def _cells(lines: Iterator[str], above: int, delimiter: str, columns: int) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's line number, with its cells or the reason why it has none."""
    lines, again = tee(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        before = reader.line_num
        number = above + before + 1
        try:
            cells: list[str] | csv.Error = next(filter(None, reader))
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):  # where the cell ends cannot be known, so nothing after it can be trusted
                raise InputError(
                    f"the cell at line {number} is over the limit of {LINE_BYTES // MB} MB, or its quote is never "
                    "closed; the file was read no further"
                ) from error
            cells = error
        taken = [each for each in enumerate(islice(again, reader.line_num - before), number) if each[1] != "\n"]
        first, last = taken[0][0], taken[-1][0]
        if isinstance(cells, csv.Error):
            cells = _escaped_cells([line for _, line in taken], delimiter) or cells
        # Many programs write TSV with no quoting, and an article can begin with a quotation.
        if delimiter == "\t" and (isinstance(cells, csv.Error) or _are_rows([line for _, line in taken], columns)):
            yield from ((at, line.rstrip("\n").split("\t")) for at, line in taken)
        elif isinstance(cells, csv.Error):
            lost = f", so lines {first} to {last} were not read" if last > first else ""
            yield first, f"broken quotes ({cells}){lost}; a quote inside a quoted cell must be doubled"
        else:
            yield first, cells


def _escaped_cells(lines: Sequence[str], delimiter: str) -> list[str] | None:
    """The cells of a row in which a quote has a backslash before it, as R and Spark write it."""
    if not any('\\"' in line for line in lines):
        return None
    try:
        return next(csv.reader((line.replace('\\"', '""') for line in lines), delimiter=delimiter, strict=True))
    except csv.Error:
        return None


def _are_rows(lines: Sequence[str], columns: int) -> bool:
    """Whether lines that quotes seem to join are each a whole row of TSV, rather than indented paragraphs."""
    is_indented = all(line.startswith("\t") for line in lines[1:])
    return columns > 1 and not is_indented and all(line.count("\t") == columns - 1 for line in lines)
