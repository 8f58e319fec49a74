"""Any model, scored on labelled text of the kind that `train` takes."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from eventgraph.errors import InputError
from eventgraph.evaluation.table import Table
from eventgraph.events import FRAMENET
from eventgraph.extraction.semafor.model import Semafor
from eventgraph.model_folder import ModelFolder
from eventgraph.pipeline import Pipeline, Reader
from eventgraph.training.own.examples import analysed
from eventgraph.training.own.records import read_labelled
from eventgraph.training.own.scores import Score, score_rows, scores

LABELLED_SUFFIXES = (".jsonl", ".json", ".ndjson")


def labelled_tables(data: Path, split: str, reader: Reader) -> Iterator[Table]:
    records, pipeline = read_labelled(_labelled_file(data, split)), Pipeline(reader)
    texts = analysed(records, pipeline.analyser)
    plain = ([each.without_mentions().sentence for each in text] for text in texts)
    yield _table("From raw text", scores(pipeline.extractor, records, plain))
    if reader.schema != FRAMENET and all(record.mentions is not None for record in records):
        model = Semafor.load(ModelFolder(reader.model))
        if model.for_gold_mentions:
            marked = ([each.sentence for each in text] for text in texts)
            yield _table("With gold mentions", scores(model.extractor(model.for_gold_mentions), records, marked))


def _table(title: str, measured: Mapping[str, Score]) -> Table:
    return Table(title, ("", *Score._fields), score_rows(measured))


def _labelled_file(data: Path, split: str) -> Path:
    if not data.is_dir():
        return data
    for path in (data / f"{split}{suffix}" for suffix in LABELLED_SUFFIXES):
        if path.is_file():
            return path
    raise InputError(f"A model of your own is scored on a file of labelled text, and there is no {data / split}.jsonl.")
