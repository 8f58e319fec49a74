"""All the tables of `eventgraph evaluate`, each as soon as it is ready."""

import logging
from collections.abc import Iterator
from pathlib import Path

from eventgraph.evaluation.entities import entity_links
from eventgraph.evaluation.events import EventReport
from eventgraph.evaluation.labelled import LABELLED_SUFFIXES, labelled_tables
from eventgraph.evaluation.language import SYNTAX_MEASURES, name_scores, syntax_scores
from eventgraph.evaluation.m2e2 import ace_events
from eventgraph.evaluation.news import joint_gain, news_events
from eventgraph.evaluation.occurrences import event_coreference
from eventgraph.evaluation.paper_features import fit_paper_extractor
from eventgraph.evaluation.status import happened_or_not
from eventgraph.evaluation.summaries import summary_tables
from eventgraph.evaluation.table import Table
from eventgraph.evaluation.times import time_values
from eventgraph.events import FRAMENET
from eventgraph.extraction.extractor import Extractor
from eventgraph.language.analyser import Analyser
from eventgraph.pipeline import Pipeline, Reader
from eventgraph.schema.types import load_schema
from eventgraph.training.corpora.ecb import labelled_ecb
from eventgraph.training.corpora.framenet import annotated_parts, require_corpora
from eventgraph.training.corpora.knowledge import analysed_gum
from eventgraph.training.corpora.labelled_news import LABELS, labelled_events
from eventgraph.training.fitting.proposals import analyse, propose
from eventgraph.training.fitting.scoring import Scope, predict

log = logging.getLogger(__name__)


def tables(data: Path, split: str, reader: Reader, paper_features: bool, only: str | None) -> Iterator[Table]:
    if reader.schema != FRAMENET or data.suffix.lower() in LABELLED_SUFFIXES:
        yield from labelled_tables(data, split, reader)
        return
    pipeline = Pipeline(reader)
    parts = {
        "events": lambda: _event_tables(data, split, pipeline.analyser, pipeline.extractor, paper_features),
        "language": lambda: _language_tables(data, split, pipeline.analyser),
        "knowledge": lambda: _knowledge_tables(data, split, pipeline),
        "summaries": lambda: summary_tables(data, pipeline),
    }
    for name, part in parts.items():
        yield from part() if only in (None, name) else ()  # type: ignore[no-untyped-call]


def _event_tables(
    data: Path, split: str, analyser: Analyser, extractor: Extractor, paper_features: bool
) -> Iterator[Table]:
    require_corpora("framenet_v17")
    parts, schema = annotated_parts(data), load_schema()
    report = EventReport(analyse(parts[split], analyser), extractor, schema)
    yield report.identification()
    yield report.classification(
        fit_paper_extractor(extractor, analyser, parts, Scope.of_paper(schema)) if paper_features else None
    )
    yield report.formulas()
    yield report.coverage()
    yield report.calibration()
    if not ((data / "news").is_dir() and LABELS.is_dir()):
        log.warning("News is not scored: it needs %s, and the folder labels of a checkout.", data / "news")
        return
    scope = Scope.of_paper(schema)
    news = propose(analyse(labelled_events(data, split), analyser), extractor.local)
    yield news_events(predict(news, extractor.decide), scope)
    dev = propose(analyse([*parts["dev"], *labelled_events(data, "dev")], analyser), extractor.local)
    yield joint_gain(extractor, {"FrameNet": report.proposals, "news": news}, dev, scope)
    if split == "test" and (m2e2 := data / "m2e2" / "sentences.jsonl.gz").is_file():  # it is not for choosing on
        yield ace_events(m2e2, analyser, extractor)


def _knowledge_tables(data: Path, split: str, pipeline: Pipeline) -> Iterator[Table]:
    if missing := [
        name for name in ("uds-ih2", "ud-ewt", "meantime", "ud-gum", "ecbplus") if not (data / name).is_dir()
    ]:
        log.warning("Status, time, entities and occurrences are not scored: there is no %s.", data / missing[0])
        return
    yield happened_or_not(data, split, pipeline.analyser)
    yield time_values(data / "meantime", split, pipeline)
    yield entity_links(analysed_gum(data, split, pipeline.analyser), pipeline.linking)
    yield event_coreference(labelled_ecb(data / "ecbplus", split == "test", pipeline), pipeline.linking)


def _language_tables(data: Path, split: str, analyser: Analyser) -> Iterator[Table]:
    treebanks = {name: data / f"ud-{name.lower()}" / f"{split}.conllu" for name in ("EWT", "GUM")}
    names = data / "uner-ewt" / f"en_ewt-ud-{split}.iob2"
    if missing := [path for path in (*treebanks.values(), names) if not path.is_file()]:
        log.warning("Tagging, parsing and names are not scored: there is no %s.", missing[0])
        return
    rows = [[name, *(f"{f1:.1f}" for f1 in syntax_scores(path, analyser))] for name, path in treebanks.items()]
    yield Table("Tagging and parsing from raw text, F1", ("", *SYNTAX_MEASURES), rows)
    rows = [[kind, *(f"{value:.1f}" for value in values)] for kind, values in name_scores(names, analyser).items()]
    yield Table("Names in Universal NER's EWT", ("", "precision", "recall", "F1"), rows)
