"""Unlabelled news to train on, without the articles that recur in an evaluation set."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from eventgraph.language.sentences import split_sentences
from eventgraph.language.tokens import tokenize
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.treebanks import read_treebank

_SHINGLE_WORDS = 12


def news_examples(data: Path) -> list[Example]:
    reserved = {shingle for text in _evaluation_texts(data) for shingle in _shingles(text)}
    return [
        Example([token.form for token in sentence])
        for text in articles(data / "wikinews")
        if reserved.isdisjoint(_shingles(text))
        for sentence in split_sentences(text, tokenize(text))
    ]


def articles(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("wikinews_*")):
        with path.open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines):
                yield f"{row['title']}\n\n{row['text']}"


def _evaluation_texts(data: Path) -> Iterator[str]:
    for path in (data / "multiling2011" / "docs").iterdir():
        yield path.read_text(encoding="utf-8", errors="replace")
    for path in [*(data / "meantime").glob("*/*.xml"), *(data / "ecbplus").glob("*/*.xml")]:
        yield re.sub(r"<[^>]*>", " ", path.read_text(encoding="utf-8", errors="replace"))
    for split in ("dev", "test"):
        yield from (sentence.metadata["text"] for sentence in read_treebank(data / "ud-gum" / f"{split}.conllu"))


def _shingles(text: str) -> Iterator[str]:
    words = re.findall(r"[a-z]{2,}", text.lower())
    return (" ".join(words[i : i + _SHINGLE_WORDS]) for i in range(len(words) - _SHINGLE_WORDS + 1))
