"""Folders and files to documents, one at a time."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from itertools import chain

from eventgraph.documents.columns import Options
from eventgraph.documents.document import Document, Failure, Item, StrPath
from eventgraph.documents.notes import with_notes_gathered
from eventgraph.documents.sources import Source, found_paths, gunzipped, opened, zip_members
from eventgraph.documents.text import text_blocks
from eventgraph.errors import InputError

type Read = Iterator[Item]

# For each format, the module and function that read it, and its extensions. Most of the libraries are slow to import.
_READERS = {
    "articles.read_plain": ".txt .text",
    "markup.read_markdown": ".md .markdown",
    "word.read_word": ".docx",
    "web_pages.read_page": ".html .htm .xhtml",
    "pdf.reader.read_pdf": ".pdf",
    "tables.read_delimited": ".csv .tsv .tab",
    "tables.read_workbook": ".xlsx .xlsm",
    "json_records.read_json": ".json .jsonl .ndjson",
}
_READER_OF = {suffix: name for name, suffixes in _READERS.items() for suffix in suffixes.split()}
_FORMATS = (
    "eventgraph reads text, Markdown, HTML, PDF, .docx, CSV, TSV, .xlsx, JSON and JSON Lines, also in .gz and .zip"
)
# Refused by name. Any other extension says nothing, so the content decides.
_OTHER_FORMATS = frozenset(
    ".bat .css .eml .ini .ipynb .js .jsonld .log .mht .mhtml .nq .nt .owl .py .r .rdf .rq .rss .rtf .sgm .sh .sql .svg "
    ".tex .toml .trig .ttl .xml .yaml .yml .doc .xls .odt .ods .pptx .epub .tar .tgz .jpg .jpeg .png .tif .tiff".split()
)
_HEAD_BYTES = 4000


def read_documents(
    sources: StrPath | Document | Iterable[StrPath | Document],
    date_order: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Read:
    """The documents given or found, with failures and notes. A path that is not there is an error, at once."""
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

    return chain((source for source in given if isinstance(source, Document)), of_files())


def _read(source: Source, options: Options) -> Read:
    suffix = source.suffix
    try:
        if suffix not in (*_READER_OF, ".gz", ".zip") and suffix not in _OTHER_FORMATS:  # none, or one like ".0412"
            suffix = _suffix_by_content(source, options)
        if suffix in (".gz", ".zip") and source.is_packed:
            raise InputError("it is an archive inside an archive; unpack the outer one")
        if suffix == ".gz":
            yield from _read(gunzipped(source), options)
        elif suffix == ".zip":
            yield from (item for member in zip_members(source) for item in _read(member, options))
        elif suffix in _READER_OF:
            yield from _reader(suffix)(source, options)
        else:
            raise InputError(f"it is a {suffix} file, and {_FORMATS}")
    except InputError as error:
        yield Failure(source.where, str(error))
    except Exception as error:  # each library has its own errors for a broken file, and lets others through
        cause = (
            getattr(error, "strerror", None)
            or f"it is broken, or is no {suffix} file ({str(error)[:200] or type(error).__name__})"
        )
        yield Failure(source.where, cause)


def _reader(suffix: str) -> Callable[[Source, Options], Read]:
    module, name = _READER_OF[suffix].rsplit(".", 1)
    reader: Callable[[Source, Options], Read] = getattr(import_module(f"eventgraph.documents.{module}"), name)
    return reader


def _suffix_by_content(source: Source, options: Options) -> str:
    with source.open() as stream:
        head = stream.read(_HEAD_BYTES)
        if head.startswith(b"PK\x03\x04"):
            names = zipfile.ZipFile(stream).namelist()
            return ".docx" if "word/document.xml" in names else ".xlsx" if "xl/workbook.xml" in names else ".zip"
    if head.startswith((b"%PDF-", b"\x1f\x8b")):
        return ".pdf" if head.startswith(b"%") else ".gz"
    with source.open() as stream:
        text = next(text_blocks(stream), "")[:_HEAD_BYTES].lstrip()
    if re.match(r'(\[\s*)?\{\s*"', text):
        return ".json"
    if re.match(r"(<\?xml.*?>\s*)?(<!--.*?-->\s*)?<(!doctype )?html", text, re.IGNORECASE | re.DOTALL):
        return ".html"
    from eventgraph.documents.tables import delimited_header

    with suppress(InputError):
        if len(delimited_header(iter(text.split("\n")[:3]), options)[2]) > 1:
            return ".csv"
    return ".txt"
