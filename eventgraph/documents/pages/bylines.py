"""The short lines around a web page's article, where its date can be."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from eventgraph.documents.html_text import Paragraph
from eventgraph.documents.pages.clues import HEADINGS, SENTENCE_END, class_names, is_sentence

_STAMP = re.compile(r"^(Posted|Published|Updated)\b|^By [A-Z]\w+ [A-Z]|^.{,24}\d\.$|\d\d ?[ap]\.m\.$")  # no sentence
_LINES_ABOVE_HEADLINE, _LINES_BELOW_TEXT = 3, 3


def beside_headline(shown: list[Paragraph], headline_at: int | None, text_at: int) -> list[Paragraph]:
    """The short lines under the headline, and those just above it unless they are the masthead's."""
    if headline_at is None or headline_at > text_at:
        above = shown[max(text_at - _LINES_ABOVE_HEADLINE, 0) : text_at]
        return [each for each in above if not _is_in_masthead(each)]
    above = shown[max(headline_at - _LINES_ABOVE_HEADLINE, 0) : headline_at]
    headline = shown[headline_at].holder
    own = headline.xpath("ancestor::*[self::article or self::main][1]") or [headline.getparent()]
    above = [each for each in reversed(above) if own[0] in each.holder.iterancestors() and own[0].tag != "body"]
    above = [each for each in above if each.holder.getparent() is headline.getparent() or not _is_in_masthead(each)]
    # The first sentence may be a lead, with the date line under it.
    under_lead = takewhile(lambda each: not is_sentence(each.text), shown[text_at + 1 : text_at + 6])
    below = [*shown[headline_at + 1 : text_at][:40], *(each for each in under_lead if each.holder.tag not in HEADINGS)]
    return [each for each in (*below, *above) if _may_be_date_line(each, headline)]


def closing_lines(shown: list[Paragraph], body: list[int]) -> list[Paragraph]:
    """Blogs put "Posted on ..." under the text."""
    last = shown[body[-1] : body[-1] + 1 + _LINES_BELOW_TEXT]
    said_so = [each for each in last if re.search(r"\b(posted|published)\b", each.text, re.IGNORECASE)]
    return [each for each in said_so if _may_be_date_line(each, shown[body[0]].holder)]


def _may_be_date_line(paragraph: Paragraph, part_of_article: HtmlElement) -> bool:
    """It is no sentence, and lies in no list of other stories or of comments."""
    around_article = set(part_of_article.iterancestors())
    own = [each for each in (paragraph.holder, *paragraph.holder.iterancestors()) if each not in around_article]
    is_foreign = any(each.tag == "article" or re.search("comment|related|sidebar", class_names(each)) for each in own)
    has_other_headline = any(len(link.text_content().split()) > 4 for link in paragraph.holder.iterchildren("a"))
    is_prose = bool(SENTENCE_END.search(paragraph.text)) and not _STAMP.search(paragraph.text)
    return not (is_foreign or is_prose or (has_other_headline and paragraph.holder.tag == "li"))


def _is_in_masthead(paragraph: Paragraph) -> bool:
    return any(
        re.search("masthead|site-?header|top-?bar|today|current-?date", class_names(each))
        or (each.tag == "header" and not each.xpath("ancestor::article"))
        for each in (paragraph.holder, *paragraph.holder.iterancestors())
        if each.tag not in ("body", "html")
    )
