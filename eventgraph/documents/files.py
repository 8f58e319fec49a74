"""Folders and files to documents, one at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from itertools import chain

from eventgraph.documents.columns import Options
from eventgraph.documents.document import Document, Failure, Item, Note, StrPath
from eventgraph.documents.formats import MEDIA, OWN_OUTPUT, format_of
from eventgraph.documents.notes import with_gaps_noted, with_notes_gathered
from eventgraph.documents.sources import COMPRESSIONS, Source, decompressed, found_paths, opened, zip_members
from eventgraph.errors import InputError

type Read = Iterator[Item]

# For each format, the module and function that read it. Most of the libraries are slow to import.
_READERS = {
    ".txt": "articles.read_plain",
    ".md": "markup.read_markdown",
    ".docx": "word.read_word",
    ".html": "web_pages.read_page",
    ".pdf": "pdf.reader.read_pdf",
    ".csv": "tables.read_delimited",
    ".xlsx": "workbooks.read_workbook",
    ".json": "json_records.read_json",
    ".parquet": "parquet.read_parquet",
    ".rss": "feeds.read_feed",
    ".warc": "web_archives.read_warc",
}
_FORMATS = "text, Markdown, HTML, PDF, .docx, CSV, TSV, .xlsx, JSON, Parquet, RSS, Atom and WARC"


def read_documents(
    sources: StrPath | Document | Iterable[StrPath | Document],
    date_order: str | None = None,
    columns: Mapping[str, str] | None = None,
    keep_empty: bool = False,
) -> Read:
    """The documents given or found, with failures and notes. A path that is not there is an error, at once.

    A file or record with no text gets a note, and is also a document only with `keep_empty`.
    """
    options = Options.checked(date_order, columns or {})
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
    paths = found_paths(os.fspath(source) for source in given if not isinstance(source, Document))

    def of_files() -> Read:
        for path in paths:
            try:
                with opened(path) as source:
                    yield from with_notes_gathered(_read(source, options))
            except (InputError, OSError) as error:
                yield Failure(str(path or "standard input"), getattr(error, "strerror", None) or str(error))

    found = (item for item in of_files() if keep_empty or not isinstance(item, Document) or item.text.strip())
    return chain((source for source in given if isinstance(source, Document)), found)


def _read(source: Source, options: Options) -> Read:
    form = source.suffix or "text"
    try:
        form = format_of(source, options)
        yield from _read_as(form, source, options)
    except InputError as error:
        yield Failure(source.where, str(error))
    except Exception as error:  # each library has its own errors for a broken file, and lets others through
        cause = (
            getattr(error, "strerror", None)
            or f"it is broken, or is no {form} file ({str(error)[:200] or type(error).__name__})"
        )
        yield Failure(source.where, cause)


def _read_as(form: str, source: Source, options: Options) -> Read:
    if form in (".zip", *COMPRESSIONS) and source.is_packed:
        raise InputError("it is an archive inside an archive; unpack the outer one")
    if form in COMPRESSIONS:
        yield from _read(decompressed(source, form), options)
    elif form == ".zip":
        for member in zip_members(source):
            yield from [member] if isinstance(member, Note) else _read(member, options)
    elif form in _READERS:
        yield from with_gaps_noted(_reader(form)(source, options), source.where, source.name)
    elif form in (MEDIA, OWN_OUTPUT):
        yield Note(source.where, f"it is {form}, and was passed over")
    else:
        raise InputError(f"it is {form}, and eventgraph reads only {_FORMATS}")


def _reader(form: str) -> Callable[[Source, Options], Read]:
    module, name = _READERS[form].rsplit(".", 1)
    reader: Callable[[Source, Options], Read] = getattr(import_module(f"eventgraph.documents.{module}"), name)
    return reader
