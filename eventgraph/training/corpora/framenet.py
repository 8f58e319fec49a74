"""FrameNet's annotated sentences, and the split of its documents."""

import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nltk.corpus import framenet, wordnet

from eventgraph.documents.text import read_text
from eventgraph.errors import InputError
from eventgraph.training.corpora.examples import Span, fingerprint

_SPLIT_FILE = "framenet-split.tsv"
_READERS = {"framenet_v17": framenet, "wordnet": wordnet}


@dataclass(frozen=True)
class Annotation:
    """One frame in a sentence. Spans count characters; a span in parts runs from its first part to its last."""

    frame: str
    unit: str
    trigger: Span
    fillers: tuple[tuple[str, Span], ...] | None  # None where nobody marked roles
    status: str | None = None  # which only our own labels have


@dataclass(frozen=True)
class AnnotatedSentence:
    text: str
    annotations: tuple[Annotation, ...]
    document: str = ""  # empty for an exemplar
    number: int = 0  # its position in the document
    is_news: bool = False  # from our own labels, which mark events and no other frames


def require_corpora(*names: str) -> None:
    for name in names:
        try:
            _READERS[name].ensure_loaded()
        except LookupError as error:
            raise InputError(f"NLTK cannot find {name}. Get it with `python -m nltk.downloader {name}`.") from error


def annotated_parts(data: Path) -> dict[str, list[AnnotatedSentence]]:
    """The annotated full-text sentences of test, dev, train, and "stack": training documents kept from the encoder.

    Documents quote each other, so a sentence counts only in the first of these parts that holds it.
    """
    splits = _document_splits(data)
    sentences = list(full_text())
    parts, taken = {}, set[str]()
    for part in ("test", "dev", "stack", "train"):
        own = [sentence for sentence in sentences if splits[sentence.document] == part]
        parts[part] = [sentence for sentence in own if sentence.annotations and fingerprint(sentence.text) not in taken]
        taken.update(fingerprint(sentence.text) for sentence in own)
    return parts


def _document_splits(data: Path) -> dict[str, str]:
    """`data` is the folder of public data, its event-schemas folder, or the list itself."""
    files = [path for path in (data, data / _SPLIT_FILE, data / "event-schemas" / _SPLIT_FILE) if path.is_file()]
    rows = csv.DictReader(read_text(files[0]).splitlines() if files else [], delimiter="\t")
    listed = {row["document"]: row["split"] for row in rows if row.get("document") and row.get("split")}
    if not listed:
        raise InputError(f"{str(data)!r} holds no {_SPLIT_FILE} with the columns document and split.")
    unlisted = [path.stem for path in corpus_files("fulltext") if path.stem not in listed]
    # Names begin with their corpus, so every fifth gives each genre its share.
    return listed | {name: "stack" if index % 5 == 4 else "train" for index, name in enumerate(unlisted)}


def full_text() -> Iterator[AnnotatedSentence]:
    """Every sentence of every document, those without annotations too."""
    for path in corpus_files("fulltext"):
        for number, sentence in enumerate(ElementTree.parse(path).iterfind("{*}sentence")):
            found = (
                _annotation(layers, layers.get("frameName"), layers.get("luName"))
                for layers in sentence.iterfind("{*}annotationSet")
            )
            yield AnnotatedSentence(sentence.findtext("{*}text", ""), tuple(filter(None, found)), path.stem, number)


def exemplars() -> Iterator[AnnotatedSentence]:
    """The lexicographers' examples, less those that repeat a full-text sentence."""
    excluded = {fingerprint(sentence.text) for sentence in full_text()}
    for path in corpus_files("lu"):
        unit = ElementTree.parse(path).getroot()
        for sentence in unit.iterfind("{*}subCorpus/{*}sentence"):
            text = sentence.findtext("{*}text", "")
            annotation = _annotation(sentence.findall("{*}annotationSet")[-1], unit.get("frame"), unit.get("name"))
            if annotation and fingerprint(text) not in excluded:
                yield AnnotatedSentence(text, (annotation,))


def is_stack_exemplar(sentence: AnnotatedSentence) -> bool:
    """Whether this is one of the 4% of exemplars kept from the encoder."""
    return zlib.crc32(fingerprint(sentence.text).encode()) % 25 == 0


def corpus_files(folder: str) -> list[Path]:
    """NLTK finds the corpus. Its reader takes ten minutes over the annotations, so they are parsed here."""
    return sorted((Path(str(framenet.root)) / folder).glob("*.xml"), key=lambda path: path.stem)


def _annotation(layers: Element, frame: str | None, unit: str | None) -> Annotation | None:
    parts = [span for _, span in _labels(layers, "Target")]
    if not (frame and unit and parts):
        return None
    trigger = min(start for start, _ in parts), max(end for _, end in parts)
    return Annotation(frame, unit, trigger, None if layers.get("status") == "UNANN" else _labels(layers, "FE"))


def _labels(layers: Element, layer: str) -> tuple[tuple[str, Span], ...]:
    """The first rank of a layer, without the roles that are marked as left unsaid."""
    labels = layers.iterfind(f"{{*}}layer[@name='{layer}'][@rank='1']/{{*}}label[@start][@end]")
    found = ((label.attrib["name"], (int(label.attrib["start"]), int(label.attrib["end"]) + 1)) for label in labels)
    return tuple(sorted(found, key=lambda label: label[1]))
