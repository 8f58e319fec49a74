"""Tokens to sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from eventgraph.language.pieces import MAX_WORDS
from eventgraph.language.tokens import TITLES, Token

_STOP = re.compile(r"[.!?]+")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_CLOSERS = frozenset("\"')]")
_BULLETS = frozenset("*•·▪")
_TITLES = frozenset(f"{title}.".lower() for title in TITLES)
# Capitalised only at the start of a sentence, so they settle whether "U.S." or "Inc." ended one.
_OPENERS = frozenset(
    "A According After Although An And As At But By For He Her His However I If In It Its Meanwhile Mr. Mrs. Ms. Many "
    "Most Officials On One Police She Since Some That The Their There These They This Those We When While You".split()
)
# No headline or paragraph ends on one of these, so a line that does was wrapped.
_UNFINISHED = frozenset(
    ", - -- ( 's a an and are as at by for from had has have his her in is its of on or said that the their to was "
    "were which who with".split()
)
_NARROWEST_WRAP, _USUAL_WRAP, _WIDEST_WRAP = 30, 60, 132


def split_sentences(text: str, tokens: Sequence[Token]) -> list[Sequence[Token]]:
    """Cut `tokens` into sentences of at most `MAX_WORDS`; every token is in exactly one."""
    return [
        part for block in _blocks(text, tokens) for sentence in _sentences(block) for part in within_limit(sentence)
    ]


def within_limit(sentence: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The sentence, in parts if it is too long for the encoder, cut after punctuation where there is some."""
    start = 0
    while len(sentence) - start > MAX_WORDS:
        limit = start + MAX_WORDS
        ends = range(limit, limit - MAX_WORDS // 2, -1)
        end = next((end for mark in ";:," for end in ends if sentence[end - 1].form == mark), limit)
        yield sentence[start:end]
        start = end
    if start < len(sentence):
        yield sentence[start:]


def _blocks(text: str, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Paragraphs, headlines and list items: runs of lines that only hard wrapping has parted."""
    paragraphs = list(_paragraphs(text, tokens))
    # A headline over a short line looks like narrow wrapping, so that is believed only of a text that shows it.
    shows_wrapping = any(_runs_on(line, following) for lines in paragraphs for line, following in pairwise(lines))
    widths = range(_NARROWEST_WRAP if shows_wrapping else _USUAL_WRAP, _WIDEST_WRAP + 1)
    for lines in paragraphs:
        width = max(line[-1].end - line[0].start for line in lines)
        # Backwards, since a full line continues only into lines that come to a full stop; a date line does not.
        runs, has_stop = [[lines[-1]]], _has_stop(lines[-1])
        for following, line in pairwise(reversed(lines)):
            if not (_runs_on(line, following) or (has_stop and width in widths and _is_full(line, following, width))):
                runs.append([])
                has_stop = False
            runs[-1].append(line)
            has_stop = has_stop or _has_stop(line)
        yield from ([token for line in reversed(run) for token in line] for run in reversed(runs))


def _paragraphs(text: str, tokens: Sequence[Token]) -> Iterator[list[list[Token]]]:
    """The lines of each stretch between blank lines."""
    lines: list[list[Token]] = []
    end = 0
    for token in tokens:
        gap = text[end : token.start]
        breaks = 0 if gap in ("", " ") else len(_LINE_BREAK.findall(gap))
        if breaks > 1 and lines:
            yield lines
            lines = []
        if breaks or not lines:
            lines.append([])
        lines[-1].append(token)
        end = token.end
    if lines:
        yield lines


def _runs_on(line: list[Token], following: list[Token]) -> bool:
    last, first = line[-1].form, following[0].form
    return first not in _BULLETS and (first[0].islower() or last in _UNFINISHED or last.lower() in _TITLES)


def _is_full(line: list[Token], following: list[Token], width: int) -> bool:
    """Whether the next word would not have fitted on the line, and could continue its sentence."""
    first = following[0]
    would_be = line[-1].end - line[0].start + 1 + first.end - first.start
    return would_be > width - 6 and first.form not in _OPENERS and first.form not in _BULLETS


def _has_stop(line: list[Token]) -> bool:
    return line[-1].form[-1] in ".:" or any(_STOP.fullmatch(token.form) for token in line)


def _sentences(block: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for index, token in enumerate(block):
        if token.form[-1] not in ".!?" or index < start:
            continue
        end = index + 1
        while end < len(block) and block[end].form in _CLOSERS and block[end].start == block[end - 1].end:
            end += 1
        if end < len(block) and _ends_sentence(token, block[end], closed=end > index + 1):
            yield block[start:end]
            start = end
    yield block[start:]


def _ends_sentence(token: Token, following: Token, closed: bool) -> bool:
    if following.form in (",", ";", ":") or _STOP.fullmatch(following.form):
        return False
    if not _STOP.fullmatch(token.form):
        is_initial = len(token.form) == 2
        may_end = token.form.lower() not in _TITLES and not (is_initial and len(following.form) == 1)
        return may_end and following.form in _OPENERS
    if following.form[0].islower():
        return token.form == "." and not closed and following.start > token.end
    return not token.form.startswith("..") or following.form in _OPENERS
