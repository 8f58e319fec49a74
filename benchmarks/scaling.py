"""Time the selective queries on an SQLite store, and on one with ten times its documents and entities.

usage: python benchmarks/scaling.py STORE

The nine added copies have nodes and texts of their own, and share the ontology, numbers and times. So each query has
the same answer on both, while every index, and every list of a type's or a role's uses, is ten times as long.
"""

import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from analyst_queries import SELECTIVE

from eventgraph import EventGraph
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH
from eventgraph.store.terms import digest
from queries import comparable, timed

COPIES = 9


def multiply(path: Path) -> None:
    with closing(sqlite3.connect(path)) as store, store:
        store.create_function("digest", 1, digest)
        store.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000")
        last, ontology = store.execute(
            "SELECT (SELECT max(id) FROM terms), id FROM terms WHERE value = ?", [str(ONTOLOGY_GRAPH)]
        ).fetchone()
        store.executescript(f"""
            CREATE TEMP TABLE own (id INTEGER PRIMARY KEY);
            INSERT INTO own SELECT id FROM terms WHERE head = 'S' OR value GLOB 'urn:eventgraph:[de][on][ct]*';
            CREATE TEMP TABLE original AS SELECT s, p, o, g, o IN own AS is_own FROM quads WHERE g != {ontology};
            UPDATE predicates SET quads = quads * {COPIES + 1} WHERE id IN (SELECT p FROM original);""")
        for copy in range(1, COPIES + 1):
            shift = copy * last
            store.executescript(f"""
                INSERT INTO terms SELECT id + {shift}, digest(head || ' ' || value || '~copy{copy}'), head, number,
                    value || '~copy{copy}' FROM terms WHERE id IN own;
                INSERT INTO graphs SELECT id + {shift}, version FROM graphs WHERE id IN own;
                INSERT INTO quads SELECT s + {shift}, p, o + is_own * {shift}, g + {shift} FROM original;""")
        store.execute("PRAGMA journal_mode = WAL")


def main() -> None:
    with TemporaryDirectory() as folder:
        small, large = EventGraph(sys.argv[1]), EventGraph(shutil.copy(sys.argv[1], Path(folder, "large.db")))
        multiply(Path(large.db))
        for graph in (small, large):
            with graph.dataset() as dataset:
                print(len(dataset), "quads")
        print("| Query | First, ms | Ten times | Best, ms | Ten times |")
        for name, query in SELECTIVE.items():
            before, after = (timed(partial(graph.query, query)) for graph in (small, large))
            if comparable(before.rows) != comparable(after.rows):
                raise SystemExit(f"{name}: the answers differ")
            print(f"| {name} | {before.first:.0f} | {after.first:.0f} | {before.best:.2f} | {after.best:.2f} |")


if __name__ == "__main__":
    main()
