"""Counts that the order of a join is chosen by. Each is taken once for a state of the store."""

from collections.abc import Callable

from sqlalchemy import func, select

from eventgraph.store.quads import SqlStore
from eventgraph.store.tables import graphs, predicates, quads

MAX_COUNTED = 10_000
_SAMPLED = 2000


class Statistics:
    def __init__(self, store: SqlStore) -> None:
        self._store = store
        self.sizes, self.repeating = self._remembered("predicates", self._predicates)
        self.total = max(sum(self.sizes.values()), 1)

    def graph_count(self) -> int:
        return self._remembered("graphs", lambda: self._store.connection.scalar(select(func.count(graphs.c.id))) or 0)

    def count(self, **ids: int) -> int:
        """How many quads have these ids at these of s, p, o and g, as far as MAX_COUNTED."""

        def counted() -> int:
            matches = select(quads.c.s).filter_by(**ids).limit(MAX_COUNTED).subquery()
            return self._store.connection.scalar(select(func.count()).select_from(matches)) or 0

        return self._remembered(("count", *ids.items()), counted)

    def subjects_an_object(self, predicate: int) -> float:
        """From the objects stored first, which lean to the common ones, as those that a join brings do."""

        def sampled() -> float:
            objects = select(quads.c.o).filter_by(p=predicate).order_by(quads.c.o).limit(_SAMPLED).subquery()
            rows, distinct = self._store.connection.execute(
                select(func.count(), func.count(objects.c.o.distinct()))
            ).one()
            return max(rows, 1) / max(distinct, 1)

        return self._remembered(("spread", predicate), sampled)

    def _predicates(self) -> tuple[dict[int, int], frozenset[int]]:
        rows = self._store.connection.execute(select(predicates)).all()
        return {row[0]: max(row[1], 1) for row in rows}, frozenset(row[0] for row in rows if row[2])

    def _remembered[T](self, key: object, work_out: Callable[[], T]) -> T:
        if key not in self._store.memo:
            self._store.memo[key] = work_out()
        found: T = self._store.memo[key]
        return found
