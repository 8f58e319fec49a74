"""An rdflib Store over the quads table, inside one transaction."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, cast
from uuid import uuid4

from rdflib import Dataset, Graph, URIRef
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.store import Store
from rdflib.term import Node
from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, exists, func, select, update

from eventgraph.store.backends.base import ROWS_A_FETCH, Backend
from eventgraph.store.encoding import Decoder
from eventgraph.store.predicates import count_quads, has_twin, note_repeats, repeating
from eventgraph.store.tables import graphs, quads, state
from eventgraph.store.terms import ABSENT, Terms, code_of

type Triple = tuple[Node, Node, Node]
type Pattern = tuple[Node | None, Node | None, Node | None]


class SqlStore(Store):
    """A context of None, or a `Dataset`, stands for the union of all graphs."""

    context_aware = graph_aware = True

    def __init__(self, connection: Connection, backend: Backend, memo: dict[Any, Any], stamp: str = "") -> None:
        super().__init__()
        self.connection, self.backend = connection, backend
        self.memo = memo  # plans and counts, which hold until the graph changes
        self.stamp = stamp  # for a reader: differs whenever the graph does
        self.terms = Terms(connection, backend)
        self._prefixes: dict[str, URIRef] = {}

    def dataset(self) -> Dataset:
        return Dataset(self, default_union=True)

    def bind(self, prefix: str, namespace: URIRef, override: bool = True) -> None:
        """Prefixes last as long as the transaction."""
        self._prefixes[prefix] = namespace

    def namespace(self, prefix: str) -> URIRef | None:
        return self._prefixes.get(prefix)

    def prefix(self, namespace: URIRef) -> str | None:
        return next((prefix for prefix, known in self._prefixes.items() if known == namespace), None)

    def namespaces(self) -> Iterator[tuple[str, URIRef]]:
        return iter(self._prefixes.items())

    def triples(self, triple_pattern: Pattern, context: Graph | None = None) -> Iterator[Any]:
        for triple in self._decoded(select(*quads.c["s", "p", "o"]).where(*self._distinct(triple_pattern, context))):
            yield triple, self.contexts(triple)

    def quads(self) -> Iterator[tuple[Node, ...]]:
        """Everything, grouped by graph and then by subject and predicate."""
        return self._decoded(select(quads).order_by(*quads.c["g", "s", "p", "o"]))

    def contexts(self, triple: Any = None) -> Generator[Graph]:
        names = select(quads.c.g).where(*self._matching(triple)).group_by(quads.c.g) if triple else select(graphs.c.id)
        for (name,) in self._decoded(names):
            yield Graph(self, name)  # type: ignore[arg-type]

    def __len__(self, context: Graph | None = None) -> int:
        conditions = self._distinct((None, None, None), context)
        return self.connection.scalar(select(func.count()).select_from(quads).where(*conditions)) or 0

    def add(self, triple: Triple, context: Graph, quoted: bool = False) -> None:
        self.add_triples({context.identifier: [triple]})

    def addN(self, quads: Iterable[tuple[Node, Node, Node, Graph]]) -> None:
        by_graph: dict[Node, list[Triple]] = {}
        for subject, predicate, value, context in quads:
            by_graph.setdefault(context.identifier, []).append((subject, predicate, value))
        self.add_triples(by_graph)

    def add_triples(self, by_graph: Mapping[Node, list[Triple]]) -> None:
        ids, first_new = self.terms.add(dict.fromkeys(chain(by_graph, *chain.from_iterable(by_graph.values()))))
        rows = [(ids[s], ids[p], ids[o], ids[graph]) for graph, triples in by_graph.items() for s, p, o in triples]
        self.backend.insert_new(self.connection, graphs, [(ids[graph], None) for graph in by_graph])
        self.backend.insert_new(self.connection, quads, sorted(rows))
        count_quads(self.connection, self.backend, Counter(row[1] for row in rows))
        # Only a subject that was stored before, or is now in two graphs, can have a triple twice.
        homes = Counter(subject for subject, _ in {(row[0], row[3]) for row in rows})
        note_repeats(self.connection, [each for each, count in homes.items() if each < first_new or count > 1])
        self._restamp()

    def remove(self, triple: Pattern, context: Graph | None = None) -> None:
        matching = self._matching(triple, _graph_name(context))
        self._after_deleting(self.connection.execute(delete(quads).where(*matching).returning(*quads.c)).all())

    def remove_triples(self, graph: Node, triples: Sequence[Triple]) -> None:
        ids = self.terms.find(chain([graph], *triples))
        rows = [tuple(ids.get(term, ABSENT) for term in (*triple, graph)) for triple in triples]
        if rows:
            keyed = delete(quads).where(*(column == bindparam(f"old_{column.name}") for column in quads.c))
            self.connection.execute(
                keyed, [dict(zip(("old_s", "old_p", "old_o", "old_g"), row, strict=True)) for row in rows]
            )
            self._after_deleting(rows)

    def add_graph(self, graph: Graph) -> None:
        if graph.identifier != DATASET_DEFAULT_GRAPH_ID:  # rdflib adds that one even while it reads
            self.add_triples({graph.identifier: []})

    def remove_graph(self, graph: Graph) -> None:
        graph_id = self.terms.id_of(graph.identifier)
        self.connection.execute(delete(graphs).where(graphs.c.id == graph_id))
        self.remove((None, None, None), graph)
        self.terms.drop_unused([graph_id])

    def holds(self, pattern: Pattern) -> bool:
        return bool(self.connection.scalar(select(exists().where(*self._matching(pattern)))))

    def has_graph(self, name: Node) -> bool:
        return bool(self.connection.scalar(select(exists().where(graphs.c.id == self.terms.id_of(name)))))

    def version(self, name: Node) -> str | None:
        """What made this graph, if it is there."""
        version: str | None = self.connection.scalar(select(graphs.c.version).filter_by(id=self.terms.id_of(name)))
        return version

    def set_version(self, name: Node, version: str) -> None:
        self.connection.execute(update(graphs).where(graphs.c.id == self.terms.id_of(name)).values(version=version))

    def versions(self) -> dict[Node, str | None]:
        found = self.connection.execute(select(code_of(graphs.c.id), graphs.c.version).order_by(graphs.c.id))
        decoded = Decoder()
        return {cast(Node, decoded[code]): version for code, version in found}

    def _after_deleting(self, rows: Sequence[Sequence[int]]) -> None:
        count_quads(self.connection, self.backend, {p: -n for p, n in Counter(row[1] for row in rows).items()})
        self.terms.drop_unused(set(chain.from_iterable(rows)))
        self._restamp()

    def _restamp(self) -> None:
        self.connection.execute(update(state).values(stamp=uuid4().hex))
        self.memo.clear()

    def _decoded(self, ids: Select[Any]) -> Iterator[tuple[Node, ...]]:
        """Stream the terms whose ids a statement selects."""
        codes = ids.with_only_columns(*map(code_of, ids.selected_columns), maintain_column_froms=True)
        decode: Any = Decoder().__getitem__
        with self.connection.execute(codes, execution_options={"yield_per": ROWS_A_FETCH}) as rows:
            yield from (tuple(map(decode, row)) for row in rows)

    def _distinct(self, pattern: Pattern, context: Graph | None) -> list[ColumnElement[bool]]:
        """The conditions for each matching triple once, though several graphs hold it."""
        graph = _graph_name(context)
        repeated = [] if graph else repeating(self.connection)
        is_first = [quads.c.p.not_in(repeated) | ~has_twin(is_earlier=True)] if repeated else []
        return self._matching(pattern, graph) + is_first

    def _matching(self, pattern: Pattern, graph: Node | None = None) -> list[ColumnElement[bool]]:
        given = zip(quads.c, (*pattern, graph), strict=True)
        return [column == self.terms.id_of(term) for column, term in given if term is not None]


def _graph_name(context: Graph | None) -> Node | None:
    """The one graph that a context stands for, or None for the union."""
    return None if context is None or context.default_union else context.identifier
