"""HTML as paragraphs of text, as a browser shows them."""

import re

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from eventgraph.errors import InputError

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul".split()
)
_UNSHOWN = frozenset("audio canvas del head iframe noscript object rp rt script style svg template title video".split())
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")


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
    )


def paragraphs(root: HtmlElement) -> list[str]:
    """The visible paragraphs in an element."""
    pieces = []
    open_pres = 0  # in a <pre>, a line end of the source is one on the screen
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element is not root and is_hidden(element):
            if event == "start":
                walk.skip_subtree()
                continue
        elif element.tag in BLOCKS:
            pieces.append("\n\n")
            if element.tag == "pre":
                open_pres += 1 if event == "start" else -1
        elif element.tag == "br" and event == "start":
            pieces.append("\n")
        text = element.text if event == "start" else None if element is root else element.tail
        if text:
            pieces.append(text if open_pres else _SPACES.sub(" ", text))
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return [paragraph for paragraph in re.split(r"\n\n+", "\n".join(lines).strip()) if paragraph]
