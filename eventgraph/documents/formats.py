"""Which format a file is in. What its first bytes show counts for more than its extension."""

import codecs
import io
import re
import zipfile

from eventgraph.documents.columns import Options
from eventgraph.documents.sources import Source
from eventgraph.documents.tables import is_table
from eventgraph.documents.text import text_blocks
from eventgraph.documents.yaml_text import is_yaml
from eventgraph.errors import InputError

MEDIA = "a picture, sound or video"
OWN_OUTPUT = "eventgraph's own output"
_OLD_OFFICE = "an old Office file (.doc, .xls, .msg), or one with a password"
_HEAD_BYTES = 20_000

# A format that eventgraph reads is named by its usual extension, and any other in words.
_SIGNATURES = {
    rb"\s*(HTTP/.{0,1000}?\s)?%PDF-\d|.{0,1000}%PDF-\d\.\d\s+(%|\d+ \d+ obj)": ".pdf",
    rb"PK\x03\x04": ".zip",
    rb"\x1f\x8b": ".gz",
    rb"\x28\xb5\x2f\xfd": ".zst",
    rb"BZh\d1AY&SY": ".bz2",
    rb"\xfd7zXZ": ".xz",
    rb"PAR1\x15": ".parquet",
    rb"WARC/\d\.\d+\r?\n": ".warc",
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....(WEBP|WAVE|AVI )|\x00...ftyp|ID3[\x02-\x04]": MEDIA,
    rb"\xd0\xcf\x11\xe0": _OLD_OFFICE,
    rb".{257}ustar(\x00|  \x00)": "a tar archive",
    rb"7z\xbc\xaf": "a 7-Zip archive",
    rb"Rar!\x1a": "a RAR archive",
    rb"SQLite format 3\x00.*CREATE TABLE quads\b": OWN_OUTPUT,  # a store or a backup
    rb"SQLite format 3\x00": "an SQLite database",
    rb"ARROW1\x00": "an Arrow or Feather file",
}
_ZIP_MEMBERS = {
    "word/document.xml": ".docx",
    "xl/workbook.xml": ".xlsx",
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "ppt/presentation.xml": "a PowerPoint file",
    "META-INF/container.xml": "an EPUB book",
    "META-INF/manifest.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Pages or Numbers file",
}
_OPENINGS = {
    r"\{\\rtf": "RTF",
    r"%!PS": "PostScript",
    r"(%.*\n\s*)*\\documentclass": "LaTeX",
    r"BEGIN:V(CALENDAR|CARD)": "a calendar or a contact card",
    r"TY  - ": "a list of references (RIS)",
    r"(%.*\n\s*)*@\w+\{[^\s,]*,": "a list of references (BibTeX)",
    r"(#.*\n\s*)*(@prefix|@base|PREFIX) \S* ?<|<\w+:\S+> <\w+:\S+> ": "RDF",
    r"WEBVTT|\d+\n\d\d:\d\d:\d\d,\d+ --> ": "subtitles",
    r"(?s)_{40}.*\n(Full text|ProQuest document ID):": "a ProQuest download in plain text",
    r"%YAML ": "YAML",
    r"HTTP/[\d.]+ \d{3}\b.*\n[\w-]+: ": "an HTTP response with its headers",
}
_EXTENSIONS = {
    ".txt": ".txt .text",
    ".md": ".md .markdown",
    ".docx": ".docx",
    ".html": ".html .htm .xhtml",
    ".pdf": ".pdf",
    ".csv": ".csv .tsv .tab",
    ".xlsx": ".xlsx .xlsm",
    ".json": ".json .jsonl .ndjson",
    ".parquet": ".parquet",
    ".warc": ".warc",
    ".zip": ".zip",
    MEDIA: ".avi .avif .bmp .gif .heic .ico .jpeg .jpg .m4a .mkv .mov .mp3 .mp4 .ogg .png .svg .tif .tiff .wav .webm "
    ".webp",
}
_OTHER_EXTENSIONS = (
    ".bat .css .doc .eml .epub .ini .ipynb .js .jsonld .log .mbox .mht .mhtml .nq .nt .ods .odt .owl .pptx .py .r .rdf "
    ".rq .rtf .sgm .sh .sql .tar .tex .toml .trig .ttl .xls .xml .yaml .yml"
)
_BY_EXTENSION = {each: form for form, extensions in _EXTENSIONS.items() for each in extensions.split()}
_BY_EXTENSION |= {each: f"a {each} file" for each in _OTHER_EXTENSIONS.split()}

_FIRST_TAG = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!doctype[^>\[]*(?:\[.*?\])?\s*>)*+<([\w:.-]+)[\s/>]", re.I | re.S)
_HTML_TAGS = frozenset("html head meta title body article main section div h1 h2 h3 p table script style".split())
_FEEDS = {"rss": "<channel", "feed": r"2005/Atom|purl\.org/atom|<entry", "rdf": r"purl\.org/rss/"}  # by their roots
_NAMES_FOR_A_PAGE = (None, ".html", ".txt", "a .xml file", "a .doc file")  # Nexis once saved HTML as .doc
_MAIL_HEADERS = re.compile(r"(From \S+ .*\n|\d+\s*\n)?(?P<headers>([\w-]+:.*\n([ \t].*\n)*)+)")
_EVENT_ROWS = re.compile(r'(score,sources,reports,)?event,type,trigger,status,|\{[^\n]{0,80}"event": ?"urn:eventgraph:')
_RDF_EXPORTS = (".nq", ".trig", ".ttl", ".jsonld", ".owl")
_JSON = re.compile(r'(\[\s*)?\{\s*"|\[\s*"[^"]*",\s*"')


def format_of(source: Source, options: Options) -> str:
    """The usual extension of a format that eventgraph reads, or else the format's name in words."""
    with source.open() as stream:
        head = stream.read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
    named = _BY_EXTENSION.get(source.suffix)
    signed = next((form for pattern, form in _SIGNATURES.items() if re.match(pattern, head, re.DOTALL)), None)
    if signed:
        return _kind_of_zip(source, named) if signed == ".zip" else signed
    try:
        text = "".join(text_blocks(io.BytesIO(head))).lstrip()
    except InputError:
        if named:
            return named
        raise
    if named == MEDIA:
        return MEDIA
    if _EVENT_ROWS.match(text) or (source.suffix in _RDF_EXPORTS and "urn:eventgraph:" in text):
        return OWN_OUTPUT
    if marked := _marked_format(text, named):
        return marked
    if named not in (None, ".txt"):
        return named
    return "YAML" if is_yaml(text, len(head) < _HEAD_BYTES - len(codecs.BOM_UTF8)) else _format_of_text(text, options)


def _kind_of_zip(source: Source, named: str | None) -> str:
    with source.open() as stream:
        members = zipfile.ZipFile(stream).namelist()
    otherwise = named if named in (".docx", ".xlsx") else ".zip"
    return next((form for member, form in _ZIP_MEMBERS.items() if member in members), otherwise)


def _marked_format(text: str, named: str | None) -> str | None:
    """The format of a text that opens in a way that no article or table does."""
    if _is_mail(text):
        return "mail, or a page saved as MHTML"
    if not (tag := _FIRST_TAG.match(text)):
        return next((form for pattern, form in _OPENINGS.items() if re.match(pattern, text)), None)
    root = tag[1].lower()
    sign_of_a_feed = _FEEDS.get(root.rpartition(":")[2])
    if sign_of_a_feed and re.search(sign_of_a_feed, text):
        return ".rss"
    page = (
        ".html" if named in _NAMES_FOR_A_PAGE else "a web page under another format's name, perhaps a failed download"
    )
    if root == "html" or text.lower().startswith("<!doctype html"):
        return None if named == ".md" else page
    if named == ".html" and (root in _HTML_TAGS or not text.startswith("<?xml")):
        return None
    if text.startswith("<?xml"):
        return "XML"
    if named == ".md" or not re.search(r"</\w", text):  # a ticker such as <IBM> is never closed
        return None
    return page if root in _HTML_TAGS and named != "a .xml file" else "XML"


def _is_mail(text: str) -> bool:
    if not (opening := _MAIL_HEADERS.match(text)):
        return False
    headers = opening["headers"].lower()
    names = set(re.findall(r"^([\w-]+):", headers, re.MULTILINE))
    has_sender = re.search(r"^from:.*@", headers, re.MULTILINE) and names & {"to", "subject", "received"}
    is_from_outlook = names >= {"from", "sent", "to"}
    return bool(has_sender or is_from_outlook or names & {"mime-version", "message-id", "return-path"})


def _format_of_text(text: str, options: Options) -> str:
    if _JSON.match(text):
        return ".json"
    return ".csv" if is_table(text, options) else ".txt"
