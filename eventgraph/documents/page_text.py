"""Which of a web page's paragraphs are its article.

trafilatura finds the article, but its text is not used: it can lack the lead, lose words and have paragraphs out of
order. The page's own paragraphs are taken instead, from the part of the page that trafilatura points to.
"""

import re
from collections import Counter
from copy import deepcopy
from itertools import islice, takewhile
from typing import NamedTuple

from lxml.etree import strip_attributes
from lxml.html import HtmlElement

from eventgraph.documents.html_text import BLOCKS, Paragraph, is_hidden, placed_paragraphs

_NEVER_THE_ARTICLE = (
    "//nav | //aside | //body/footer | //*[@role='contentinfo'] | //figcaption | //button | //select"
    " | //*[@role='navigation' or @role='complementary' or @role='dialog']"
)
_FURNITURE = re.compile(
    r"(?<![a-z])(captions?|credits?|comments?|related|sidebar|promo|newsletter|subscribe|share|advert\w*|ads?|cookies?"
    r"|consent|read-?more|recirc\w*|recommend\w*|trending|sr-only|visually-?hidden|screen-reader\w*|bio|media|video|gallery)"
    r"(?![a-z])"
)
_LEAD = re.compile(
    r"summary|standfirst|lede|intro|(?<![a-z])(lead|de?c?k)(?![a-z])|sub-?(head|title)|description|excerpt"
)
_POINTER = re.compile(r"^(read (more|also|next)|also read|related|see also|more|watch)\s*[:|>»]+\s*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)]*$""")
_STAMP = re.compile(r"^(Posted|Published|Updated)\b|^By [A-Z]\w+ [A-Z]|^.{,24}\d\.$|\d\d ?[ap]\.m\.$")  # no sentence
_MIN_SENTENCE_WORDS = 6
_MANY_BLOCKS = 5000  # from which on trafilatura takes too long, and all running text is taken
_HEADINGS = ("h1", "h2", "h3", "h4")
_CORE_SHARE = 0.7  # of the text that trafilatura chose; the rest may be a sidebar's
_LINES_ABOVE_HEADLINE, _LINES_BELOW_TEXT = 3, 3


class Article(NamedTuple):
    headline: str | None
    paragraphs: list[str]
    around_text: list[Paragraph]  # where a date line can be


def find_article(saved: HtmlElement, title: str | None) -> Article:
    """The article's paragraphs from its lead to its end. `title` is what the page's metadata give."""
    root = _visible_copy(saved)
    shown = list(placed_paragraphs(root))
    is_large = root.xpath("count(//p | //div | //td | //li | //br)") > _MANY_BLOCKS
    extracted = [each.text for each in shown if _is_running_text(each)] if is_large else _extracted_lines(root)
    title = _title_without_site(shown, saved.findtext(".//title") or "") or title
    headline_at = _headline_position(shown, title)
    heading = "" if headline_at is None else " ".join(shown[headline_at].text.split())
    only_adds_site = title and heading in title and len(heading) > len(title) / 2
    headline = heading if only_adds_site else title
    chosen = [at for at in _positions(shown, extracted) if at != headline_at]
    if _size([shown[at].text for at in chosen]) < _size(extracted) / 2 or not chosen:
        # The text is only in the page's data, or is all that the page has.
        lines = [line for line in extracted if line != headline]
        return Article(headline, lines, _beside_headline(shown, headline_at, len(shown)))
    body = _body(shown, chosen, headline_at)
    if not body:
        return Article(headline, [], [])
    lead = [] if headline_at is None else [each for each in shown[headline_at + 1 : body[0]] if _is_lead(each)]
    text_at = next((at for at in body if _is_sentence(shown[at].text)), body[0])
    return Article(
        headline,
        [each.text for each in (*lead, *(shown[at] for at in body))],
        _beside_headline(shown, headline_at, text_at) + _closing_lines(shown, body),
    )


def _visible_copy(saved: HtmlElement) -> HtmlElement:
    """Many pages hide their whole text until a script has run, so what holds most of the text stays."""
    root = deepcopy(saved)
    half = _prose_size(root) / 2
    hidden = [each for each in root.iter() if is_hidden(each) and each.tag not in ("head", "script", "title")]
    for element in (*hidden, *root.xpath(_NEVER_THE_ARTICLE)):
        if element is root or (element.tag not in ("nav", "aside") and _prose_size(element) > half):
            element.attrib.pop("hidden", None)
            element.attrib.pop("style", None)
        elif element.getparent() is not None:
            element.drop_tree()
    return root


def _prose_size(element: HtmlElement) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))


def _extracted_lines(root: HtmlElement) -> list[str]:
    from trafilatura import bare_extraction

    page = deepcopy(root)
    for element in page.iter("time"):  # which the library would delete
        element.tag = "span"
    strip_attributes(page, "colspan", "rowspan")  # for which it would make up empty cells
    found = bare_extraction(page, include_comments=False)
    text = "" if found is None or isinstance(found, dict) else found.text or ""
    return [" ".join(line.split()) for line in re.split(r"\n| \| ", text) if line.strip()]


def _positions(shown: list[Paragraph], extracted: list[str]) -> list[int]:
    """Where the extracted text is among the paragraphs. It can be cut into other lines, so runs of words are sought."""
    whole_lines = {tuple(_words(line)) for line in extracted}
    runs = set(_runs(_words(" ".join(extracted))))
    positions = []
    for at, paragraph in enumerate(shown):
        own = _runs(words := _words(paragraph.text))
        if words and (tuple(words) in whole_lines or sum(run in runs for run in own) > len(own) / 2):
            positions.append(at)
    return positions


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], words[3:], strict=False))


def _title_without_site(shown: list[Paragraph], title: str) -> str | None:
    """If both parts of "Mayor held - Varel Post" are headings, the first on the page is the site's name."""
    parts = re.split(r" [-–—|] ", " ".join(title.split()))
    headings = [each.text for each in shown if each.holder.tag in ("h1", "h2") and each.text in parts]
    is_under_site = len(set(headings)) > 1 and headings[0] == parts[-1]
    return headings[1] if is_under_site else None


def _headline_position(shown: list[Paragraph], title: str | None) -> int | None:
    """The heading that is most like the title. A site's name is often an <h1> too."""
    wanted = set(_words(title or ""))

    def likeness(at: int) -> tuple[float, bool]:
        own = set(_words(shown[at].text))
        share = len(own & wanted) / (len(own | wanted) or 1)
        return share if share > 0.5 else 0, shown[at].holder.tag == "h1"

    headings = [at for at, each in enumerate(shown) if each.holder.tag in _HEADINGS]
    best = max(headings, key=likeness, default=None)
    return best if best is not None and any(likeness(best)) else None


def _body(shown: list[Paragraph], chosen: list[int], headline_at: int | None) -> list[int]:
    """The chosen paragraphs in the article's part of the page, and the prose that stands beside them there."""
    if headline_at is not None:
        below = [at for at in chosen if at > headline_at]
        if _size([shown[at].text for at in below]) > _size([shown[at].text for at in chosen]) / 2:
            chosen = below
    core = _smallest_holder([shown[at] for at in chosen])
    if headline_at is not None and headline_at < chosen[0]:
        around_headline = set(shown[headline_at].holder.iterancestors())
        core = next(each for each in (core, *core.iterancestors()) if each in around_headline or each.tag == "html")
    inside = set(core.iter())
    furniture = _furniture(core, [shown[at] for at in chosen])
    kept = {at for at in chosen if shown[at].holder in inside and shown[at].holder not in furniture}
    columns = {_column(shown[at]) for at in kept if _is_sentence(shown[at].text)}
    start = headline_at + 1 if headline_at is not None and headline_at < chosen[0] else chosen[0]
    beside = {
        at
        for at in range(start, len(shown))
        if _column(shown[at]) in columns and shown[at].holder not in furniture and _is_sentence(shown[at].text)
    }
    return sorted(at for at in kept | beside if not _is_link(shown[at]))


def _sizes(paragraphs: list[Paragraph]) -> Counter[HtmlElement]:
    """How much of these paragraphs each element holds."""
    sizes: Counter[HtmlElement] = Counter()
    for text, holder in paragraphs:
        for element in (holder, *holder.iterancestors()):
            sizes[element] += len(text)
    return sizes


def _smallest_holder(paragraphs: list[Paragraph]) -> HtmlElement:
    """The innermost element around most of these paragraphs, which is more than one paragraph's own."""
    sizes = _sizes(paragraphs)
    enough = [each for each, size in sizes.items() if size >= max(sizes.values()) * _CORE_SHARE and each.tag != "p"]
    return max(enough, key=lambda each: len(list(each.iterancestors())))


def _furniture(core: HtmlElement, chosen: list[Paragraph]) -> set[HtmlElement]:
    """What is in captions, comments and offers, going by class names. These mislead on what holds much of the text."""
    sizes = _sizes(chosen)
    named = (each for each in core.iter(*BLOCKS) if _FURNITURE.search(_names(each)) and sizes[each] < sizes[core] / 3)
    return {part for each in named for part in each.iter()}


def _column(paragraph: Paragraph) -> HtmlElement:
    return paragraph.holder.getparent() if paragraph.holder.tag == "p" else paragraph.holder


def _is_lead(paragraph: Paragraph) -> bool:
    """Whether a paragraph between the headline and the body is the article's opening."""
    names = ""
    for element in (paragraph.holder, *paragraph.holder.iterancestors()):
        if element.find(".//h1") is not None:
            break
        names += f" {element.tag} {_names(element)}"
    if _FURNITURE.search(names) or " figure " in names or _is_link(paragraph):
        return False
    return _is_sentence(paragraph.text) or (bool(_LEAD.search(names)) and len(paragraph.text.split()) >= 8)


def _is_link(paragraph: Paragraph) -> bool:
    """Whether the paragraph only points to another story."""
    if any(each.tag == "a" for each in paragraph.holder.iterancestors()):
        return True
    linked = islice(paragraph.holder.iter("a"), 3)
    whole = _POINTER.sub("", paragraph.text).split()
    is_own_sentence = paragraph.text.endswith(".") and not _POINTER.match(paragraph.text)
    return not is_own_sentence and any(
        _POINTER.sub("", link.text_content().strip()).split() == whole for link in linked
    )


def _beside_headline(shown: list[Paragraph], headline_at: int | None, text_at: int) -> list[Paragraph]:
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
    under_lead = takewhile(lambda each: not _is_sentence(each.text), shown[text_at + 1 : text_at + 6])
    below = [*shown[headline_at + 1 : text_at][:40], *(each for each in under_lead if each.holder.tag not in _HEADINGS)]
    return [each for each in (*below, *above) if _may_be_date_line(each, headline)]


def _closing_lines(shown: list[Paragraph], body: list[int]) -> list[Paragraph]:
    """Blogs put "Posted on ..." under the text."""
    last = shown[body[-1] : body[-1] + 1 + _LINES_BELOW_TEXT]
    said_so = [each for each in last if re.search(r"\b(posted|published)\b", each.text, re.IGNORECASE)]
    return [each for each in said_so if _may_be_date_line(each, shown[body[0]].holder)]


def _may_be_date_line(paragraph: Paragraph, part_of_article: HtmlElement) -> bool:
    """It is no sentence, and lies in no list of other stories or of comments."""
    around_article = set(part_of_article.iterancestors())
    own = [each for each in (paragraph.holder, *paragraph.holder.iterancestors()) if each not in around_article]
    is_foreign = any(each.tag == "article" or re.search("comment|related|sidebar", _names(each)) for each in own)
    has_other_headline = any(len(link.text_content().split()) > 4 for link in paragraph.holder.iterchildren("a"))
    is_prose = bool(_SENTENCE_END.search(paragraph.text)) and not _STAMP.search(paragraph.text)
    return not (is_foreign or is_prose or (has_other_headline and paragraph.holder.tag == "li"))


def _is_in_masthead(paragraph: Paragraph) -> bool:
    return any(
        re.search("masthead|site-?header|top-?bar|today|current-?date", _names(each))
        or (each.tag == "header" and not each.xpath("ancestor::article"))
        for each in (paragraph.holder, *paragraph.holder.iterancestors())
        if each.tag not in ("body", "html")
    )


def _names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}".lower()


def _is_running_text(paragraph: Paragraph) -> bool:
    return paragraph.holder.tag == "p" or _is_sentence(paragraph.text)


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= _MIN_SENTENCE_WORDS and bool(_SENTENCE_END.search(text))


def _size(texts: list[str]) -> int:
    return sum(map(len, texts))
