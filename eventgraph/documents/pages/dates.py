"""The day on which a web page says that its article was published.

A page is full of other dates: in its address, headline, masthead and sidebar, and that of its last change. htmldate
takes any of these and drops the time, so the places where a page states its own date are listed here.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from eventgraph.documents.date_lines import UPDATED, date_among_words, date_in_line
from eventgraph.documents.dates import DateOrder, is_placeholder, parse_date, readings
from eventgraph.documents.html_text import Paragraph
from eventgraph.documents.pages.clues import HEADINGS
from eventgraph.errors import InputError

# The names of <meta> tags, in lower case and without marks.
_PUBLISHED_META = re.compile(
    r"(og|article|ogarticle|rnews|parsely|sailthru|cxenseparserecs|citation|dc|dcterms|dcdate|bt)?"
    r"(published(time|at|date)?|publish(time|date)|(first|original)publi(shed|cationdate)|datepublished|pubdate"
    r"|publicationdate|issued)"
)
_VAGUE_META = re.compile(r"(dc|dcterms|dcdate|sailthru|article|citation|display)?(date|created|datecreated)")
_NOT_THE_ARTICLE = re.compile(r"comment|related|sidebar|masthead|teaser|recommend|trending|most-?read", re.IGNORECASE)
_NOT_JSON = re.compile(r"^\s*(//|/\*)?\s*<!\[CDATA\[(\s*\*/)?|,(?=\s*[}\]])")  # a wrapper, or a comma too many
_UPDATE_LABEL = re.compile(r"(last )?(updated?|modified|edited|revised)( on| at)?:?", re.IGNORECASE)
_CAPTION = re.compile(r"photo|caption|credit|image", re.IGNORECASE)
_LINKED_HEADLINE = ".//h2/a | .//h3/a | .//h4/a | .//a//h2 | .//a//h3 | .//a//h4"
_MAX_CANDIDATES, _MAX_META_TAGS = 50, 1000
_CHANGED = re.compile(r"updat|modif", re.IGNORECASE)
_DAY_IN_PATH = re.compile(r"/((?:19|20)\d\d[/-](?:\d\d?|[a-z]{3})[/-]\d\d?)/")


class Page(NamedTuple):
    root: HtmlElement  # as it was saved
    url: str | None
    around_text: list[Paragraph]  # those beside the headline, and then those that close the article


def publication_date(page: Page, order: DateOrder | None) -> datetime | None:
    """The date from the surest place that has one, with the local time if another place adds that."""
    stated = [spelt.strip() for place in _PLACES for spelt in place(page)]
    stated = [spelt for spelt in stated if not any(map(is_placeholder, readings(spelt).values()))]
    found = []
    for spelt in stated:
        with suppress(InputError):
            found.append(parse_date(spelt, order))
    if not found:
        ambiguous = next(filter(readings, stated), None)
        return parse_date(ambiguous, order) if ambiguous else None  # which raises, and asks for the order
    best = found[0]
    for other in found[1:]:
        if _says_more(other, best):
            best = other
    return best


def _says_more(other: datetime, best: datetime) -> bool:
    """Whether `other` gives the time of the same day, or gives the same moment by the outlet's own clock."""
    if best.tzinfo is None:
        return best.time() == time() and other.date() == best.date()
    is_local = bool(other.utcoffset())
    return is_local and not best.utcoffset() and abs(other - best) < timedelta(minutes=1)


def _published_meta(page: Page) -> Iterator[str]:
    return _meta(page, _PUBLISHED_META)


def _published_in_linked_data(page: Page) -> Iterator[str]:
    return _linked_data(page, "datePublished")


def _created_in_linked_data(page: Page) -> Iterator[str]:
    return _linked_data(page, "dateCreated")


def _linked_data(page: Page, key: str) -> Iterator[str]:
    """JSON-LD. Lists of other articles and of comments lie deeper than is looked here."""
    things: list[dict[str, object]] = []
    for script in page.root.xpath("//script[contains(@type, 'ld+json')]")[:_MAX_CANDIDATES]:
        if _is_of_another_story(script):
            continue
        with suppress(ValueError, RecursionError):
            data = _NOT_JSON.sub("", script.text or "").lstrip()
            things.extend(_things(json.JSONDecoder(strict=False).raw_decode(data)[0]))
    title = page.root.findtext(".//title") or ""
    things.sort(key=lambda thing: str(thing.get("headline")) not in title)  # the page's own story first
    for kind in ("Article|Posting|Report", "Page"):
        for thing in things:
            if re.search(kind, str(thing.get("@type", "Page"))):
                values = thing.get(key)
                yield from map(str, values if isinstance(values, list) else [values or ""])


def _things(data: object) -> Iterator[dict[str, object]]:
    if isinstance(data, list):
        for each in data:
            yield from _things(each)
    elif isinstance(data, dict):
        yield data
        yield from _things([data.get("@graph"), data.get("mainEntity")])


def _marked_as_published(page: Page) -> Iterator[str]:
    for element in page.root.xpath("//body//*[contains(@itemprop, 'datePublished') or @pubdate]")[:_MAX_CANDIDATES]:
        if not _is_of_another_story(element):
            yield _machine_date(element) or element.text_content()


def _date_line(page: Page) -> Iterator[str]:
    for (above, _), (text, holder) in pairwise([("", page.root), *page.around_text]):
        if UPDATED.match(text) or _UPDATE_LABEL.fullmatch(above) or _is_marked_as_changed(holder):
            continue
        marked = holder.xpath("time | */time | */*/time | .//abbr[contains(@class, 'published')]")
        if marked and all(map(_is_marked_as_changed, marked)):
            continue
        if own := [each for each in marked if not _is_marked_as_changed(each)]:
            yield _machine_date(own[0]) or own[0].get("title", "")
        yield date_in_line(text) or ""
        if _is_about_the_article(text, holder):
            yield date_among_words(text) or ""


def _is_about_the_article(text: str, holder: HtmlElement) -> bool:
    """Whether a line is a byline or the like, by its words or its classes, and so no subheading or caption."""
    if _CAPTION.search(holder.get("class", "")):
        return False
    if holder.tag not in HEADINGS and not re.search(r"\b[a-z]{2}", text):
        return True  # only names beside the date, as in "VAREL, March 5, 2024 (AFP)"
    classes = " ".join(
        each.get("class", "") for each in (holder.getparent(), *islice(holder.iter(), 20)) if each is not None
    )
    return bool(
        re.match(r"(?i)(by|posted|published|written)\b", text) or re.search(r"(?i)date|time|byline|meta", classes)
    )


def _is_marked_as_changed(element: HtmlElement) -> bool:
    """By its class or the word before it. WordPress gives a post that never changed the class "published updated"."""
    label = element.xpath("string(preceding-sibling::node()[normalize-space()][1])") if element.tag == "time" else ""
    marks = f"{element.get('class', '')} {element.get('itemprop', '')} {label[-20:]}"
    return bool(_CHANGED.search(marks)) and "publish" not in marks.lower()


def _article_details(page: Page) -> Iterator[str]:
    """A <time> in the article's own footer, or in a box of details at its side."""
    boxes = "self::footer or self::aside[contains(@class, 'meta') or contains(@class, 'byline')]"
    for element in page.root.xpath(f"(//h1/ancestor::article[1] | //h1/parent::div)/*[{boxes}]//time")[
        :_MAX_CANDIDATES
    ]:
        box = element.xpath(f"ancestor::*[{boxes}][1]")[0]
        if not (_is_marked_as_changed(element) or _is_of_another_story(element, within=box)):
            yield _machine_date(element)


def _vague_meta(page: Page) -> Iterator[str]:
    return _meta(page, _VAGUE_META)


def _folders_of_address(page: Page) -> Iterator[str]:
    """As in /2024/03/05/storm, but not /remembering-2001-09-11."""
    yield from _DAY_IN_PATH.findall(page.url or "")


def _update_line(page: Page) -> Iterator[str]:
    """Some outlets show "Updated March 5, 2024" and no other date."""
    return (date_in_line(text) or "" for text, _ in page.around_text)


_PLACES: list[Callable[[Page], Iterator[str]]] = [
    _published_meta,
    _published_in_linked_data,
    _marked_as_published,
    _date_line,
    _article_details,
    _vague_meta,
    _created_in_linked_data,
    _folders_of_address,
    _update_line,
]


def _meta(page: Page, names: re.Pattern[str]) -> Iterator[str]:
    for meta in islice(page.root.iter("meta"), _MAX_META_TAGS):
        keys = [meta.get(key, "") for key in ("property", "name", "itemprop")]
        is_named = any(names.fullmatch(re.sub(r"[\W_]", "", key.lower())) for key in keys)
        if is_named and not _is_of_another_story(meta):
            yield meta.get("content", "")


def _machine_date(element: HtmlElement) -> str:
    return str(element.get("datetime") or element.get("content") or "")


def _is_of_another_story(element: HtmlElement, within: HtmlElement | None = None) -> bool:
    return any(map(_is_beside_the_article, takewhile(lambda each: each is not within, element.iterancestors())))


def _is_beside_the_article(element: HtmlElement) -> bool:
    """A wrapper of the whole article can have a class such as "has-sidebar"."""
    names = f"{element.get('class', '')} {element.get('id', '')} {element.get('itemtype', '')}"
    is_named_so = element.tag in ("aside", "nav") or bool(_NOT_THE_ARTICLE.search(names))
    # A card for another story has a headline that is a link, on a page whose own is elsewhere.
    is_card = element.tag in ("article", "li") and element.xpath(
        f"({_LINKED_HEADLINE}) and (//article//h1 | //main//h1)"
    )
    return bool(is_named_so or is_card) and element.find(".//h1") is None
