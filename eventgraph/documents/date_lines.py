"""The date in a line such as "By Anna Berg | Published March 5, 2024 | Updated March 7, 2024"."""

import re

from eventgraph.documents.dates import readings

_MAX_LENGTH = 200
_UPDATE = r"(?:last )?(?:updated?|modified|edited)\b"
_PUBLICATION = r"(?:first |originally )?(?:published|posted|issued|released|publication date|date published|date)\b"
UPDATED = re.compile(rf"(?!.*\b(?:published|posted)\b)\D*\b{_UPDATE}", re.IGNORECASE)  # a line with no other date
_LABEL = re.compile(rf"^(?:(?P<update>{_UPDATE})|{_PUBLICATION})(?: on| at)?\b:?\s*", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(
    rf"\s*[|•·\n]\s*|\s+[/–—]\s+(?!\d\d?[:.]\d\d)|(?<![a-z])(?=(?:{_UPDATE}|{_PUBLICATION}))", re.I
)
_SPELT_OUT = re.compile(
    r"(?<![\d–-])(\d\d?(st|nd|rd|th)? [A-Z][a-z]{2,8}\.?,?|[A-Z][a-z]{2,8}\.? \d\d?(st|nd|rd|th)?,?) (19|20)\d\d"
    r"|(?<!\d)(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})"
)
_BYLINE = re.compile(r"(?:by|written by) ", re.IGNORECASE)


def date_in_line(line: str) -> str | None:
    """The date as it is spelt, if the line has one beside nothing but labels and names. A sentence has none."""
    if len(line) > _MAX_LENGTH:
        return None
    if readings(line):
        return line
    published: list[str] = []
    updated: list[str] = []
    parts = [part.strip(" ,;(") for part in _BETWEEN_PARTS.split(line)]
    if any(map(_is_prose, parts)):
        return None
    for part in parts:
        label = _LABEL.match(part)
        if spelt := _date_in_part(part[label.end() :] if label else part):
            (updated if label and label["update"] else published).append(spelt)
    return next(iter(published + updated), None)


def date_among_words(line: str) -> str | None:
    """The first date in a line that is known to be about the article, unless it is that of an update."""
    found = _SPELT_OUT.search(line[:_MAX_LENGTH])
    return found[0] if found and not re.search(_UPDATE, line[: found.start()], re.IGNORECASE) else None


def _date_in_part(part: str) -> str | None:
    """A date alone, or before or after a byline: "March 5, 2024 by Anna Berg", "By Anna Berg, March 5, 2024"."""
    words = part.split() if _BYLINE.match(part) else []
    endings = (" ".join(words[at:]) for at in range(2, len(words)))
    return next(filter(readings, (re.split(r" [Bb]y ", part)[0], *endings)), None)


def _is_prose(part: str) -> bool:
    """As in "The law was published on March 5, 2024". Bylines, outlets and sections have capitals or are short."""
    if _LABEL.match(part) or _BYLINE.match(part) or readings(part):
        return False
    return sum(word.isalpha() and word.islower() for word in part.split()) > 2 or bool(
        re.search(r"\b(was|is|were)$", part)
    )
