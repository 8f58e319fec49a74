"""Time queries on the graph of NLTK's Reuters stories, beside on-disk Oxigraph and rdflib's memory store, in one run.

usage: python benchmarks/queries.py STORE [--without-rdflib]

The stories are ingested into STORE first, unless it holds them already.
"""

import argparse
import gc
import html
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pyoxigraph
import rdflib
from analyst_queries import QUERIES
from nltk.corpus import reuters

from eventgraph import Document, EventGraph
from eventgraph.graph.vocabulary import PREFIXES

RDFLIB_SECONDS = 10


class Timing(NamedTuple):
    first: float  # milliseconds
    best: float
    rows: list[Any]


class TooSlow(BaseException):
    """rdflib catches any Exception."""


def timed(run: Callable[[], Iterable[Any]]) -> Timing:
    """Up to 20 runs, for as long as they fit in a second, with every term of every row made in Python."""
    times: list[float] = []
    while len(times) < 20 and sum(times) < 1000:
        started = time.perf_counter()
        rows = [row if isinstance(row, bool) else tuple(row) for row in run()]
        times.append(1000 * (time.perf_counter() - started))
    return Timing(times[0], min(times), rows)


def comparable(rows: list[Any]) -> Counter[object]:
    def text(term: Any) -> object:
        spelling = getattr(term, "value", term) if not isinstance(term, rdflib.term.Node) else str(term)
        return (
            round(float(spelling), 3)
            if str(getattr(term, "datatype", "")).rstrip(">").endswith("decimal")
            else spelling
        )

    return Counter(row if isinstance(row, bool) else tuple(map(text, row)) for row in rows)


def ask_oxigraph(store: pyoxigraph.Store, query: str) -> Iterable[Any]:
    result = store.query(query, prefixes=PREFIXES, use_default_graph_as_union=True)
    return [bool(result)] if isinstance(result, pyoxigraph.QueryBoolean) else result


def rdflib_times(graph: EventGraph) -> dict[str, str]:
    def stop(*_: object) -> None:
        raise TooSlow

    memory, times = rdflib.Dataset(default_union=True), {}
    gc.disable()
    with graph.dataset() as dataset:
        graphs = {each.identifier: memory.graph(each.identifier) for each in dataset.store.contexts()}
        memory.store.addN((*quad[:3], graphs[quad[3]]) for quad in dataset.store.quads())
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGALRM, stop)
    for name, query in QUERIES.items():
        try:
            signal.setitimer(signal.ITIMER_REAL, RDFLIB_SECONDS, 0.1)
            times[name] = f"{timed(partial(memory.query, query, initNs=PREFIXES)).best:.1f}"
            signal.alarm(0)
        except TooSlow:
            signal.alarm(0)
            times[name] = f"over {1000 * RDFLIB_SECONDS}"
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("--without-rdflib", action="store_true", help="It needs 8 GB and five minutes.")
    options = parser.parse_args()
    graph = EventGraph(options.store)
    print(graph.ingest((Document(html.unescape(reuters.raw(name)), id=name) for name in reuters.fileids()), workers=2))
    with TemporaryDirectory() as folder:
        graph.export(Path(folder, "all.nq"))
        peer = pyoxigraph.Store(Path(folder, "oxigraph"))
        peer.bulk_load(path=Path(folder, "all.nq"))
        peer.optimize()
        del peer  # opening it again clears its temporary files
        peer = pyoxigraph.Store(Path(folder, "oxigraph"))
        size = sum(file.stat().st_size for file in Path(folder, "oxigraph").rglob("*"))
        print(f"{len(peer)} quads: ours {options.store.stat().st_size / 1e6:.0f} MB, Oxigraph {size / 1e6:.0f} MB")
        ours = {name: timed(partial(graph.query, query)) for name, query in QUERIES.items()}
        theirs = {name: timed(partial(ask_oxigraph, peer, query)) for name, query in QUERIES.items()}
    for name in QUERIES:
        if comparable(ours[name].rows) != comparable(theirs[name].rows):
            raise SystemExit(f"{name}: our rows are not Oxigraph's")
    in_memory = {} if options.without_rdflib else rdflib_times(graph)
    print("| Query | Rows | Ours, first | Ours | Oxigraph | rdflib | Our speed to Oxigraph's |")
    for name, (first, best, rows) in ours.items():
        cells = len(rows), f"{first:.0f}", f"{best:.1f}", f"{theirs[name].best:.1f}", in_memory.get(name, "")
        print(f"| {name} | {' | '.join(map(str, cells))} | {theirs[name].best / best:.1f} |")
    for run in ("best", "first"):
        ratios = [getattr(theirs[name], run) / getattr(ours[name], run) for name in QUERIES]
        summary = f"geometric mean {geometric_mean(ratios):.1f}, median {median(ratios):.1f}, least {min(ratios):.2f}"
        print(f"{run} runs: {summary}")


if __name__ == "__main__":
    main()
