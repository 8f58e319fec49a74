import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from eventgraph import Document, Failure, Note
from eventgraph.documents.files import read_documents
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "corpus"


def run(*arguments, **options):
    """The command, as a user runs it."""
    command = [sys.executable, "-m", "eventgraph", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


@contextmanager
def started(*arguments):
    """Python as a process that Ctrl-C reaches, even from tests run in the background. It ends with the block."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    restore = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([sys.executable, *map(str, arguments)], preexec_fn=restore, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_sources(*arguments, **options):
    """The documents, and the failures."""
    items = list(read_documents(*arguments, **options))
    return [[item for item in items if isinstance(item, kind)] for kind in (Document, Failure)]


def read_notes(*arguments, **options):
    """The notes, as they are printed."""
    return [str(item) for item in read_documents(*arguments, **options) if isinstance(item, Note)]


def blocks(page, language):
    """The page's examples in that language."""
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def write_jsonl(path, *records):
    Path(path).write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def all_quads(graph):
    """The ontology's, which are many and always the same, are only counted."""
    size = "SELECT (COUNT(*) AS ?n) ?g { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g"
    rest = "SELECT ?s ?p ?o ?g { GRAPH ?g {} FILTER (?g != ?skipped) GRAPH ?g { ?s ?p ?o } }"
    counted = {(name, name, count, name) for count, name in graph.query(size, {"g": ONTOLOGY_GRAPH})}
    return counted | set(map(tuple, graph.query(rest, {"skipped": ONTOLOGY_GRAPH})))


def rows(graph, query, **params):
    return [tuple(None if term is None else str(term) for term in row) for row in graph.query(query, params)]


def event_at(events, trigger):
    (event,) = (event for event in events if event.trigger.text == trigger)
    return event


def fillers(event):
    return {argument.role: argument.text for argument in event.arguments}
