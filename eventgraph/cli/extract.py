"""`eventgraph extract`."""

import sys
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

from eventgraph.cli.option_groups import with_columns
from eventgraph.cli.shared import (
    Analyser,
    DateOrder,
    Model,
    Paths,
    StanzaDir,
    Workers,
    print_lines,
    tell,
    tell_of_notes,
    tell_of_timeouts,
    worker_count,
)
from eventgraph.documents.document import Failure, Note
from eventgraph.errors import InputError
from eventgraph.event_graph import EventGraph
from eventgraph.events import Event, Explanation, Extraction
from eventgraph.formats.cells import json_line, one_line, table_lines

_COLUMNS = ("type", "trigger", "status", "confidence", "time", "reported by", "arguments")


@with_columns
def extract(
    columns: dict[str, str],
    paths: Paths,
    form: Annotated[Literal["table", "jsonl", "turtle"], typer.Option("--format")] = "table",
    explain: Annotated[bool, typer.Option("--explain", help="Show each event's local scores and formulas.")] = False,
    workers: Workers = None,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
    date_order: DateOrder = None,
) -> None:
    """Print the events in articles, and store nothing."""
    if explain and form == "turtle":
        raise InputError("--explain works with --format table or jsonl.")
    failures: list[Failure] = []
    notes: list[Note] = []

    def fail(failure: Failure) -> None:
        failures.append(failure)
        tell(failure)

    extractions = _counting_timeouts(
        EventGraph(None, model, analyser, stanza_dir).extract(
            paths,
            workers=worker_count(workers),
            date_order=date_order,
            columns=columns,
            explain=explain,
            on_failure=fail,
            on_note=notes.append,
        )
    )
    if form == "turtle":
        sys.stdout.writelines(_turtle(extractions))
    else:
        print_lines((json_line(each.to_dict()) for each in extractions) if form == "jsonl" else _tables(extractions))
    tell_of_notes(notes)
    raise typer.Exit(1 if failures else 0)


def _counting_timeouts(extractions: Iterable[Extraction]) -> Iterator[Extraction]:
    timeouts = 0
    for extraction in extractions:
        timeouts += extraction.solver_timeouts
        yield extraction
    tell_of_timeouts(timeouts)


def _turtle(extractions: Iterable[Extraction]) -> Iterator[str]:
    from eventgraph.formats.turtle import turtle
    from eventgraph.graph.triples import document_triples, entity_triples

    return turtle(triple for each in extractions for triple in document_triples(each) + entity_triples(each))


def _tables(extractions: Iterable[Extraction]) -> Iterator[str]:
    for number, extraction in enumerate(extractions):
        document = extraction.document
        yield "\n" * bool(number) + one_line(" | ".join(filter(None, (document.id, document.iso_date, document.title))))
        lines = table_lines(_COLUMNS, map(_row, extraction.events))
        yield from (next(lines), next(lines)) if extraction.events else ["No events."]
        for event in extraction.events:
            yield next(lines)
            yield from _explanation_lines(event.explanation) if event.explanation else ()


def _explanation_lines(explanation: Explanation) -> Iterator[str]:
    parts = {
        "local types": [f"{name} {value:.2f}" for name, value in explanation.types.items()],
        "features": [f"{name} {value:+.2f}" for name, value in explanation.features.items()],
        "local roles": [f"{name} {value:.2f}" for name, value in explanation.roles.items()],
        "formulas": [f"{name} {value:+.3f}" for name, value in explanation.formulas.items()],
        "excluded": [f"{name} by {rules}" for name, rules in explanation.excluded.items()],
    }
    return (f"    {heading:12} {one_line(' | '.join(entries))}" for heading, entries in parts.items() if entries)


def _row(event: Event) -> list[str]:
    days = dict.fromkeys(map(str, (event.time.begin, event.time.end) if event.time else ()))
    arguments = " | ".join(f"{argument.role}: {argument.text}" for argument in event.arguments)
    details = event.status, f"{event.confidence:.2f}", " to ".join(days), str(event.reported_by or "")
    return [event.type, event.trigger.text, *details, arguments]
