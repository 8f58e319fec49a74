"""The terms and variables of one query."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from pyparsing import ParseResults
from rdflib import XSD, BNode, Literal, URIRef, Variable
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.term import Node

from eventgraph.errors import QueryError, did_you_mean
from eventgraph.store.sparql.algebra import Place, Var

_XSD_STRING = XSD.string


class Names:
    def __init__(self, prologue: Iterable[CompValue], prefixes: Mapping[str, object], base: str | None) -> None:
        self.base = base
        self.iris: dict[URIRef, None] = {}  # those that the query mentions
        self.parameters: dict[Var, Node] = {}
        self.lists: dict[Var, tuple[Node, ...]] = {}  # for each `VALUES ?x {}`
        self._prefixes = {prefix: str(namespace) for prefix, namespace in prefixes.items()}
        self._numbers = count()
        for declaration in prologue:
            if declaration.name == "Base":
                self.base = str(self.absolute(declaration.iri))
            else:
                self._prefixes[declaration.prefix or ""] = str(self.absolute(declaration.iri))

    def fresh(self) -> Var:
        return Var(f".{next(self._numbers)}")

    def place(self, parsed: Any) -> Place:
        """A term, or a variable that is no parameter."""
        if isinstance(parsed, Variable):
            return self.parameters.get(Var(parsed), Var(parsed))
        return Var(f".{parsed}_") if isinstance(parsed, BNode) else self.term(parsed)

    def term(self, parsed: Any) -> Node:
        if isinstance(parsed, CompValue) and parsed.name == "literal":
            datatype = None if parsed.datatype is None else self.iri(parsed.datatype)
            return canonical(Literal(str(parsed.string), parsed.lang, datatype, normalize=False))
        return parsed if isinstance(parsed, Literal) else self.iri(parsed)

    def iri(self, parsed: Any) -> URIRef:
        if isinstance(parsed, URIRef):
            iri = self.absolute(parsed)
        elif (prefix := parsed.prefix or "") in self._prefixes:
            iri = URIRef(self._prefixes[prefix] + re.sub(r"\\(.)", r"\1", parsed.localname or ""))
        else:
            hint = did_you_mean(prefix, self._prefixes) or "Declare it with PREFIX."
            raise QueryError(f"The query uses the prefix {prefix}:, which is not known. {hint}")
        self.iris[iri] = None
        return iri

    def absolute(self, iri: str) -> URIRef:
        return URIRef(iri) if re.match(r"[A-Za-z][\w+.-]*:", iri) else URIRef(str(iri), base=self.base)


def canonical(term: Node) -> Node:
    """The one spelling, among those that RDF takes for the same term, that the store gives back."""
    if isinstance(term, Literal) and (term.language or term.datatype == _XSD_STRING):
        return Literal(str(term), term.language and term.language.lower())
    return term


def descendants(parsed: Any) -> Iterator[Any]:
    yield parsed
    if isinstance(parsed, CompValue | list | ParseResults):
        for child in dict.values(parsed) if isinstance(parsed, CompValue) else parsed:
            yield from descendants(child)


def mentioned(parsed: Any) -> set[Var]:
    return {Var(each) for each in descendants(parsed) if isinstance(each, Variable)}
