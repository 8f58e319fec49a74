"""N-Quads, Turtle and TriG. rdflib's own writers hold the whole graph in memory."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rdflib import RDF, BNode, Literal
from rdflib.term import Node

from eventgraph.graph.vocabulary import PREFIXES, split_iri

# Triples or quads, grouped by graph and then by subject.
type Statements = Iterable[Sequence[Node]]

_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029)}
_ESCAPES |= str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_LOCAL_NAME = re.compile(r"[A-Za-z]([\w.-]*\w)?", re.ASCII)
_BARE_LITERALS = {
    f"{PREFIXES['xsd']}{name}": re.compile(pattern)
    for name, pattern in (("integer", "-?[0-9]+"), ("decimal", r"-?[0-9]+\.[0-9]+"), ("boolean", "true|false"))
}
PREFIX_LINES = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())


def nquads(quads: Statements) -> Iterator[str]:
    return (" ".join(map(full_term, quad)) + " .\n" for quad in quads)


def turtle(triples: Statements) -> Iterator[str]:
    yield PREFIX_LINES
    yield from turtle_blocks(triples)


def trig(quads: Statements) -> Iterator[str]:
    yield PREFIX_LINES
    for graph, triples in groupby(quads, itemgetter(3)):
        yield f"\n{full_term(graph)} {{"
        yield from turtle_blocks(triples)
        yield "}\n"


def turtle_blocks(triples: Statements) -> Iterator[str]:
    """A paragraph for each subject, to follow `PREFIX_LINES`."""
    for subject, about in groupby(triples, itemgetter(0)):
        pairs = (f"{_verb(triple[1])} {short_term(triple[2])}" for triple in about)
        yield f"\n{short_term(subject)} " + " ;\n    ".join(pairs) + " .\n"


def full_term(term: Node) -> str:
    """The term as N-Triples writes it."""
    if not isinstance(term, Literal):
        return f"_:{term}" if isinstance(term, BNode) else f"<{term}>"
    suffix = f"@{term.language}" if term.language else f"^^<{term.datatype}>" if term.datatype else ""
    return f'"{term.translate(_ESCAPES)}"{suffix}'


def short_term(term: Node) -> str:
    """The term as Turtle writes it, given `PREFIX_LINES`."""
    if not isinstance(term, Literal):
        return prefixed_name(str(term)) or full_term(term)
    if not term.datatype:
        return full_term(term)
    if is_bare(term):
        return str(term)
    return f'"{term.translate(_ESCAPES)}"^^{short_term(term.datatype)}'


def is_bare(literal: Literal) -> bool:
    """Whether Turtle can write it without quotes."""
    pattern = _BARE_LITERALS.get(str(literal.datatype))
    return bool(pattern and pattern.fullmatch(literal))


@lru_cache(maxsize=20_000)
def prefixed_name(iri: str) -> str | None:
    parts = split_iri(iri)
    return ":".join(parts) if parts and _LOCAL_NAME.fullmatch(parts[1]) else None


def _verb(predicate: Node) -> str:
    return "a" if predicate == _TYPE else short_term(predicate)


_TYPE = RDF.type
