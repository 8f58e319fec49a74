"""`eventgraph extract`."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

from eventgraph.cli.shared import DateOrder, Model, Paths, Workers, print_lines, tell, worker_count
from eventgraph.documents.document import Failure
from eventgraph.event_graph import EventGraph
from eventgraph.events import Event, Extraction
from eventgraph.formats.cells import one_line, table_lines

_COLUMNS = ("type", "trigger", "status", "confidence", "time", "arguments")
# JSON allows these in a string, but many readers would end the line at them.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def extract(
    paths: Paths,
    form: Annotated[Literal["table", "jsonl", "turtle"], typer.Option("--format")] = "table",
    workers: Workers = None,
    model: Model = None,
    date_order: DateOrder = None,
) -> None:
    """Print the events in articles, and store nothing."""
    failures: list[Failure] = []
    extractions = EventGraph(model=model).extract(
        paths, workers=worker_count(workers), date_order=date_order, on_failure=failures.append
    )
    for failure in failures:
        tell(failure)
    if form == "turtle":
        sys.stdout.writelines(_turtle(extractions))
    else:
        print_lines(map(_json_line, extractions) if form == "jsonl" else _tables(extractions))
    raise typer.Exit(1 if failures else 0)


def _json_line(extraction: Extraction) -> str:
    line = json.dumps(extraction.to_dict(), ensure_ascii=False)
    return line if line.isascii() else line.translate(_LINE_SEPARATORS)


def _turtle(extractions: Iterable[Extraction]) -> Iterator[str]:
    from eventgraph.formats.turtle import turtle
    from eventgraph.graph.triples import document_triples, entity_triples

    return turtle(triple for each in extractions for triple in document_triples(each) + entity_triples(each))


def _tables(extractions: Iterable[Extraction]) -> Iterator[str]:
    for number, extraction in enumerate(extractions):
        document = extraction.document
        yield "\n" * bool(number) + one_line(" | ".join(filter(None, (document.id, document.iso_date, document.title))))
        yield from table_lines(_COLUMNS, map(_row, extraction.events)) if extraction.events else ["No events."]


def _row(event: Event) -> list[str]:
    days = dict.fromkeys(map(str, (event.time.begin, event.time.end) if event.time else ()))
    arguments = " | ".join(f"{argument.role}: {argument.text}" for argument in event.arguments)
    return [event.type, event.trigger.text, event.status, f"{event.confidence:.2f}", " to ".join(days), arguments]
