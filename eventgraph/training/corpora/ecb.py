"""ECB+'s documents as the pipeline reads them, with the labelled event mentions put in place of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from eventgraph.documents.document import Document
from eventgraph.events import Event, Extraction, Span, Status
from eventgraph.graph.vocabulary import document_iri, event_iri
from eventgraph.interpretation.status import event_status
from eventgraph.language.sentence import Sentence
from eventgraph.pipeline import Pipeline
from eventgraph.training.corpora.knowledge import Marked, ecb_documents, ecb_topics


class LabelledDocument(NamedTuple):
    topic: str
    extraction: Extraction
    chains: dict[str, str]  # for the IRI of each labelled mention, a name that its coreferent ones share
    lemmas: dict[str, str]  # of its head


def labelled_ecb(folder: Path, are_reported: bool, pipeline: Pipeline) -> list[LabelledDocument]:
    """Those of the topics that are kept for reporting, or of the others."""
    documents = []
    for words, marked in ecb_documents(folder, ecb_topics(folder, are_reported)):
        sentences = words.analysed(pipeline.analyser)
        documents.append(
            labelled(words.name, pipeline.extract_from(Document(words.text), sentences), sentences, marked)
        )
    return documents


def labelled(
    name: str, extraction: Extraction, sentences: Sequence[Sentence], marked: Sequence[Marked]
) -> LabelledDocument:
    """A mention takes the type and fillers of the event found on its words, or else has none.

    The other events stay as context, with the status that keeps them out of every comparison.
    """
    text, iri = extraction.document.text, document_iri(extraction.document.key)
    events = {event.trigger: replace(event, status=Status.GENERIC) for event in extraction.events}
    chains, lemmas = {}, {}
    for mention in marked:
        sentence = next(
            (each for each in sentences if each.tokens[0].start <= mention.start < each.tokens[-1].end), None
        )
        if sentence is None:
            continue
        words = [word for word, token in enumerate(sentence.tokens) if mention.start <= token.start < mention.end]
        head = sentence.head_of(words[0], words[-1] + 1)
        own = [
            event
            for event in extraction.events
            if mention.start < event.trigger.end and event.trigger.start < mention.end
        ]
        own.sort(key=lambda event: event.trigger.start != sentence.tokens[head].start)
        start, end = sentence.characters(0, len(sentence.tokens))
        status = event_status(sentence, head, head + 1)
        bare = Event("", Span("", 0, 0), "", 0, status, None, (), Span(text[start:end], start, end))
        event, trigger = (own or [bare])[0], Span(text[mention.start : mention.end], mention.start, mention.end)
        events.pop(event.trigger, None)
        status = (
            Status.ASSERTED if event.status is Status.GENERIC else event.status
        )  # the label says that it is an event
        events[trigger] = replace(event, trigger=trigger, lemma=sentence.lemmas[head], status=status)
        node = str(event_iri(iri, trigger, extraction.schema))
        chains[node], lemmas[node] = mention.chain or node, sentence.lemmas[head]
    in_order = sorted(events.values(), key=lambda event: event.trigger.start)
    return LabelledDocument(name.partition("_")[0], replace(extraction, events=tuple(in_order)), chains, lemmas)
