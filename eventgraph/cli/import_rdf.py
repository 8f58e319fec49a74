"""`eventgraph import`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Db, print_lines, tell
from eventgraph.errors import InputError
from eventgraph.event_graph import EventGraph
from eventgraph.formats.cells import one_line


def import_rdf(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Ends in .ttl, .nt, .trig, .nq, .jsonld or .owl.")],
    graph: Annotated[
        str | None, typer.Option(metavar="IRI", help="The graph to add to.  [default: one named after the file]")
    ] = None,
    db: Db = None,
) -> None:
    """Load RDF of your own, or an export, into named graphs."""
    store, has_failed = EventGraph(db), False
    for file in files:
        try:
            report = store.import_rdf(file, graph)
        except InputError as error:
            tell(f"Error: {error}")
            has_failed = True
            continue
        print_lines([one_line(f"{file}: {report}")])
        for rule in report.refused:
            tell(f"Left out, as a correction of the store's changes the same name: {rule}")
        for schema in report.waiting:
            tell(f"The events of the schema {schema} are not corrected yet. Run `reextract` with its --model.")
    raise typer.Exit(int(has_failed))
