"""Which of a web page's paragraphs are its article.

trafilatura finds the article, but its text is not used: it can lack the lead, lose words and have paragraphs out of
order. The page's own paragraphs are taken instead, from the part of the page that trafilatura points to.
"""

import re
from collections import Counter
from copy import deepcopy
from itertools import islice
from typing import NamedTuple

from lxml.etree import strip_attributes
from lxml.html import HtmlElement

from eventgraph.documents.html_text import BLOCKS, Paragraph, is_hidden, placed_paragraphs
from eventgraph.documents.pages.bylines import beside_headline, closing_lines
from eventgraph.documents.pages.clues import HEADINGS, class_names, is_sentence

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
_MANY_BLOCKS = 5000  # from which on trafilatura takes too long, and all running text is taken
_CORE_SHARE = 0.7  # of the text that trafilatura chose; the rest may be a sidebar's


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
        return Article(headline, lines, beside_headline(shown, headline_at, len(shown)))
    body = _body(shown, chosen, headline_at)
    if not body:
        return Article(headline, [], [])
    lead = [] if headline_at is None else [each for each in shown[headline_at + 1 : body[0]] if _is_lead(each)]
    text_at = next((at for at in body if is_sentence(shown[at].text)), body[0])
    return Article(
        headline,
        [each.text for each in (*lead, *(shown[at] for at in body))],
        beside_headline(shown, headline_at, text_at) + closing_lines(shown, body),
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

    headings = [at for at, each in enumerate(shown) if each.holder.tag in HEADINGS]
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
    columns = {_column(shown[at]) for at in kept if is_sentence(shown[at].text)}
    start = headline_at + 1 if headline_at is not None and headline_at < chosen[0] else chosen[0]
    beside = {
        at
        for at in range(start, len(shown))
        if _column(shown[at]) in columns and shown[at].holder not in furniture and is_sentence(shown[at].text)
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
    named = (
        each for each in core.iter(*BLOCKS) if _FURNITURE.search(class_names(each)) and sizes[each] < sizes[core] / 3
    )
    return {part for each in named for part in each.iter()}


def _column(paragraph: Paragraph) -> HtmlElement:
    return paragraph.holder.getparent() if paragraph.holder.tag == "p" else paragraph.holder


def _is_lead(paragraph: Paragraph) -> bool:
    """Whether a paragraph between the headline and the body is the article's opening."""
    names = ""
    for element in (paragraph.holder, *paragraph.holder.iterancestors()):
        if element.find(".//h1") is not None:
            break
        names += f" {element.tag} {class_names(element)}"
    if _FURNITURE.search(names) or " figure " in names or _is_link(paragraph):
        return False
    return is_sentence(paragraph.text) or (bool(_LEAD.search(names)) and len(paragraph.text.split()) >= 8)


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


def _is_running_text(paragraph: Paragraph) -> bool:
    return paragraph.holder.tag == "p" or is_sentence(paragraph.text)


def _size(texts: list[str]) -> int:
    return sum(map(len, texts))
