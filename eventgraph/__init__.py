"""Event extraction from English news into an RDF graph."""

from eventgraph.documents.document import Document, Failure
from eventgraph.errors import EventGraphError
from eventgraph.event_graph import EventGraph, IngestReport
from eventgraph.events import Argument, Event, Extraction, Status
from eventgraph.version import VERSION as __version__  # noqa: N811

__all__ = [
    "Argument",
    "Document",
    "Event",
    "EventGraph",
    "EventGraphError",
    "Extraction",
    "Failure",
    "IngestReport",
    "Status",
    "__version__",
]
