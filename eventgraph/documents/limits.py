"""How large an input may be. Each limit is far above real use, and is there so that a mistake is refused quickly."""

from collections.abc import Iterable, Sized

from eventgraph.errors import InputError

MB = 1_000_000
DOCUMENT_CHARACTERS = 10 * MB
LINE_BYTES = 60 * MB  # room for the largest document, though JSON escape each of its characters
WHOLE_FILE_BYTES = 200 * MB  # of a file that cannot be read a line at a time
UNPACKED_BYTES = 20_000 * MB
ARCHIVED_PAGE_BYTES = 20 * MB
SMALLEST_PAGE_BYTES = 15_000  # a shorter page takes no less time to search for its article
_ANY_ARCHIVE_BYTES, _TIMES_PACKED = 30 * MB, 100
_ANY_FILE_NODES, _NODES_A_BYTE = 300_000, 2
_RECORD_BYTES, _VALUE_BYTES = 150, 20  # what even an empty one counts as


def unpacked_limit(packed: int) -> int:
    """Text packs to a third or so. What packs to under a hundredth is not text."""
    return min(max(_ANY_ARCHIVE_BYTES, packed * _TIMES_PACKED), UNPACKED_BYTES)


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"it unpacks to more than the limit for an archive of its size, which is {limit // MB:,} MB")


def check_characters(count: int) -> None:
    if count > DOCUMENT_CHARACTERS:
        raise InputError(f"the text is over the limit of {DOCUMENT_CHARACTERS:,} characters for one document")


def check_nodes(count: int, packed: int) -> None:
    """Each element of XML or object of JSON takes time and memory, however well it packs."""
    if count > (limit := max(_ANY_FILE_NODES, packed * _NODES_A_BYTE)):
        raise InputError(f"it has more than {limit:,} elements, which is the limit for a file of its size")


class Allowance:
    """An amount of work that a file may ask for, past which it is refused with this message."""

    def __init__(self, limit: int, refusal: str) -> None:
        self._left, self._refusal = limit, refusal

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise InputError(self._refusal)


def records_allowance(limit: int) -> Allowance:
    """What a file's records may add up to. A workbook or a Parquet file can repeat a long text at no cost."""
    cause = f"its records add up to more than the limit for a file of its size, which is {limit // MB:,} MB"
    return Allowance(limit, f"{cause}; it was read no further")


def record_size(values: Iterable[object]) -> int:
    return _RECORD_BYTES + sum(_VALUE_BYTES + (len(each) if isinstance(each, Sized) else 0) for each in values)
