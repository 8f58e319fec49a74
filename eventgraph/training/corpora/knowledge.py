"""The corpora that linking is fitted and scored on: GUM's coreference, MEANTIME's dates and ECB+'s events."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Sentence
from eventgraph.language.sentences import within_limit
from eventgraph.language.tokens import Token, plain_form
from eventgraph.training.corpora.treebanks import gum_mentions, read_treebank

ECB_REPORTED_TOPICS = frozenset({"2", "5", "12", "18", "21", "23", "34", "35"})


@dataclass
class Tokenised:
    """A document as its corpus splits it. Its text is its words with spaces between, so each has a known offset."""

    name: str
    text: str = ""
    sentences: list[list[Token]] = field(default_factory=list)

    def add(self, words: Iterable[str]) -> list[Token]:
        tokens = []
        for word in words:
            tokens.append(Token(plain_form(word), len(self.text), len(self.text) + len(word)))
            self.text += f"{word} "
        self.text += "\n\n"
        self.sentences.append(tokens)
        return tokens

    def analysed(self, analyser: Analyser) -> list[Sentence]:
        return [analyser.analyse_sentence(part) for tokens in self.sentences for part in within_limit(tokens)]


@dataclass
class GumDocument:
    words: Tokenised
    clusters: dict[int, set[str]] = field(default_factory=dict)  # of the mentions that a word heads or names, by offset
    names: dict[int, tuple[str, ...]] = field(default_factory=dict)  # the proper name that a word heads


@dataclass(frozen=True)
class Marked:
    """A stretch of a MEANTIME or ECB+ document."""

    tag: str
    start: int
    end: int
    sentence: int
    attributes: dict[str, str]
    chain: str | None  # shared by coreferent ones


def analysed_gum(data: Path, split: str, analyser: Analyser) -> Iterator[tuple[GumDocument, list[Sentence]]]:
    return ((each, each.words.analysed(analyser)) for each in gum_documents(data / "ud-gum" / f"{split}.conllu"))


def gum_documents(path: Path) -> Iterator[GumDocument]:
    for name, sentences in groupby(read_treebank(path), lambda each: each.metadata["sent_id"].rpartition("-")[0]):
        document = GumDocument(Tokenised(name))
        for sentence in sentences:
            tokens = document.words.add(word["form"] for word in sentence)
            for cluster, _, head, start, end in gum_mentions(sentence):
                parts = _name_parts(sentence, head, start, end)
                for word in parts:
                    document.clusters.setdefault(tokens[word].start, set()).add(cluster)
                if sentence[head]["upos"] == "PROPN":
                    document.names[tokens[head].start] = tuple(tokens[word].form for word in parts)
        yield document


def _name_parts(sentence: Any, head: int, start: int, end: int) -> list[int]:
    """The head, with the words that make one name with it. Parsers differ on which of them is the head."""
    relations = ("flat", "compound") if sentence[head]["upos"] == "PROPN" else ("flat",)
    own = (word for word in range(start, end) if sentence[word]["head"] == head + 1)
    return sorted([head, *(word for word in own if sentence[word]["deprel"].startswith(relations))])


def read_marked(path: Path) -> tuple[Tokenised, list[Marked]]:
    """One file in the XML that both corpora use."""
    root, words = ElementTree.parse(path).getroot(), Tokenised(path.stem)
    places: dict[str, tuple[Token, int]] = {}
    for number, group in groupby(root.iter("token"), lambda token: int(token.attrib["sentence"])):
        elements = [element for element in group if (element.text or "").strip()]
        tokens = words.add((element.text or "").strip() for element in elements)
        places |= {element.attrib["t_id"]: (token, number) for element, token in zip(elements, tokens, strict=True)}
    words.sentences = [tokens for tokens in words.sentences if tokens]
    chains = {
        source.attrib["m_id"]: relation.get("note") or f"{path.stem} {relation.get('r_id')}"
        for relation in root.iterfind("Relations/*")
        if relation.tag.endswith("_COREF")
        for source in relation.iter("source")
    }
    marked = []
    for element in root.iterfind("Markables/*"):
        anchors = [places[key] for anchor in element.iter("token_anchor") if (key := anchor.attrib["t_id"]) in places]
        if anchors:
            start, end = min(token.start for token, _ in anchors), max(token.end for token, _ in anchors)
            chain = chains.get(element.attrib["m_id"])
            marked.append(Marked(element.tag, start, end, anchors[0][1], dict(element.attrib), chain))
    return words, marked


def ecb_documents(folder: Path, topics: Sequence[str]) -> Iterator[tuple[Tokenised, list[Marked]]]:
    """Each with its event mentions in the sentences whose coreference was checked."""
    checked = defaultdict(set)
    with (folder / "ECBplus_coreference_sentences.csv").open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            checked[row["Topic"], f"{row['Topic']}_{row['File']}"].add(int(row["Sentence Number"]))
    for (topic, name), sentences in sorted(checked.items()):
        if topic in topics and (path := folder / topic / f"{name}.xml").is_file():
            words, marked = read_marked(path)
            words.sentences = [tokens for tokens in words.sentences if not re.match("https?$", tokens[0].form)]
            yield words, [each for each in marked if "ACTION" in each.tag and each.sentence in sentences]


def ecb_topics(folder: Path, are_reported: bool) -> list[str]:
    return sorted(
        path.name for path in folder.iterdir() if path.is_dir() and (path.name in ECB_REPORTED_TOPICS) == are_reported
    )
