"""Time queries on a store beside on-disk Oxigraph holding the same quads, in one process.

usage: python benchmarks/queries.py STORE
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import pyoxigraph

from eventgraph import EventGraph
from eventgraph.analysis.querying import named_queries
from eventgraph.graph.vocabulary import PREFIXES

QUERIES = {name: path.read_text(encoding="utf-8") for name, path in named_queries().items()} | {
    "subtypes": "SELECT ?e { ?e a/rdfs:subClassOf* frame:Attack }",
    "one entity": 'SELECT ?type ?role { ?e ?role [ eg:entity/rdfs:label "China" ] ; a ?type }',
    "count by type": "SELECT ?type (COUNT(*) AS ?n) { ?e eg:status eg:Asserted ; a ?type } GROUP BY ?type",
    "large tolls": "SELECT ?e ?n { ?e fe:Killing.Victim/eg:quantity ?n FILTER (?n > 10) }",
}
REPEATS = 3


def best_time(run: Callable[[], int]) -> tuple[float, int]:
    """The least milliseconds of a few runs, and the number of rows."""
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        count = run()
        times.append(1000 * (time.perf_counter() - started))
    return min(times), count


def main() -> None:
    graph = EventGraph(sys.argv[1])
    with TemporaryDirectory() as folder:
        graph.export(Path(folder, "all.nq"))
        peer = pyoxigraph.Store(Path(folder, "oxigraph"))
        peer.bulk_load(path=Path(folder, "all.nq"))
        peer.optimize()

        def ask_us(query: str) -> int:
            return len(graph.query(query))

        def ask_peer(query: str) -> int:
            return len([tuple(row) for row in peer.query(query, prefixes=PREFIXES, use_default_graph_as_union=True)])

        print(f"{len(peer)} quads\n{'':14} {'rows':>6} {'ours, ms':>9} {'Oxigraph':>9} {'our speed':>9}")
        ratios = []
        for name, query in QUERIES.items():
            (ours, rows), (theirs, their_rows) = (best_time(partial(ask, query)) for ask in (ask_us, ask_peer))
            if rows != their_rows:
                raise SystemExit(f"{name}: {rows} rows, but Oxigraph finds {their_rows}")
            ratios.append(theirs / ours)
            print(f"{name:14} {rows:6} {ours:9.1f} {theirs:9.1f} {ratios[-1]:9.2f}", flush=True)
        print(f"geometric mean of our speed: {geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
