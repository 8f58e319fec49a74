"""Table 14 of Li et al.: ROUGE recall of EventRank's summaries and of others."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from eventgraph.analysis.eventrank.passages import parts
from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.eventrank.summaries import summary_of
from eventgraph.analysis.querying import session_on
from eventgraph.analysis.search import selected_events
from eventgraph.analysis.selection import Selection
from eventgraph.analysis.stored_events import StoredEvent
from eventgraph.documents.document import Document
from eventgraph.evaluation.rouge import MEASURES, rouge
from eventgraph.evaluation.statistics import mean_interval
from eventgraph.evaluation.stores import temporary_store
from eventgraph.evaluation.summary_baselines import baselines
from eventgraph.evaluation.summary_corpora import Topic, duc_topics, multiling_topics
from eventgraph.evaluation.table import Table
from eventgraph.events import TOLD
from eventgraph.graph.vocabulary import document_iri
from eventgraph.language.sentences import split_sentences
from eventgraph.language.tokens import tokenize
from eventgraph.pipeline import Pipeline

log = logging.getLogger(__name__)


def summary_tables(data: Path, pipeline: Pipeline) -> Iterator[Table]:
    multiling = list(multiling_topics(data / "multiling2011")) if (data / "multiling2011").is_dir() else []
    corpora = [("MultiLing 2011", multiling, 250), ("DUC 2004", list(duc_topics(data)), 100)]
    if not any(topics for _, topics, _ in corpora):
        log.warning("Summaries are not scored: %s holds neither multiling2011 nor DUC 2004.", data)
    for name, topics, words in (corpus for corpus in corpora if corpus[1]):
        scores = defaultdict(list)
        for topic, events in zip(topics, stored_events([each.documents for each in topics], pipeline), strict=True):
            references = list(map(split, topic.references))
            for system, summary in _summaries(topic, events, pipeline, words).items():
                scores[system].append(rouge(list(_cut(summary, words)), references))
        rows = [[system, *map(_cell, zip(*each, strict=True))] for system, each in scores.items()]
        yield Table(f"Summaries of {words} words for the {len(topics)} topics of {name}, recall", ("", *MEASURES), rows)


def stored_events(topics: Sequence[Sequence[Document]], pipeline: Pipeline) -> Iterator[list[StoredEvent]]:
    """Each topic's, through a real store."""
    extractions = [pipeline.extract(document) for topic in topics for document in topic]
    with temporary_store(extractions, pipeline.linking) as database, session_on(database) as session:
        for topic in topics:
            chosen = Selection(document=[str(document_iri(document.key)) for document in topic])
            yield list(selected_events(session, chosen, TOLD))


def split(text: str) -> list[str]:
    return [text[tokens[0].start : tokens[-1].end] for tokens in split_sentences(text, tokenize(text))]


def _summaries(topic: Topic, events: list[StoredEvent], pipeline: Pipeline, words: int) -> dict[str, list[str]]:
    systems = {
        "EventRank": (None, Settings(is_paper=True)),
        "EventRank-part": (parts(events, is_guarded=False), Settings(is_paper=True)),
        "default": (None, Settings()),
        "default, with --parts": (parts(events), Settings()),
    }
    found = baselines([split(document.text) for document in topic.documents])
    for name, (pieces, settings) in systems.items():
        summary = summary_of(events, pieces, pipeline.analyser.static_vectors, settings, words) if events else None
        found[name] = [passage.text for passage in summary.passages] if summary else []
    return found


def _cut(sentences: Iterable[str], words: int) -> Iterator[str]:
    """A baseline's last sentence is cut at the limit, as ROUGE would cut it. Ours keep within it."""
    for sentence in sentences:
        if words > 0:
            yield " ".join(sentence.split()[:words])
        words -= len(sentence.split())


def _cell(values: Sequence[float]) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(fmean(values), *mean_interval(values))
