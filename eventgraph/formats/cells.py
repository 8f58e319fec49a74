"""Text made safe for a spreadsheet's cell, a terminal's line or an XML file."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read UTF-8
FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TERMINAL_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# JSON allows these in a string, but many readers would end the line at them.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_MAX_PADDED_WIDTH = 80
_ROWS_MEASURED = 1000


def xml_safe(text: str) -> str:
    """XML has no way to write most control characters. Each becomes one U+FFFD, so offsets hold."""
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Without line breaks, or the codes that would move a terminal's cursor."""
    return _TERMINAL_CONTROLS.sub("\ufffd", " ".join(text.split()))


def json_line(record: object) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return line if line.isascii() else line.translate(_LINE_SEPARATORS)


def table_lines(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Aligned to the first rows, so that the rest stream. No cell is cut: a long one pushes its row along."""
    rest = ([one_line(cell) for cell in row] for row in rows)
    first = [list(header), *islice(rest, _ROWS_MEASURED)]
    widths = [
        max((n for n in map(len, column) if n <= _MAX_PADDED_WIDTH), default=0) for column in zip(*first, strict=True)
    ]
    first.insert(1, ["-" * width for width in widths])
    for row in chain(first, rest):
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Every cell but a number is quoted, so that a spreadsheet which also splits at ";" finds no formula inside one."""
    yield ",".join(header) + "\r\n"
    for row in rows:
        cells = (cell if not cell or _PLAIN_NUMBER.fullmatch(cell) else _text_cell(cell) for cell in row)
        yield (",".join(cells) or '""') + "\r\n"


def _text_cell(text: str) -> str:
    """An apostrophe before what could run as a formula makes it text."""
    could_run = text.lstrip().startswith(FORMULA_MARKS) or text.startswith(("\t", "\r"))
    return '"' + "'" * could_run + xml_safe(text).replace('"', '""') + '"'
