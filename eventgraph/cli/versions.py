"""`eventgraph versions`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from eventgraph.cli.shared import Db, print_lines
from eventgraph.event_graph import EventGraph
from eventgraph.formats.cells import json_line, one_line

if TYPE_CHECKING:
    from eventgraph.analysis.lookups import Version


def versions(
    document: Annotated[str, typer.Argument(metavar="DOCUMENT", help="The IRI, id or URL of any version.")],
    form: Annotated[Literal["text", "jsonl"], typer.Option("--format")] = "text",
    db: Db = None,
) -> None:
    """Print a document's text and its earlier versions, each with the files and outlets that had it."""
    for version in EventGraph(db).versions(document):
        print_lines([json_line(asdict(version))] if form == "jsonl" else map(one_line, _lines(version)))


def _lines(version: Version) -> Iterator[str]:
    state = f"replaced by {version.replaced_by}" if version.replaced_by else "current"
    yield f"== {version.iri} | {version.date or 'undated'} | {state}"
    for copy in version.copies:
        yield "found: " + " | ".join(filter(None, (copy.id, copy.title, copy.url, copy.path)))
    yield from ("", *version.text.splitlines(), "")
