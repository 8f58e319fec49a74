"""Event extraction from English news into an RDF graph."""

import os
from importlib import import_module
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
    from eventgraph.training.trigger_words import add_triggers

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
    "add_triggers",
    "train",
]

# Unless told so before it loads, ONNX Runtime makes a device id and reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


# Slow to import, and most programs never need them.
_IMPORTED_ON_USE = {"add_triggers": "eventgraph.training.trigger_words", "train": "eventgraph.training.own.recipe"}


def __getattr__(name: str) -> object:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_IMPORTED_ON_USE[name]), name)
