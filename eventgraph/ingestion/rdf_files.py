"""An RDF file's statements, handed on as rdflib parses them. Nothing but the file is read."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import file_digest
from pathlib import Path
from typing import Any
from xml.parsers import expat

import rdflib
from rdflib import BNode, Dataset, Graph, Literal, URIRef
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.plugins.stores.memory import SimpleMemory
from rdflib.term import Node

from eventgraph.documents.text import read_text
from eventgraph.errors import EventGraphError, InputError
from eventgraph.store.quads import Triple

FORMATS = {".ttl": "turtle", ".nt": "nt", ".trig": "trig", ".nq": "nquads", ".jsonld": "json-ld", ".json": "json-ld"}
FORMATS |= dict.fromkeys((".rdf", ".owl", ".xml"), "xml")
IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')
_TEXT_FROM_ENTITIES = 100_000  # ontologies use entities for namespaces, which lie in attributes

type Receiver = Callable[[Triple, Node | None], None]  # None for a triple that is in no named graph


def read_rdf(path: Path, base: str, receive: Receiver) -> None:
    form = FORMATS.get(path.suffix.lower())
    if form is None:
        raise InputError(f"its name must end in {', '.join(FORMATS)}")
    text = read_text(path)
    with path.open("rb") as file:
        sink = _Sink(receive, file_digest(file, "sha256").hexdigest()[:16])
    if path.suffix.lower() == ".owl" and re.match(r"\s*(@|#|prefix\s)", text, re.IGNORECASE):
        form = "turtle"  # Protégé saves that as .owl too
    try:
        with as_written():
            data: Any = _xml(path) if form == "xml" else _json(text) if form == "json-ld" else text
            Dataset(sink).parse(data=data, format=form, publicID=base)
    except EventGraphError:
        raise
    except Exception as error:  # each of rdflib's parsers has its own
        raise InputError(f"it is not valid {form}: {' '.join(str(error).split())[:300]}") from error


def _xml(path: Path) -> bytes:
    """The file's bytes, unless its entities unpack to far more text than it holds, which rdflib would take hours on."""
    content = path.read_bytes()
    allowed = len(content) + _TEXT_FROM_ENTITIES

    def count(text: str) -> None:
        nonlocal allowed
        if (allowed := allowed - len(text)) < 0:
            raise InputError(f"its XML entities unpack to more than the limit of {_TEXT_FROM_ENTITIES:,} characters")

    parser = expat.ParserCreate()
    parser.CharacterDataHandler = count
    parser.Parse(content, True)
    return content


def _json(text: str) -> str:
    def refuse_addresses(node: dict[str, Any]) -> dict[str, Any]:
        pending = [node.get("@context"), node.get("@import")]
        while pending:
            context = pending.pop()
            pending += context if isinstance(context, list) else []
            if isinstance(context, str):
                raise InputError(f"its @context is the address {context!r}, and nothing is fetched: put it in the file")
        return node

    json.loads(text, object_hook=refuse_addresses)
    return text


@contextmanager
def as_written() -> Iterator[None]:
    """Left to itself, rdflib respells literals, and drops a date's zone as it does."""
    before, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
    try:
        yield
    finally:
        rdflib.NORMALIZE_LITERALS = before


class _Sink(SimpleMemory):
    """Stores nothing. Blank nodes are named after the file's content, so importing it twice adds nothing."""

    context_aware = graph_aware = True

    def __init__(self, receive: Receiver, mark: str) -> None:
        super().__init__()
        self._receive, self._mark = receive, mark
        self._blanks: dict[Node, Node] = {}

    def add(self, triple: Triple, context: Graph, quoted: bool = False) -> None:
        subject, predicate, value = map(self._checked, triple)
        if isinstance(subject, Literal) or not isinstance(predicate, URIRef):
            raise InputError(f"RDF allows no triple that starts {str(subject)[:60]!r} {str(predicate)[:60]!r}")
        name = context.identifier
        self._receive((subject, predicate, value), None if name == DATASET_DEFAULT_GRAPH_ID else self._checked(name))

    def add_graph(self, graph: Graph) -> None:
        """A graph is there once it has a triple."""

    def remove_graph(self, graph: Graph) -> None:
        """The N-Quads parser removes the default graph, which is still empty."""

    def _checked(self, term: Node) -> Node:
        if isinstance(term, BNode):
            return self._blanks.setdefault(term, BNode(f"b{self._mark}n{len(self._blanks)}"))
        iri = term.datatype if isinstance(term, Literal) else term
        if iri is not None and not IRI.fullmatch(str(iri)):
            raise InputError(f"{str(iri)[:200]!r} is not a valid IRI; a space, for one, is written %20")
        return term
