"""Tagging, parsing and names from raw text. As in the CoNLL 2018 task, a word counts only if its offsets are right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from eventgraph.documents.text import read_text
from eventgraph.language.analyser import Analyser
from eventgraph.language.decoding import decode_names
from eventgraph.language.sentence import ROOT, Sentence
from eventgraph.training.corpora.examples import Span
from eventgraph.training.corpora.treebanks import read_treebank
from eventgraph.training.fitting.scoring import count, precision_recall_f1

SYNTAX_MEASURES = ("words", "sentences", "UPOS", "lemmas", "UAS", "LAS")
_AS_UNER = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}


class _Word(NamedTuple):
    span: Span
    upos: str
    lemma: str
    head: Span | None
    relation: str


def syntax_scores(treebank: Path, analyser: Analyser) -> list[float]:
    """F1 for each of `SYNTAX_MEASURES`. Paragraph breaks are given; relations are compared without subtypes."""
    counts = []
    for paragraph in _paragraphs(read_treebank(treebank)):
        text = " ".join(sentence.metadata["text"] for sentence in paragraph)
        spans = iter(_locate([word["form"] for sentence in paragraph for word in sentence], text))
        gold = [_gold_words(sentence, [next(spans) for _ in sentence]) for sentence in paragraph]
        found = list(map(_found_words, analyser.analyse(text)))
        counts.append([count(*pair) for pair in zip(_items(found), _items(gold), strict=True)])
    return [precision_recall_f1(measure)[2] for measure in np.array(counts).swapaxes(0, 1)]


def name_scores(path: Path, analyser: Analyser) -> dict[str, tuple[float, float, float]]:
    """Precision, recall and F1 for each kind of Universal NER and for all, a sentence at a time."""
    counts = defaultdict(list)
    for block in read_text(path).strip().split("\n\n"):
        text = next(line.removeprefix("# text = ") for line in block.split("\n") if line.startswith("# text = "))
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        spans = _locate([row[1] for row in rows], text)
        gold = {
            (spans[start][0], spans[end - 1][1], kind) for start, end, kind in decode_names([row[2] for row in rows])
        }
        found = {
            (*sentence.characters(start, end), _AS_UNER[kind])
            for sentence in analyser.analyse_whole(text)
            for start, end, kind in sentence.names
            if kind in _AS_UNER
        }
        for kind in ("PER", "ORG", "LOC"):
            counts[kind].append(count(*({name for name in names if name[2] == kind} for names in (found, gold))))
    counts["all"] = [row for rows in counts.values() for row in rows]
    return {kind: precision_recall_f1(np.array(rows)) for kind, rows in counts.items()}


def _paragraphs(sentences: Iterable[Any]) -> list[list[Any]]:
    paragraphs: list[list[Any]] = []
    for sentence in sentences:
        if not paragraphs or any(key.startswith(("newpar", "newdoc")) for key in sentence.metadata):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return paragraphs


def _locate(words: Sequence[str], text: str) -> list[Span]:
    """Where each word is. One that the text spells otherwise gets a place that no prediction can have."""
    spans, end = [], 0
    for number, word in enumerate(words):
        start = text.find(word, end, end + len(word) + 20)
        spans.append((start, start + len(word)) if start >= 0 else (-1, number))
        end = start + len(word) if start >= 0 else end
    return spans


def _gold_words(sentence: Any, spans: list[Span]) -> list[_Word]:
    return [
        _Word(
            span, word["upos"], word["lemma"].lower(), spans[word["head"] - 1] if word["head"] else None, word["deprel"]
        )
        for word, span in zip(sentence, spans, strict=True)
    ]


def _found_words(sentence: Sentence) -> list[_Word]:
    spans = [(token.start, token.end) for token in sentence.tokens]
    heads = [None if head == ROOT else spans[head] for head in sentence.heads]
    return list(map(_Word, spans, sentence.upos, sentence.lemmas, heads, sentence.relations, strict=True))


def _items(sentences: list[list[_Word]]) -> Iterator[list[object]]:
    words = [word for sentence in sentences for word in sentence]
    yield [word.span for word in words]
    yield [(sentence[0].span[0], sentence[-1].span[1]) for sentence in sentences]
    yield [(word.span, word.upos) for word in words]
    yield [(word.span, word.lemma) for word in words]
    yield [(word.span, word.head) for word in words]
    yield [(word.span, word.head, word.relation.partition(":")[0]) for word in words]
