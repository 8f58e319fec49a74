"""The text field of a record, which APIs fill with HTML, cut short, or replace with a notice."""

import ast
import html
import re
import warnings
from contextlib import suppress

from eventgraph.documents.limits import check_characters
from eventgraph.errors import InputError

# How R, pandas, databases and spreadsheets write a missing value, and what two news APIs put in place of a text.
_NO_VALUE = {"", "0000-00-00 00:00:00", *r"0000-00-00 n/a na <na> #n/a nan nat null none \n unknown -".split()}
_WITHHELD = frozenset(("[removed]", "[deleted]", "only available in paid plans"))
# Closed tags, and lower case for the rest, because financial news has tickers such as <P> and <BR>.
_HTML = re.compile(
    r"(?i:</(p|a|b|i|u|em|strong|span|div|li|h[1-6]|td|font|figure|blockquote)>)|<(p|li|br ?/?)>|<img \w"
)
_ESCAPED_HTML = re.compile(r"&lt;/(p|a|div)&gt;")
_WHOLE_PAGE = re.compile(r"\s*<(!doctype )?html\b", re.IGNORECASE)
_LONGEST_LIST = 500_000
_PARAGRAPH_TAG = re.compile(r"<(p|div|br)\b", re.IGNORECASE)
_COUNT_OF_THE_REST = re.compile(r"\s?(…|\.\.\.) ?\[\+?\d+ chars\]$")
_LINK_TO_THE_REST = re.compile(r"\s*(\[(…|\.\.\.)\]|(Continue reading|Read more) ?(…|\.\.\.|→|»))$")
_HALF_A_WORD = re.compile(r"(?<!\S)(([A-Z][\w'’-]* )*[A-Z]\S*|\S*\w)(?<![.!?\"”])$")
_END = 200  # the characters in which a sign of a cut is looked for


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _NO_VALUE
    return value is None or value == [] or value != value


def is_whole_page(value: object) -> bool:
    return isinstance(value, str) and bool(_WHOLE_PAGE.match(value))


def plain_text(value: object) -> str:
    """The text in a string of prose or HTML, or in a list of paragraphs. It is empty if the record has none."""
    if is_missing(value):
        return ""
    if isinstance(value, str) and value.startswith(("['", '["')) and len(value) < _LONGEST_LIST:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value)  # a list, as pandas writes it in a cell
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n\n".join(value)
    if not isinstance(value, str):
        raise InputError(f"the text is a {type(value).__name__}, not a string")
    check_characters(len(value))
    if value.strip().lower() in _WITHHELD:
        return ""
    if _HTML.search(value):
        return _without_html(value)
    return _without_html(html.unescape(value)) if _ESCAPED_HTML.search(value) else value


def plain_title(title: str) -> str:
    if _HTML.search(title):
        return _without_html(title)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), title)


def before_cut(text: str) -> str | None:
    """What can be trusted of a text that shows that it was cut off, or None if it seems whole."""
    start, end = text.rstrip()[:-_END], text.rstrip()[-_END:]
    if mark := _COUNT_OF_THE_REST.search(end):
        # Such a cut falls anywhere, and "South Afri" or "South" would be taken for a place.
        kept = end[: mark.start(1)]
        return (start + _HALF_A_WORD.sub("", kept)).rstrip()
    if mark := _LINK_TO_THE_REST.search(end):
        return start + end[: mark.start()]
    return text if end.endswith(("…", "...")) else None


def _without_html(markup: str) -> str:
    from eventgraph.documents.html_text import paragraphs, parse_html  # lxml is slow to import

    if is_whole_page(markup):
        from eventgraph.documents.pages.text import find_article

        with warnings.catch_warnings(action="ignore"):  # trafilatura's about proxies, though nothing is fetched
            return "\n\n".join(find_article(parse_html(markup), None).paragraphs)
    # With no tags for paragraphs, the line ends are all that shows them.
    root = parse_html(markup if _PARAGRAPH_TAG.search(markup) else markup.replace("\n", "<br>"))
    for other_matter in root.xpath("//aside | //figcaption"):  # as on a page: links to other stories, and captions
        other_matter.clear(keep_tail=True)
    return "\n\n".join(paragraphs(root))
