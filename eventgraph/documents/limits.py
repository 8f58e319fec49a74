"""How large an input may be. Each limit is far above real use, and is there so that a mistake is refused quickly."""

from eventgraph.errors import InputError

MB = 1_000_000
DOCUMENT_CHARACTERS = 10 * MB
LINE_BYTES = 60 * MB  # room for the largest document, though JSON escape each of its characters
WHOLE_FILE_BYTES = 200 * MB  # of a file that cannot be read a line at a time
UNPACKED_BYTES = 20_000 * MB
_ANY_ARCHIVE_BYTES, _TIMES_PACKED = 200 * MB, 100


def unpacked_limit(packed: int) -> int:
    """Text packs to a third or so. What packs to under a hundredth is not text."""
    return min(max(_ANY_ARCHIVE_BYTES, packed * _TIMES_PACKED), UNPACKED_BYTES)


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"it unpacks to more than the limit for an archive of its size, which is {limit // MB:,} MB")


def check_characters(count: int) -> None:
    if count > DOCUMENT_CHARACTERS:
        raise InputError(f"the text is over the limit of {DOCUMENT_CHARACTERS:,} characters for one document")
