"""The news of the public data, and our own labels on it, which labels/README.md describes."""

import hashlib
import zlib
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from eventgraph.errors import InputError
from eventgraph.training.corpora.framenet import AnnotatedSentence, Annotation
from eventgraph.training.corpora.json_lines import json_lines

LABELS = Path(__file__).parents[3] / "labels"  # in a checkout; a wheel does not hold them
_SPLIT_OF_REMAINDER = {0: "test", 1: "dev", 2: "stack"}


@dataclass(frozen=True)
class NewsText:
    id: str
    date: date
    text: str  # with its title, if it has one
    is_article: bool

    @property
    def split(self) -> str:
        """Test, dev, train or "stack", which is kept from the student. By week, to keep a story's reports together."""
        year, week, _ = self.date.isocalendar()
        return _SPLIT_OF_REMAINDER.get(zlib.crc32(f"{year}-{week}".encode()) % 10, "train")


@cache
def news_texts(data: Path) -> dict[str, NewsText]:
    texts = {}
    for name in ("wikinews", "current-events"):
        for row in json_lines(data / "news" / f"{name}.jsonl.gz"):
            text = f"{row['title']}\n\n{row['text']}" if row.get("title") else row["text"]
            if row["date"]:
                texts[row["id"]] = NewsText(row["id"], date.fromisoformat(row["date"][:10]), text, name == "wikinews")
    return texts


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def checked(text: str, expected_hash: str, name: str) -> str:
    """The text, if it is the one that was labelled."""
    if text_hash(text) != expected_hash:
        raise InputError(f"The text {name} is not the one that was labelled, so its offsets do not hold.")
    return text


def labelled_events(data: Path, split: str, labels: Path = LABELS) -> list[AnnotatedSentence]:
    """The labelled sentences of one split, in the order of their texts."""
    texts, sentences = news_texts(data), []
    for row in json_lines(labels / "events" / f"{split}.jsonl"):
        text = checked(texts[row["id"]].text[row["start"] : row["end"]], row["hash"], row["id"])
        annotations = tuple(
            Annotation(name, "", (start, end), tuple((role, (first, last)) for role, first, last in roles), status)
            for name, status, start, end, roles in row["events"]
        )
        sentences.append(AnnotatedSentence(text, annotations, row["id"], row["sentence"], is_news=True))
    return sentences
