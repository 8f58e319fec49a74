"""Event extraction from English news into an RDF graph."""

import os
from typing import TYPE_CHECKING

from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.selection import Selection, Sparql
from eventgraph.documents.document import Document, Failure, Note
from eventgraph.errors import EventGraphError
from eventgraph.event_graph import EventGraph
from eventgraph.events import Event, Extraction, Filler, Status
from eventgraph.ingestion.reports import IngestReport
from eventgraph.version import VERSION as __version__  # noqa: N811

if TYPE_CHECKING:
    from eventgraph.training.own.recipe import train

__all__ = [
    "Document",
    "Event",
    "EventGraph",
    "EventGraphError",
    "Extraction",
    "Failure",
    "Filler",
    "IngestReport",
    "Note",
    "Selection",
    "Settings",
    "Sparql",
    "Status",
    "__version__",
    "train",
]

# Unless told so before it loads, ONNX Runtime makes a device id and reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    if name != "train":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from eventgraph.training.own.recipe import train  # slow to import, and most programs never train

    return train
