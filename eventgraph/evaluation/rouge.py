"""ROUGE recall (Lin 2004), stemmed and with stop words kept, pooled over the references as ROUGE 1.5.5 does it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from nltk.stem.porter import PorterStemmer

MEASURES = ("ROUGE-1", "ROUGE-2", "ROUGE-L")

type Text = Sequence[str]  # its sentences

_stem = cache(PorterStemmer().stem)


def rouge(summary: Text, references: Sequence[Text]) -> list[float]:
    """Each of `MEASURES`, in percent."""
    ours, theirs = _tokens(summary), list(map(_tokens, references))
    scores = []
    for size in (1, 2):
        wanted = [_grams(reference, size) for reference in theirs]
        scores.append(
            sum((each & _grams(ours, size)).total() for each in wanted) / sum(each.total() for each in wanted)
        )
    hits = sum((_in_common_subsequences(reference, ours) & _grams(ours, 1)).total() for reference in theirs)
    return [100 * score for score in (*scores, hits / sum(_grams(reference, 1).total() for reference in theirs))]


def _tokens(text: Text) -> list[list[str]]:
    words = (re.findall("[a-z0-9]+", sentence.lower()) for sentence in text)
    return [[_stem(word) if len(word) > 3 else word for word in sentence] for sentence in words]


def _grams(sentences: list[list[str]], size: int) -> Counter[tuple[str, ...]]:
    words = [word for sentence in sentences for word in sentence]
    return Counter(zip(*(words[start:] for start in range(size)), strict=False))


def _in_common_subsequences(reference: list[list[str]], summary: list[list[str]]) -> Counter[tuple[str, ...]]:
    """The words of each sentence of the reference that a longest common subsequence with any of the summary's has."""
    return Counter(
        (each[at],) for each in reference for at in set().union(*(_longest(each, other) for other in summary))
    )


def _longest(one: list[str], other: list[str]) -> set[int]:
    """The places in `one` of a longest common subsequence."""
    best: list[tuple[int, ...]] = [()] * (len(other) + 1)
    for at, word in enumerate(one):
        above, best = best, [()]
        for column, second in enumerate(other):
            best.append((*above[column], at) if word == second else max(above[column + 1], best[-1], key=len))
    return set(best[-1])
