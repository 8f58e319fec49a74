"""The articles in the text of a Nexis download, whichever file format held that text.

Classic LexisNexis:            Nexis Uni and Lexis Advance:
    1 of 20 DOCUMENTS              headline
    outlet                         outlet
    date and edition               date and edition
    headline                       Copyright ...
    BYLINE: ...                    Byline: ...
    text                           Body
    LOAD-DATE: ...                 text
    Copyright ...                  Load-Date: ...
                                   End of Document
"""

import re

from eventgraph.documents.date_lines import date_among_words
from eventgraph.documents.exports.entries import Entry

_NUMBER_LINE = re.compile(
    r"^[^\S\n]*(?:(?:FOCUS - )?[\d,]+ of [\d,]+ DOCUMENTS?|Do[ck]ument \d+ (?:of|von|de) \d+)[^\S\n]*$",
    re.IGNORECASE | re.MULTILINE,
)
_PAGE_LINE = re.compile(r"^[^\S\n]*Page \d+ of \d+[^\S\n]*\n", re.MULTILINE)
_END_LINE = re.compile(r"^[^\S\n]*End of Document[^\S\n]*$", re.MULTILINE)
# Only these labels open a field, because the text of a transcript has lines such as "SMITH: Good evening."
_BEFORE_TEXT = frozenset(
    "headline byline section length dateline highlight source series guests anchors reporters blog show name column "
    "distribution edition".split()
)
_AFTER_TEXT = frozenset(
    "load-date language publication-type document-type journal-code graphic subject organization company ticker "
    "industry person city state country geographic region url notes type correction correction-date contact "
    "acc-no pub-type transcript enhancement category product".split()
)
_LABELS = "|".join(sorted(_BEFORE_TEXT | _AFTER_TEXT))
_FIELD = re.compile(rf"({_LABELS}):\s*(.*)", re.IGNORECASE | re.DOTALL)
_TELLING_FIELD = re.compile(r"^[^\S\n]*(?:length:\s*[\d,.]+ \w|load-date:|body[^\S\n]*$)", re.IGNORECASE | re.MULTILINE)
_COPYRIGHT = re.compile(r"(copyright\b|©|\(c\) ).{0,40}\d{4}|all rights reserved", re.IGNORECASE)
_LENGTH_LINE = re.compile(r"^[^\S\n]*length:[^\S\n]*[\d,.]+ words[^\S\n]*$", re.IGNORECASE | re.MULTILINE)
_YEAR = re.compile(r"\b(1[89]|20)\d\d\b")
_COVER = re.compile(r"(User Name|Job Number|Client/Matter|Search Terms|Documents \(\d+\))")
_TEXT_HEADINGS = ("ABSTRACT", "FULL TEXT", "BODY:", "Body")
_METADATA_NAMES = {"byline": "author", "source": "credit"}  # `source` is the outlet
_MAX_HEAD_PARAGRAPHS = 8


def nexis_entries(text: str) -> list[Entry]:
    """The articles, or none if the text is no Nexis download."""
    if not _TELLING_FIELD.search(text) and sum("DOCUMENTS" in line for line in _NUMBER_LINE.findall(text)) < 2:
        return []
    text = _PAGE_LINE.sub("", text)
    if _NUMBER_LINE.search(text):
        _cover, *parts = _NUMBER_LINE.split(text)
        return [_classic_entry(_paragraphs(_END_LINE.sub("", part))) for part in parts]
    if _END_LINE.search(text):
        return [_uni_entry(_paragraphs(part)) for part in _END_LINE.split(text) if part.strip()]
    return []


def is_nexis_cover(text: str) -> bool:
    """Whether the text lists search results. A download of one file an article comes with such a list."""
    return len(set(_COVER.findall(text[:2000]))) >= 3 and "Job Number:" in text[:500]


def _paragraphs(text: str) -> list[str]:
    """Fields and headings each open a paragraph, even with no empty line above them."""
    if "\n\n" not in text.strip():  # saved from Word, or with its empty lines squeezed out
        text = text.replace("\n", "\n\n")
    text = _LENGTH_LINE.sub(r"\g<0>\n", text)
    text = re.sub(rf"(?im)^[^\S\n]*((?:{_LABELS}):)", _set_apart, text)
    text = re.sub(r"(?m)^[^\S\n]*(Body|BODY:|ABSTRACT|FULL TEXT|Classification|Graphic)[^\S\n]*$", r"\n\1\n", text)
    return [paragraph.strip() for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]


def _set_apart(label: re.Match[str]) -> str:
    return f"\n{label[1]}" if label[1][0].isupper() else label[0]


def _classic_entry(paragraphs: list[str]) -> Entry:
    labels = [_label(each) if each.split(":")[0].isupper() else None for each in paragraphs[:_MAX_HEAD_PARAGRAPHS]]
    fields_at = next((at for at, label in enumerate(labels) if at > 1 and label), 3)
    head = [each for each in paragraphs[:fields_at] if not _COPYRIGHT.match(each)]
    # The outlet comes first, and its name can have a year in it.
    dated_at = next((at for at, each in enumerate(head) if at and _YEAR.search(each)), 0)
    entry = Entry(title=" ".join(head[dated_at + 1 :]), date_line=head[dated_at] if dated_at else "")
    entry.metadata["source"] = head[0].split("\n")[0].strip() if head else ""
    return _with_text_and_fields(entry, paragraphs[fields_at:])


def _uni_entry(paragraphs: list[str]) -> Entry:
    head_end = next((at for at, each in enumerate(paragraphs) if each == "Body" or _label(each) == "length"), 0)
    # A headline can look like a field, as in "Column: Why prices rise".
    fields_at = next((at for at in range(1, head_end) if _label(paragraphs[at]) in ("section", "byline")), head_end)
    lines = [line.strip() for each in paragraphs[:fields_at] for line in each.split("\n")]
    notice_at = next((at for at, line in enumerate(lines) if at > 1 and _COPYRIGHT.match(line)), len(lines))
    with_year = [at for at, line in enumerate(lines[:notice_at]) if _YEAR.search(line)]
    with_day = [at for at in with_year if at > 1 and at >= notice_at - 2 and date_among_words(lines[at])]
    dated_at = max(with_day or with_year, default=notice_at - 1)  # an edition's name can follow the date
    if dated_at < 1:
        return _with_text_and_fields(Entry(), paragraphs)
    *headline, outlet = lines[:dated_at]
    if any(map(_COVER.match, headline)):  # the first article follows the cover page
        headline = headline[-1:]
    entry = Entry(title=" ".join(headline), date_line=lines[dated_at], metadata={"source": outlet})
    rest = paragraphs[fields_at:]
    if "Body" not in rest:
        return _with_text_and_fields(entry, rest)
    _keep_fields(entry, rest[: rest.index("Body")])
    return _with_text_and_fields(entry, rest[rest.index("Body") :])


def _with_text_and_fields(entry: Entry, paragraphs: list[str]) -> Entry:
    start = next((at for at, each in enumerate(paragraphs) if _label(each) not in _BEFORE_TEXT), len(paragraphs))
    rest = paragraphs[start:]
    end = _end_of_text(rest)
    _keep_fields(entry, paragraphs[:start])
    _keep_fields(entry, rest[end:])
    entry.text = _joined([each for each in rest[:end] if each not in _TEXT_HEADINGS])
    return entry


def _joined(paragraphs: list[str]) -> str:
    """In some older articles each printed line is a paragraph, so that many of them start in lower case."""
    text = "\n\n".join(paragraphs)
    if sum(each[0].islower() for each in paragraphs) <= len(paragraphs) / 4:
        return text
    return re.sub(r"""(?<=[^\n]{40})(?<![.!?:"”])\n\n|\n\n(?=[a-z])""", " ", text)


def _end_of_text(paragraphs: list[str]) -> int:
    """A label such as "Subject:" can be in a quoted memo, so it ends the text only if no more text follows."""
    for at, each in enumerate(paragraphs):
        if each in ("Graphic", "Classification") or each.startswith("GRAPHIC:") or _label(each) == "load-date":
            end = at
            break
    else:
        end = len(paragraphs)
        while end and _COPYRIGHT.match(paragraphs[end - 1]):
            end -= 1
    while end and _label(paragraphs[end - 1]) in _AFTER_TEXT:
        end -= 1
    return end


def _keep_fields(entry: Entry, paragraphs: list[str]) -> None:
    """A paragraph with no label goes on with the field above it."""
    fields: dict[str, list[str]] = {}
    name = None
    for each in paragraphs:
        if field := _FIELD.match("Graphic:" if each == "Graphic" else each):
            name = field[1].lower()
            fields.setdefault(name, []).append(field[2])
        elif each == "Classification" or _COPYRIGHT.match(each):
            name = None
        elif name:
            fields[name].append(each)
    values = {name: " ".join(" ".join(parts).split()) for name, parts in fields.items()}
    entry.title = values.pop("headline", entry.title)
    entry.url = values.pop("url", entry.url)
    entry.metadata |= {_METADATA_NAMES.get(name, name): value for name, value in values.items()}


def _label(paragraph: str) -> str | None:
    return field[1].lower() if (field := _FIELD.match(paragraph)) else None
