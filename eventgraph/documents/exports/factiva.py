"""The articles in a Factiva download: its HTML, or its RTF or PDF once saved as text."""

import re
from itertools import batched

from lxml.html import HtmlElement

from eventgraph.documents.dates import readings
from eventgraph.documents.exports.entries import Entry
from eventgraph.documents.html_text import paragraphs

# In each language of Factiva's menus.
_WORD_COUNT = re.compile(r"[\d,. ]+ ?(words?|Wörter|mots|palabras|parole|palavras|слов|語|字)", re.IGNORECASE)
_LAST_LINE = re.compile(r"^(?:Do[ck]umento?|Документ|文書|文件) ([A-Za-z0-9]{9,25})[^\S\n]*$", re.MULTILINE)
_CODED_LAST_LINE = re.compile(r"^[^\S\n]*AN\s{1,9}Do[ck]umento? ([A-Za-z0-9]{9,25})[^\S\n]*$", re.MULTILINE)
_CODE = re.compile(
    r"^[^\S\n]*(SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CX|CO|IN|NS|RE|IPC|IPD|PUB)"
    r"(?:\t| {2}|[^\S\n]*$)",
    re.MULTILINE,
)
_TIME = re.compile(r"\d\d?:\d\d( ?[AP]M)?( [A-Z]{2,4})?")
_COPYRIGHT = re.compile(r"copyright\b|©|\(c\)", re.IGNORECASE)
_ARTICLE = re.compile(r"\barticle [a-z]{2,4}Article\b")
_METADATA_CODES = {
    "SN": "source", "BY": "author", "SE": "section", "LA": "language", "ED": "edition", "PG": "page",
    "NS": "subject", "RE": "region", "CO": "company", "IN": "industry", "CX": "correction",
}  # fmt: skip


def factiva_page_entries(root: HtmlElement) -> list[Entry]:
    """The articles, or none if the page is no Factiva download."""
    articles = [each for each in root.iter("div") if _ARTICLE.search(each.get("class", ""))]
    return [_indexed_entry(each) or _plain_entry(each) for each in articles]


def factiva_text_entries(text: str) -> list[Entry]:
    """The articles, or none if the text is no Factiva download."""
    if _CODED_LAST_LINE.search(text):
        *coded, _search_summary = _CODED_LAST_LINE.split(text)
        return [_coded_text_entry(part, number) for part, number in batched(coded, 2, strict=True)]
    *parts, _search_summary = _LAST_LINE.split(text)
    articles = [[line.strip() for line in part.strip().split("\n")] for part in parts[::2]]
    if not any(_WORD_COUNT.fullmatch(line) for lines in articles for line in lines):
        return []
    return [_text_entry(lines, number) for lines, number in zip(articles, parts[1::2], strict=True)]


def _indexed_entry(article: HtmlElement) -> Entry | None:
    """The display "Full Article plus Indexing" is a table, each of whose rows has a code such as HD for headline."""
    rows = [row for row in article.xpath("table/tr | table/tbody/tr") if len(row) == 2]
    fields = {code.text_content().strip(): "\n\n".join(paragraphs(value)) for code, value in rows}
    return _entry_of_fields(fields) if fields.keys() & {"HD", "PD"} else None


def _coded_text_entry(text: str, number: str) -> Entry:
    """The same table as text, with each code before its value or on the line above it."""
    fields = {"AN": number}
    for code, value in batched(_CODE.split(text)[1:], 2, strict=True):
        fields[code] = f"{fields.get(code, '')}\n\n{value}".strip()
    return _entry_of_fields(fields)


def _entry_of_fields(fields: dict[str, str]) -> Entry:
    return Entry(
        text="\n\n".join(filter(None, (fields.get("LP"), fields.get("TD")))),
        title=fields.get("HD", ""),
        date_line=f"{fields.get('PD', '')} {fields.get('ET', '')}",
        id=fields["AN"].split()[-1] if fields.get("AN") else None,
        metadata={name: fields[code] for code, name in _METADATA_CODES.items() if code in fields},
    )


def _plain_entry(article: HtmlElement) -> Entry:
    parts = list(article)
    in_text = [at for at, part in enumerate(parts) if part.tag == "pre" or part.find_class("articleParagraph")]
    in_text = in_text or [at for at, part in enumerate(parts[:-1]) if part.tag == "p"]  # the last has its number
    start, end = (in_text[0], in_text[-1] + 1) if in_text else (len(parts), 0)
    head = [(part, line) for part in parts[:start] if (line := " ".join(paragraphs(part)))]
    entry = _dated_entry([line for _, line in head])
    entry.title = next((line for part, line in head if part.get("id") == "hd"), "")
    entry.metadata["author"] = next((line for part, line in head if part.get("class") == "author"), "")
    entry.text = "\n\n".join(paragraph for part in parts[start:end] for paragraph in paragraphs(part))
    numbers = _LAST_LINE.findall("\n".join(paragraphs(article)))
    entry.id = numbers[-1] if numbers else None
    return entry


def _text_entry(lines: list[str], number: str) -> Entry:
    """The head ends with a copyright notice. The longest line above the byline is the headline, the other a section."""
    count_at = next((at for at, line in enumerate(lines) if _WORD_COUNT.fullmatch(line)), None)
    if count_at is None:
        return Entry("\n".join(lines), id=number)
    after_count = [at for at in range(count_at, len(lines)) if lines[at]][:12]
    notice_at = next((at for at in after_count if _COPYRIGHT.match(lines[at])), after_count[:3][-1])
    entry = _dated_entry([line for line in lines[: notice_at + 1] if line])
    above = [line for line in lines[:count_at] if line][-4:]
    byline_at = next((at for at, line in enumerate(above) if at and line.lower().startswith("by ")), len(above))
    entry.title = max(above[:byline_at], key=len, default="")
    entry.metadata["author"] = " ".join(above[byline_at : byline_at + 1])
    entry.text, entry.id = "\n".join(lines[notice_at + 1 :]).strip(), number
    return entry


def _dated_entry(head: list[str]) -> Entry:
    """After the count of words, if it is shown, come the date, perhaps a time, and the outlet."""
    after_count = [at + 1 for at, line in enumerate(head) if _WORD_COUNT.fullmatch(line)]
    day_at = min(after_count or [at for at, line in enumerate(head) if readings(line)], default=len(head))
    day, second, third = [*head[day_at:], "", "", ""][:3]
    if _TIME.fullmatch(second):
        return Entry(date_line=f"{day} {second}", metadata={"source": third})
    return Entry(date_line=day, metadata={"source": second})
