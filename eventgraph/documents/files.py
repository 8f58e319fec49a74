"""Folders and files to documents."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from bs4.dammit import UnicodeDammit

from eventgraph.documents.articles import read_article
from eventgraph.documents.dates import DateOrder
from eventgraph.documents.document import Document, Failure, StrPath
from eventgraph.documents.records import csv_rows, documents_of, json_rows
from eventgraph.errors import InputError

log = logging.getLogger(__name__)

_ARTICLES = (".txt", ".text")
_RECORDS = {".csv": csv_rows, ".tsv": csv_rows, ".jsonl": json_rows, ".ndjson": json_rows}
_READABLE = (*_ARTICLES, *_RECORDS)
_FORMATS = "eventgraph reads .txt, .jsonl, .csv and .tsv files"
# What describes a folder of articles, and is not one of them.
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "copying")


def read_sources(
    sources: StrPath | Document | Iterable[StrPath | Document], date_order: str | None = None
) -> tuple[list[Document], list[Failure]]:
    """The documents given or found, and what could not be read. A path that is not there is an error."""
    if date_order not in (None, *DateOrder):
        raise InputError(f"The date order is {' or '.join(DateOrder)}, not {date_order!r}.")
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
    files = _find_files(source for source in given if not isinstance(source, Document))
    read = [*given, *_read_files(files, DateOrder(date_order) if date_order else None)]
    return [item for item in read if isinstance(item, Document)], [item for item in read if isinstance(item, Failure)]


def _find_files(paths: Iterable[StrPath]) -> list[Path]:
    """The named files and the readable ones in the named folders, in a fixed order, each once."""
    found: dict[Path, Path] = {}
    for given in (os.fspath(path) for path in paths):
        if not os.path.exists(given):
            raise InputError(f"There is no file or folder {given[:200]!r}.")
        path = Path(given)
        for file in _folder_files(path) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _read_files(files: Iterable[Path], order: DateOrder | None) -> Iterator[Document | Failure]:
    for path in files:
        suffix = path.suffix.lower()
        try:
            if suffix in _RECORDS:
                text = read_text(path)
                yield from documents_of(list(_RECORDS[suffix](text)) if text.strip() else [], path, order)
            elif suffix in _ARTICLES or not suffix:
                yield read_article(read_text(path), path, order)
            else:
                raise InputError(_FORMATS)
        except InputError as error:
            yield Failure(str(path), str(error))


def read_text(path: Path) -> str:
    """The file's text with Unix line ends, from UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(error.strerror or str(error)) from error
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise InputError("not text: it is binary, or UTF-16 without a byte-order mark")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _folder_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot list {error.filename}: {error.strerror}.")

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    files = sorted(file for file in files if file.stem.lower() not in _ABOUT_THE_FOLDER)
    readable = [file for file in files if file.suffix.lower() in _READABLE]
    if not readable:
        raise InputError(f"There is nothing to read in {str(folder)!r}: {_FORMATS}.")
    if others := [file for file in files if file.suffix.lower() not in _READABLE]:
        log.warning("Left out %d other file(s) in %s, such as %s: %s.", len(others), folder, others[0].name, _FORMATS)
    return readable
