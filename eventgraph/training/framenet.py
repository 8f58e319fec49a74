"""FrameNet's annotated sentences, and the split of its documents."""

import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nltk.corpus import framenet

from eventgraph.training.examples import Span, fingerprint


@dataclass(frozen=True)
class Annotation:
    """One frame in a sentence. Spans count characters; a span in parts runs from its first part to its last."""

    frame: str
    unit: str
    trigger: Span
    fillers: tuple[tuple[str, Span], ...] | None  # None where nobody marked roles


@dataclass(frozen=True)
class AnnotatedSentence:
    text: str
    annotations: tuple[Annotation, ...]
    document: str = ""  # empty for an exemplar


def document_splits(data: Path) -> dict[str, str]:
    """Each full-text document's part: test, dev, train, or "stack" for training documents kept from the encoder."""
    with (data / "event-schemas" / "framenet-split.tsv").open(encoding="utf-8") as lines:
        listed = {row["document"]: row["split"] for row in csv.DictReader(lines, delimiter="\t")}
    unlisted = [path.stem for path in _files("fulltext") if path.stem not in listed]
    # Names begin with their corpus, so every fifth gives each genre its share.
    return listed | {name: "stack" if index % 5 == 4 else "train" for index, name in enumerate(unlisted)}


def full_text(documents: set[str]) -> Iterator[AnnotatedSentence]:
    """Every sentence of the named documents, those without annotations too."""
    for path in _files("fulltext"):
        if path.stem in documents:
            for sentence in ElementTree.parse(path).iterfind("{*}sentence"):
                found = (
                    _annotation(layers, layers.get("frameName"), layers.get("luName"))
                    for layers in sentence.iterfind("{*}annotationSet")
                )
                yield AnnotatedSentence(sentence.findtext("{*}text", ""), tuple(filter(None, found)), path.stem)


def exemplars(excluded: set[str]) -> Iterator[AnnotatedSentence]:
    """The lexicographers' examples, less those whose fingerprint is in `excluded`."""
    for path in _files("lu"):
        unit = ElementTree.parse(path).getroot()
        for sentence in unit.iterfind("{*}subCorpus/{*}sentence"):
            text = sentence.findtext("{*}text", "")
            annotation = _annotation(sentence.findall("{*}annotationSet")[-1], unit.get("frame"), unit.get("name"))
            if annotation and fingerprint(text) not in excluded:
                yield AnnotatedSentence(text, (annotation,))


def is_stack_exemplar(sentence: AnnotatedSentence) -> bool:
    """Whether this is one of the 4% of exemplars kept from the encoder."""
    return zlib.crc32(fingerprint(sentence.text).encode()) % 25 == 0


def _files(folder: str) -> list[Path]:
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
