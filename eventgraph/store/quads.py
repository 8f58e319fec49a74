"""An rdflib Store over the quads table, inside one transaction."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from rdflib import Dataset, Graph, URIRef
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.query import Result
from rdflib.store import Store
from rdflib.term import Identifier, Node
from sqlalchemy import ColumnElement, Connection, FromClause, Select, delete, exists, func, select, update

from eventgraph.store.tables import graphs, quads
from eventgraph.store.terms import Terms, chunks, insert_rows

if TYPE_CHECKING:
    from rdflib.plugins.sparql.sparql import Query

Triple = tuple[Node, Node, Node]
Pattern = tuple[Node | None, Node | None, Node | None]

_ROWS_A_FETCH = 1000
_UNION = "__UNION__"  # how rdflib names the union of all graphs to a store


class SqlStore(Store):
    """A context of None, or a `Dataset`, stands for the union of all graphs."""

    context_aware = graph_aware = True

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self.connection = connection
        self.terms = Terms(connection)
        self._prefixes: dict[str, URIRef] = {}
        self.prepared: dict[Any, Any] = {}  # joins, which a query may run once for each row above them

    def dataset(self) -> Dataset:
        return Dataset(self, default_union=True)

    def query(
        self,
        query: Query | str,
        initNs: Mapping[str, Any],
        initBindings: Mapping[str, Identifier],
        queryGraph: str,
        **_: Any,
    ) -> Result:
        """rdflib hands over every query on a graph of this store, so that none gets past our checks."""
        from eventgraph.store.sparql.queries import parse_query, run_query  # rdflib's parser is slow to import

        parsed = parse_query(query, initNs) if isinstance(query, str) else query
        return run_query(self, parsed, initBindings, None if queryGraph == _UNION else URIRef(queryGraph))

    def bind(self, prefix: str, namespace: URIRef, override: bool = True) -> None:
        """Prefixes last as long as the transaction."""
        self._prefixes[prefix] = namespace

    def namespace(self, prefix: str) -> URIRef | None:
        return self._prefixes.get(prefix)

    def prefix(self, namespace: URIRef) -> str | None:
        return next((prefix for prefix, known in self._prefixes.items() if known == namespace), None)

    def namespaces(self) -> Iterator[tuple[str, URIRef]]:
        return iter(self._prefixes.items())

    def rows(self, statement: Select[Any], parameters: Mapping[str, int] | None = None) -> Iterator[tuple[Node, ...]]:
        """Stream the result of a statement whose columns are all ids of terms."""
        with self.connection.execute(statement, parameters) as result:
            while fetched := result.fetchmany(_ROWS_A_FETCH):
                yield from self.terms.decode(fetched)

    def is_first_copy(self, quad: FromClause) -> list[ColumnElement[bool]]:
        """The conditions that make the union of all graphs a set."""
        if not self._repeats_triples:
            return []
        other = quads.alias()
        return [~exists().where(*(other.c[part] == quad.c[part] for part in "spo"), other.c.g < quad.c.g)]

    def triples(self, triple_pattern: Pattern, context: Graph | None = None) -> Iterator[Any]:
        graph = graph_name(context)
        statement = select(*quads.c["s", "p", "o"]).where(*self._matching(triple_pattern, graph))
        for triple in self.rows(statement if graph else statement.where(*self.is_first_copy(quads))):
            yield triple, self.contexts(triple)

    def quads(self) -> Iterator[tuple[Node, ...]]:
        """Everything, grouped by graph and then by subject and predicate."""
        return self.rows(select(quads).order_by(*quads.c["g", "s", "p", "o"]))

    def contexts(self, triple: Any = None) -> Generator[Graph, None, None]:
        names = select(quads.c.g).where(*self._matching(triple)).distinct() if triple else select(graphs.c.id)
        for (name,) in self.rows(names):
            yield Graph(self, name)  # type: ignore[arg-type]

    def __len__(self, context: Graph | None = None) -> int:
        graph = graph_name(context)
        conditions = self._matching((None, None, None), graph) if graph else self.is_first_copy(quads)
        return self.connection.scalar(select(func.count()).select_from(quads).where(*conditions)) or 0

    def add(self, triple: Triple, context: Graph, quoted: bool = False) -> None:
        self.add_triples({context.identifier: [triple]})

    def addN(self, quads: Iterable[tuple[Node, Node, Node, Graph]]) -> None:
        by_graph: dict[Node, list[Triple]] = {}
        for subject, predicate, value, context in quads:
            by_graph.setdefault(context.identifier, []).append((subject, predicate, value))
        self.add_triples(by_graph)

    def add_triples(self, by_graph: Mapping[Node, list[Triple]]) -> None:
        ids = self.terms.add(dict.fromkeys(chain(by_graph, *chain.from_iterable(by_graph.values()))))
        rows = [(ids[s], ids[p], ids[o], ids[graph]) for graph, triples in by_graph.items() for s, p, o in triples]
        insert_rows(self.connection, graphs, [(ids[graph], None, False) for graph in by_graph])
        insert_rows(self.connection, quads, sorted(rows))
        other = quads.alias()
        twin = exists().where(*(other.c[part] == quads.c[part] for part in "spo"), other.c.g != quads.c.g)
        for subjects in chunks(list({row[0] for row in rows})):
            repeating = select(quads.c.g).where(quads.c.s.in_(subjects), twin)
            self.connection.execute(update(graphs).where(graphs.c.id.in_(repeating)).values(repeats_triples=True))
        self._forget()

    def remove(self, triple: Pattern, context: Graph | None = None) -> None:
        matching = self._matching(triple, graph_name(context))
        removed = self.connection.execute(delete(quads).where(*matching).returning(*quads.c["s", "p", "o"]))
        self.terms.drop_unused(set(chain.from_iterable(removed)))
        self._forget()

    def add_graph(self, graph: Graph) -> None:
        if graph.identifier != DATASET_DEFAULT_GRAPH_ID:  # rdflib adds that one even while it reads
            self.add_triples({graph.identifier: []})

    def remove_graph(self, graph: Graph) -> None:
        graph_id = self.terms.id_of(graph.identifier)
        self.connection.execute(delete(graphs).where(graphs.c.id == graph_id))
        self.remove((None, None, None), graph)
        self.terms.drop_unused([graph_id])

    def has_graph(self, name: Node) -> bool:
        return bool(self.connection.scalar(select(exists().where(graphs.c.id == self.terms.id_of(name)))))

    def version(self, name: Node) -> str | None:
        """What made this graph, if it is there."""
        version: str | None = self.connection.scalar(select(graphs.c.version).filter_by(id=self.terms.id_of(name)))
        return version

    def set_version(self, name: Node, version: str) -> None:
        self.connection.execute(update(graphs).where(graphs.c.id == self.terms.id_of(name)).values(version=version))

    @cached_property
    def _repeats_triples(self) -> bool:
        return bool(self.connection.scalar(select(exists().where(graphs.c.repeats_triples))))

    def _forget(self) -> None:
        self.prepared.clear()
        vars(self).pop("_repeats_triples", None)

    def _matching(self, pattern: Pattern, graph: Node | None = None) -> list[ColumnElement[bool]]:
        given = zip(quads.c, (*pattern, graph), strict=True)
        return [column == self.terms.id_of(term) for column, term in given if term is not None]


def graph_name(context: Graph | None) -> Node | None:
    """The one graph that a context stands for, or None for the union."""
    return None if context is None or context.default_union else context.identifier
