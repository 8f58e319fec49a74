"""HTML as paragraphs of text, as a browser shows them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from eventgraph.documents.date_lines import date_in_line
from eventgraph.errors import InputError

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul".split()
)
DELETED = frozenset(("del", "s", "strike"))
_UNSHOWN = DELETED | set("audio canvas head iframe noscript object rp rt script style svg template title video".split())
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_FOR_SCREEN_READERS = re.compile(r"(?<!\S)(sr-only|(u-)?visually-?hidden|screen-reader-(text|only))(?!\S)", re.I)
_HIDING_CLASS = re.compile(r"(?<!\S)(hidden|is-hidden|hide|d-none)(?!\S)")
_SHOWN_IF_WIDE = re.compile(r"(?<!\S)((sm|md|lg|\d?xl):|d-(sm|md|lg|x?xl)-)(inline|block|flex|not-sr-only)")
_DATE_LABEL = re.compile(r"(last )?(updated|modified|published|posted)( on| at)?:?", re.IGNORECASE)
_LONGEST_HIDDEN_PHRASE = 300  # more is the rest of a story, behind "Read more"
_SPACES = re.compile(r"[ \t\r\n\f]+")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u2060\ufeff"))  # hints on where to break a line


class Paragraph(NamedTuple):
    text: str
    holder: HtmlElement


def html_text(html: str) -> str:
    """The visible text of a piece of HTML, with an empty line between paragraphs and a line end for each <br>."""
    return "\n\n".join(paragraphs(parse_html(html)))


def parse_html(html: str) -> HtmlElement:
    """The root of a page or fragment. Raises InputError if the parser gave up before its end."""
    parser = HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("its HTML is nested too deeply to be read to the end")
    return parser.makeelement("html") if root is None else root


def is_hidden(element: HtmlElement) -> bool:
    """Whether a browser leaves the element out of the text, or shows it as deleted."""
    return (
        element.tag in _UNSHOWN
        or element.get("hidden") not in (None, "until-found")
        or bool(_HIDING_STYLE.search(element.get("style", "")))
        or _is_hidden_phrase(element)
    )


def _is_hidden_phrase(element: HtmlElement) -> bool:
    """Whether a class hides these words within a paragraph. Whole paragraphs with one often wait for a script."""
    classes = element.get("class", "")
    is_named_so = _FOR_SCREEN_READERS.search(classes) or (_HIDING_CLASS.search(classes) and not _stands_alone(element))
    if not is_named_so or _SHOWN_IF_WIDE.search(classes) or next(element.iter(*BLOCKS), None) is not None:
        return False
    text = " ".join(element.text_content().split())
    # A byline spells out its date, and says what date it is, for screen readers.
    return len(text) <= _LONGEST_HIDDEN_PHRASE and not (_DATE_LABEL.fullmatch(text) or date_in_line(text))


def _stands_alone(element: HtmlElement) -> bool:
    parent = element.getparent()
    if parent is None or parent.tag not in BLOCKS:
        return False
    has_siblings = element.getprevious() is not None or element.getnext() is not None
    return not (has_siblings or (parent.text or "").strip() or (element.tail or "").strip())


def paragraphs(root: HtmlElement) -> list[str]:
    """The visible paragraphs in an element."""
    return [paragraph.text for paragraph in placed_paragraphs(root)]


def placed_paragraphs(root: HtmlElement) -> Iterator[Paragraph]:
    """The visible paragraphs in an element, each with the block that holds it."""
    pieces: list[str] = []
    holders = [root]
    open_pres = 0  # in a <pre>, a line end of the source is one on the screen
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        is_start = event == "start"
        if element is not root and is_hidden(element):
            if is_start:
                walk.skip_subtree()
                continue
        elif element.tag in BLOCKS or element is root:
            if pieces:
                yield from (Paragraph(text, holders[-1]) for text in _split("".join(pieces)))
                pieces.clear()
            if is_start:
                holders.append(element)
            else:
                holders.pop()
            if element.tag == "pre":
                open_pres += 1 if is_start else -1
        elif element.tag == "br" and is_start:
            pieces.append("\n")
        if text := element.text if is_start else element.tail:
            pieces.append(text if open_pres else _SPACES.sub(" ", text))


def _split(text: str) -> list[str]:
    """Two <br> in a row end a paragraph."""
    lines = (" ".join(line.split()) for line in text.translate(_INVISIBLE).split("\n"))
    return [paragraph for paragraph in re.split(r"\n\n+", "\n".join(lines).strip()) if paragraph]
