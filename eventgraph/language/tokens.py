"""Text to tokens, by the conventions of Universal Dependencies for English."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple


class Token(NamedTuple):
    """A word, with plain quotes and dashes in `form`, and its place in the original text."""

    form: str
    start: int
    end: int


# These stand before a name or a number, so their full stop never ends a sentence.
TITLES = (
    "Mr Mrs Ms Messrs Mme Dr Drs Prof Rev Fr Hon Pres Gov Sen Sens Rep Reps Gen Lt Col Maj Capt Cmdr Adm Sgt Cpl Pvt "
    "Brig Det Insp Supt Amb Atty St Mt Ft vs v cf"
).split()
_ABBREVIATIONS = (
    "Inc Corp Co Cos Ltd Bros Jr Sr Esq Ph.D Dept Univ Assn Ave Blvd Rd Jan Feb Aug Sep Sept Oct Nov Dec Apr "
    "Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Neb Nev Okla Tenn Va Vt Wis Wyo etc approx al"
).split()
_BEFORE_NUMBERS = "No Nos Art Vol Fig Sec Rs Mar Jun Jul pp".split()
_PREFIXES = "anti bi co counter de e ex inter mid mis multi neo non over post pre pro re semi sub tri un vice".split()

_LETTER = r"[^\W_]"
_WORD = rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u00ad])*+"
_CLITIC = rf"(?i:'(?:s|re|ve|ll|d|m))(?!{_LETTER})"
_TOKEN = re.compile(
    "|".join(
        [
            r"(?!cannot)[a-z]+(?= )",  # most words: skip the rules below
            r"(?:https?://|www\.)[^\s<>\"]*[\w/]",
            r"[\w.+-]{1,64}@\w[\w-]*(?:\.\w[\w-]*)+",
            rf"(?i:can(?=not\b)|[a-z]{{1,6}}(?=n't\b)|n't\b)|{_CLITIC}",
            rf"(?:[A-Za-z]\.){{2,}}(?!{_LETTER}{{2}})|(?:[A-Z]\.)+[A-Z]\b",
            rf"(?:{'|'.join(map(re.escape, TITLES + _ABBREVIATIONS))}|(?i:mrs?|dr|inc|corp|ltd)|[A-Z])\.(?!\.)",
            rf"(?i:{'|'.join(_BEFORE_NUMBERS)})\.(?=\s?\d)",
            r"(?:US|A|C|HK|NZ)\$",
            r"\d+(?:[.,:/]\d+)+|\d{4}-\d\d-\d\d\b|'\d\ds?\b|\d+(?=(?:am|pm|km|kg|mph|bn|m)\b)",
            rf"(?i:(?:{'|'.join(_PREFIXES)})-(?=[a-z]))?{_WORD}(?:(?!{_CLITIC})['&]{_WORD}|\.(?:com|org|net|gov)\b)*",
            r"\.{2,}|[!?]+|-{2,}|``|''|\*+|=+|_+",
            r"[^\s\x00-\x1f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]",
        ]
    )
)
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")
# One character for one, so offsets hold.
_PLAIN_MARKS = str.maketrans("‘’ʼ´“”„«»‐‑", '\'\'\'\'"""""--')
_PLAIN_FORMS = {"``": '"', "''": '"', "`": "'", "—": "--", "–": "-", "…": "..."}


def plain_form(word: str) -> str:
    """The spelling that models see, for a word that another tokenizer has cut."""
    word = word.translate(_PLAIN_MARKS)
    return _PLAIN_FORMS.get(word, word)


def tokenize(text: str) -> list[Token]:
    """Every word and mark in `text`. An HTML entity counts as the character that it stands for."""
    plain, offsets = without_entities(text)
    return [
        Token(_PLAIN_FORMS.get(match[0], match[0]), offsets[match.start()], offsets[match.end()])
        for match in _TOKEN.finditer(plain.translate(_PLAIN_MARKS))
    ]


def without_entities(text: str) -> tuple[str, Sequence[int]]:
    """The text with entities decoded, and for each of its positions the position in `text`."""
    parts: list[str] = []
    offsets: list[int] = []
    done = 0
    for match in _ENTITY.finditer(text):
        character = html.unescape(match[0])
        if len(character) == 1:
            parts += [text[done : match.start()], character]
            offsets += range(done, match.start() + 1)
            done = match.end()
    if not parts:
        return text, range(len(text) + 1)
    return "".join(parts) + text[done:], [*offsets, *range(done, len(text) + 1)]
