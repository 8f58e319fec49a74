"""Sentences with their names: WikiGold's labels, and our own on news and on the English Web Treebank."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from eventgraph.language.tokens import plain_form, tokenize
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.json_lines import json_lines
from eventgraph.training.corpora.labelled_news import LABELS, checked, news_texts

# WikiGold's places can be any of our GPE, LOC and FAC, and its MISC nearly anything.
_FROM_WIKIGOLD = {"PER": "PERSON", "ORG": "ORG"}


def wikigold_examples(data: Path) -> list[Example]:
    """People and organisations. WikiGold marks no dates or amounts, so "no name" is trusted only beside a name."""
    text = gzip.decompress((data / "wikigold" / "wikigold.conll.gz").read_bytes()).decode()
    examples = []
    for block in text.split("\n\n"):
        rows = [line.split() for line in block.splitlines() if line.strip()]
        kinds = [None, *(_FROM_WIKIGOLD.get(tag[2:]) for _, tag in rows), None]
        tags: list[str | None] = []
        for (word, tag), before, kind, after in zip(rows, kinds, kinds[1:], kinds[2:], strict=False):
            if kind:
                tags.append(f"{'I' if kind == before else 'B'}-{kind}")
            else:
                tags.append("O" if tag == "O" and (before or after) and not word[0].isdigit() else None)
        if any(kinds):
            examples.append(Example([plain_form(word) for word, _ in rows], {"name": tags}))
    return examples


def news_name_examples(data: Path, labels: Path = LABELS) -> list[Example]:
    texts, examples = news_texts(data), []
    for row in json_lines(labels / "names" / "news.jsonl"):
        tokens = tokenize(checked(texts[row["id"]].text[row["start"] : row["end"]], row["hash"], row["id"]))
        tags = _name_tags([(token.start, token.end) for token in tokens], row["names"])
        examples.append(Example([token.form for token in tokens], {"name": tags}))
    return examples


def add_ewt_names(ewt: list[Example], labels: Path = LABELS) -> None:
    """Give the labelled sentences of EWT's training part their names, whose offsets count words."""
    for row in json_lines(labels / "names" / "ewt.jsonl"):
        example = ewt[row["sentence"]]
        checked(" ".join(example.words), row["hash"], f"{row['sentence']} of EWT")
        example.tags["name"] = _name_tags([(word, word + 1) for word in range(len(example.words))], row["names"])


def _name_tags(words: list[tuple[int, int]], names: Iterable[tuple[str, int, int]]) -> list[str | None]:
    tags: list[str | None] = ["O"] * len(words)
    for kind, start, end in names:
        inside = [index for index, (first, last) in enumerate(words) if first < end and start < last]
        for index in inside:
            tags[index] = f"{'B' if index == inside[0] else 'I'}-{kind}"
    return tags
