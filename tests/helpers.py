import io
import json
import logging
import re
import signal
import subprocess
import sys
import warnings
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from eventgraph import Document, Failure, Note
from eventgraph.cli import app
from eventgraph.documents.files import read_documents
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "corpus"


def run(*arguments, input=""):
    """Run the command in this process, where the libraries and the model are loaded already."""
    command = ["eventgraph", *map(str, arguments)]
    stdin = io.TextIOWrapper(io.BytesIO(input.encode()), encoding="utf-8")
    stdout = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    stderr = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", errors="backslashreplace")
    status = 0
    with patch.multiple(sys, argv=command, stdin=stdin, stdout=stdout, stderr=stderr), _logs_and_warnings_on_stderr():
        try:
            app.run()
        except SystemExit as stop:
            status = stop.code or 0
    return subprocess.CompletedProcess(command, status, _written_to(stdout), _written_to(stderr))


@contextmanager
def _logs_and_warnings_on_stderr():
    """pytest would keep both to itself, and a test of stderr would miss what a user sees."""

    def show(message, category, filename, lineno, *_):
        sys.stderr.write(warnings.formatwarning(message, category, filename, lineno))

    with patch.object(logging.root, "handlers", []), warnings.catch_warnings():
        for hidden_by_default in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden_by_default)
        warnings.showwarning = show
        yield


def _written_to(stream):
    stream.flush()
    return stream.buffer.getvalue().decode().replace("\r\n", "\n")


def run_process(*arguments, **options):
    """Run the command in a process of its own, for tests of its environment, its limits or its start."""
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
