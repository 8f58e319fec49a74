"""A user's query: where its text comes from, its parameters, and names in it that the schema lacks."""

import os
import re
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import date, datetime, time
from functools import cache
from pathlib import Path
from typing import Any

from rdflib import RDFS, Graph, Literal, URIRef
from rdflib.term import Identifier

from eventgraph.analysis.library import named_queries, query_text
from eventgraph.analysis.meanings import with_meanings
from eventgraph.analysis.schemas import own_schemas, prefixes_in
from eventgraph.analysis.selection import Sparql
from eventgraph.documents.document import StrPath
from eventgraph.errors import InputError, QueryError, SchemaError, did_you_mean
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH, PREFIXES, schema_graph, short_name, unchecked_iri
from eventgraph.resources import QUERIES
from eventgraph.store.clock import NO_LIMIT, Clock
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.answers import Answer
from eventgraph.store.sparql.parsing import Request
from eventgraph.store.sparql.queries import Plan, explain, plan_query, run_plan, run_query

_SCHEMA_PREFIXES = {"frame": "event type", "role": "role", "fe": "role", "ace": "ACE type or role"}
_LOOKS_LIKE_SPARQL = re.compile(r"[{<]|^\s*(select|ask|construct|describe|prefix)\s", re.IGNORECASE)


def answer(database: Database, source: StrPath | Sparql, params: Mapping[str, object], timeout: float | None) -> Answer:
    """It holds a transaction until it has been read, or is dropped."""
    request, clock = _request(source, params), Clock(timeout)

    def within_a_transaction() -> Generator[Any]:
        with database.reading() as store:
            inner = run_plan(store, _checked_plan(store, request, clock), clock)
            with closing(inner.batches):
                first = next(inner.batches, [])  # so that most faults are raised before anything is written
                yield inner
                yield first
                yield from inner.batches

    batches = within_a_transaction()
    inner: Answer = next(batches)
    return Answer(inner.type, inner.vars, batches)


class Session:
    """Several queries on one state of the store, and within one time limit."""

    def __init__(self, store: SqlStore, timeout: float | None = None) -> None:
        self.store = store
        self._answers, self._clock = ExitStack(), Clock(timeout)

    def answer(self, source: StrPath | Sparql, params: Mapping[str, object] | None = None) -> Answer:
        plan = _checked_plan(self.store, _request(source, params or {}), self._clock)
        answer = run_plan(self.store, plan, self._clock)
        self._answers.callback(answer.batches.close)
        return answer

    def internal(self, name: str, filters: str, params: Mapping[str, object]) -> Answer:
        return self.answer(Sparql(_internal_text(name).replace("# FILTERS", filters)), params)

    def close(self) -> None:
        self._answers.close()


@contextmanager
def session_on(database: Database, timeout: float | None = None) -> Iterator[Session]:
    with database.reading() as store, closing(Session(store, timeout)) as session:
        yield session


def run_fixed_query(store: SqlStore, query: str) -> Answer:
    """Run one of our own queries that has no parameters, with no check of its names and no time limit."""
    return run_query(store, Request(query, PREFIXES))


@cache
def _internal_text(name: str) -> str:
    return (QUERIES / "internal" / f"{name}.rq").read_text(encoding="utf-8")


def explanation(database: Database, source: StrPath | Sparql, params: Mapping[str, object]) -> str:
    with database.reading() as store:
        return "\n".join(explain(store, _checked_plan(store, _request(source, params), NO_LIMIT)))


def typed_value(text: str, prefixes: Mapping[str, str] = PREFIXES) -> Identifier:
    """What a value typed on the command line stands for. Quotes make anything a string."""
    prefix, _, local = text.partition(":")
    if prefix in prefixes and re.fullmatch(r"[\w.-]+", local):
        return URIRef(prefixes[prefix] + local)
    if iri := re.fullmatch(r'<([^\s<>"{}|^`\\]+)>|(urn:[^\s<>"{}|^`\\]+)', text):
        return URIRef(iri[1] or iri[2])
    for pattern, datatype in (
        (r"-?[0-9]+", "integer"),
        (r"-?[0-9]*\.[0-9]+", "decimal"),
        (r"true|false", "boolean"),
        (r"[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9:]{8})?", "dateTime"),
    ):
        if re.fullmatch(pattern, text):
            whole = f"{text}T00:00:00" if datatype == "dateTime" and "T" not in text else text
            literal = Literal(whole, datatype=PREFIXES["xsd"] + datatype)
            if literal.ill_typed:
                raise QueryError(f"{text!r} is not a valid {datatype}.")
            return literal
    return Literal(text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text)


def _query_text(source: StrPath) -> str:
    text, named = os.fspath(source), named_queries()
    if isinstance(source, str) and text in named:
        return query_text(text)
    if os.path.exists(text):
        from eventgraph.documents.text import read_text  # slow to import, and most queries are not files

        try:
            return read_text(Path(text))
        except InputError as error:
            raise QueryError(f"Cannot read the query in {text!r}: {error}.") from error
    if _LOOKS_LIKE_SPARQL.search(text):
        return text
    hint = did_you_mean(text, named) or f"The named queries are {', '.join(named)}."
    raise QueryError(f"{text[:100]!r} is not a named query, a file or SPARQL. {hint}")


def _request(source: StrPath | Sparql, params: Mapping[str, object]) -> Request:
    terms = {
        name.lstrip("?$"): tuple(map(_term, value)) if isinstance(value, list | tuple) else _term(value)
        for name, value in params.items()
        if value is not None
    }
    if not isinstance(source, Sparql):
        return Request(_query_text(source), PREFIXES, terms)
    default, named = (tuple(map(unchecked_iri, names)) for names in (source.default_graphs, source.named_graphs))
    return Request(source.text, PREFIXES, terms, None, *((default, named) if default or named else (None, None)))


def _checked_plan(store: SqlStore, request: Request, clock: Clock) -> Plan:
    if own_schemas(store):
        request = replace(request, prefixes=prefixes_in(store))
    plan = plan_query(store, replace(request, text=with_meanings(request.text, store)), clock)
    for iri in plan.absent:
        _check_in_schema(iri, store)
    return plan


def _term(value: object) -> Identifier:
    if type(value) is date:  # every time in the graph is a dateTime, which a date does not compare with
        return Literal(datetime.combine(value, time()))
    return value if isinstance(value, Identifier) else Literal(value)


def _check_in_schema(iri: URIRef, store: SqlStore) -> None:
    """A mistyped type would match nothing, which reads as "it never happened"."""
    prefix, name = short_name(iri) or ("", "")
    if name and (prefix in _SCHEMA_PREFIXES or prefix not in PREFIXES):
        schema, _, kind = prefix.partition("_")
        ontology = ONTOLOGY_GRAPH if prefix in PREFIXES else schema_graph(schema)
        declared = (short_name(str(subject)) for subject in Graph(store, ontology).subjects(RDFS.label))
        hint = did_you_mean(name, (parts[1] for parts in declared if parts and parts[0] == prefix), f"{prefix}:")
        hint = hint or "`eventgraph schema --search WORD` finds types by word."
        raise SchemaError(f"There is no {_SCHEMA_PREFIXES.get(kind or prefix, 'event type')} {prefix}:{name}. {hint}")
