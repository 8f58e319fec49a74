"""The text of a Word file, as Word shows it with its tracked changes accepted.

The XML is read as a stream. mammoth and python-docx both leave out the text of fields, and hold the whole tree.
"""

import email
import email.policy
import posixpath
import zipfile
from collections.abc import Iterator, Mapping

from lxml import etree

from eventgraph.documents.articles import articles
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Item, Note
from eventgraph.documents.html_text import html_text
from eventgraph.documents.limits import MB, check_characters
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_blocks
from eventgraph.errors import InputError

_MAX_LIST_BYTES = 10 * MB  # of a list of styles or of relationships
# Deleted text, the second copy of a text box, a phonetic guide, and the properties of a paragraph, which list its tabs.
_SKIPPED = frozenset(("del", "moveFrom", "Fallback", "rt", "pPr", "rPrChange"))
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def read_word(source: Source, options: Options) -> Iterator[Item]:
    package = zipfile.ZipFile(source.office_package())
    main = next((name for kind, name in _links(package, "").values() if kind == "officeDocument"), "word/document.xml")
    links = _links(package, main)
    parts = dict(links.values())
    reader = _TextReader(_hidden_styles(package, parts.get("styles")))
    for name in filter(None, (main, parts.get("footnotes"), parts.get("endnotes"))):
        with package.open(name) as part:
            etree.parse(part, etree.XMLParser(target=reader, resolve_entities=False))
    for at, link in reader.embedded.items():
        reader.paragraphs[at] = _embedded_text(package, links[link][1])
        if not reader.paragraphs[at]:
            yield Note(source.where, "a file embedded in it was left out; open it in Word and save it again")
    text = "\n\n".join(filter(None, reader.paragraphs))
    if not text and "image" in parts:
        raise InputError("it has pictures and no text, so it may be scanned; run OCR on it first")
    yield from articles(text, source, options)


class _TextReader:
    """A target for lxml's parser, which calls `start`, `data`, `end` and `close`."""

    def __init__(self, hidden_styles: set[str]) -> None:
        self.paragraphs: list[str] = []
        self.embedded: dict[int, str] = {}  # places in `paragraphs`, with the link to the file that belongs there
        self._hidden_styles = hidden_styles
        self._open: list[tuple[int, list[str]]] = []  # a text box's paragraphs lie inside another paragraph
        self._fields: list[bool] = [False]  # for each open field, whether this is its code and not its result
        self._size = 0
        self._skipped_depth = 0
        self._is_hidden = self._is_in_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = _local(tag)
        if self._skipped_depth or name in _SKIPPED:
            self._skipped_depth += 1
        elif name == "p":
            self._open.append((len(self.paragraphs), []))
            self.paragraphs.append("")
        elif name == "r":
            self._is_hidden = False
        elif name == "t":
            self._is_in_text = True
        elif name == "vanish":
            self._is_hidden = _attribute(attributes, "val") not in _OFF
        elif name == "rStyle":
            self._is_hidden = _attribute(attributes, "val") in self._hidden_styles
        elif name == "br":
            self._add("\n\n" if _attribute(attributes, "type") in ("page", "column") else "\n")
        elif name in _CHARACTERS:
            self._add(_CHARACTERS[name])
        elif name == "fldChar":
            self._step_field(_attribute(attributes, "fldCharType"))
        elif name == "altChunk":
            self.embedded[len(self.paragraphs)] = _attribute(attributes, "id")
            self.paragraphs.append("")

    def data(self, text: str) -> None:
        if self._is_in_text:
            self._add(text.replace("\n", " ").replace("\u00ad", ""))

    def end(self, tag: str) -> None:
        self._is_in_text = False
        if self._skipped_depth:
            self._skipped_depth -= 1
        elif _local(tag) == "p":
            at, pieces = self._open.pop()
            if pieces:
                self.paragraphs[at] = "\n".join(" ".join(line.split()) for line in "".join(pieces).split("\n")).strip()

    def close(self) -> None:
        self._fields = [False]

    def _add(self, text: str) -> None:
        if self._open and not self._is_hidden and not self._fields[-1]:
            check_characters(self._size + len(text))
            self._size += len(text)
            self._open[-1][1].append(text)

    def _step_field(self, stage: str) -> None:
        if stage != "begin" and len(self._fields) > 1:
            self._fields.pop()
        if stage != "end":
            self._fields.append(stage == "begin" or self._fields[-1])


def _listed(package: zipfile.ZipFile, name: str | None) -> list[etree._Element]:
    """The entries in a part that is a list, if the part is there."""
    if name is None or name not in package.namelist():
        return []
    if package.getinfo(name).file_size > _MAX_LIST_BYTES:
        raise InputError(f"its part {name} is over the limit of {_MAX_LIST_BYTES // MB} MB")
    return list(etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False)).iterchildren("{*}*"))


def _links(package: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the name of each part that `part` refers to, by the id of the link."""
    folder, file = posixpath.split(part)
    links = {}
    for link in _listed(package, posixpath.join(folder, "_rels", f"{file}.rels")):
        name = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        links[link.get("Id")] = posixpath.basename(link.get("Type", "")), name
    return links


def _hidden_styles(package: zipfile.ZipFile, name: str | None) -> set[str]:
    return {
        _attribute(style.attrib, "styleId")
        for style in _listed(package, name)
        if any(_attribute(mark.attrib, "val") not in _OFF for mark in style.iterfind("{*}rPr/{*}vanish"))
    }


def _embedded_text(package: zipfile.ZipFile, name: str) -> str:
    """Programs that write Word files often embed a web page, which Word converts when it opens the file."""
    suffix = posixpath.splitext(name)[1].lower()
    check_characters(package.getinfo(name).file_size)
    with package.open(name) as part:
        if suffix in (".mht", ".mhtml"):
            page = email.message_from_bytes(part.read(), policy=email.policy.default).get_body(("html",))
            return html_text(page.get_content()) if page else ""
        if suffix in (".html", ".htm", ".xhtml"):
            return html_text("".join(text_blocks(part)))
        return "".join(text_blocks(part)).strip() if suffix == ".txt" else ""


def _attribute(attributes: Mapping[str, str], name: str) -> str:
    return next((value for key, value in attributes.items() if _local(key) == name), "")


def _local(name: str) -> str:
    """Strict and transitional Word files differ only in their namespaces."""
    return name.rpartition("}")[2]
