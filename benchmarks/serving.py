"""How soon `eventgraph serve` answers, and whether it stays up under many clients while an ingest writes.

python benchmarks/serving.py reuters.db --ingest DATA/wikinews

Each search and entity is asked for once, so no answer comes from a cache. The ingest goes into a copy of the store.
"""

import argparse
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import httpx

from eventgraph import EventGraph

DRAWS, CLIENTS, SECONDS = 60, 16, 60
COMMAND = [sys.executable, "-m", "eventgraph"]


def addresses(graph: EventGraph) -> dict[str, list[str]]:
    """Drawn by how often each occurs, so that the common and slow ones are among them."""
    random = Random(0)

    def drawn(pattern: str) -> list[str]:
        values = sorted(str(value) for (value,) in graph.query(f"SELECT ?x {{ {pattern} }}"))
        return list(dict.fromkeys(random.sample(values, min(len(values), 20 * DRAWS))))[:DRAWS]

    def pages(path: str, name: str, values: list[str]) -> list[str]:
        return [f"{path}?{urlencode({name: value})}" for value in values]

    words = [max(text.split(), key=len) for text in drawn("?f role:Theme|role:Goods|role:Item [ rdfs:label ?x ]")]
    types = [iri.partition("#")[2] for iri in drawn("?e eg:status eg:Asserted ; a ?x")]
    return {
        "search by words": pages("/", "keyword", list(dict.fromkeys(words))),
        "search by type": pages("/", "type", types),
        "search by name": pages("/", "participant", drawn("?f eg:entity/rdfs:label ?x")),
        "search by place": pages("/", "place", drawn("?e role:Place/eg:entity/rdfs:label ?x")),
        "entity": pages("/entity", "iri", drawn("?f eg:entity ?x")),
        "article": pages("/article", "iri", drawn("?x eg:status eg:Asserted")),
        "SPARQL": pages("/sparql", "query", [f"SELECT * {{ <{iri}> ?p ?o }}" for iri in drawn("?x a eg:Sentence")]),
    }


def timed(client: httpx.Client, address: str) -> tuple[int, float]:
    started = time.perf_counter()
    return client.get(address).status_code, 1000 * (time.perf_counter() - started)


def under_load(client: httpx.Client, everything: list[str], seed: int) -> list[tuple[int, float]]:
    random, end, results = Random(seed), time.monotonic() + SECONDS, []
    while time.monotonic() < end:
        results.append(timed(client, random.choice(everything)))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("--ingest", type=Path, help="Articles that take over a minute to ingest.")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        store = shutil.copy(given.store, folder)
        graph = EventGraph(store)
        kinds, before = addresses(graph), graph.stats().documents
        server = subprocess.Popen([*COMMAND, "serve", "--db", store, "--port", "0"], stderr=subprocess.PIPE, text=True)
        try:
            client = httpx.Client(base_url=server.stderr.readline().split()[2], timeout=120, trust_env=False)
            time.sleep(10)  # for it to read its counts and labels
            print("| Page | Requests | Median, ms | 90th percentile | Slowest |\n|---|---|---|---|---|")
            for kind, listed in kinds.items():
                statuses, times = zip(*(timed(client, address) for address in listed), strict=True)
                assert set(statuses) == {200}, Counter(statuses)
                figures = len(times), median(times), quantiles(times, n=10)[-1], max(times)
                print(f"| {kind} | {' | '.join(f'{each:.0f}' for each in figures)} |")
            if given.ingest:
                ingest = subprocess.Popen([*COMMAND, "ingest", given.ingest, "--db", store])
                everything = [address for listed in kinds.values() for address in listed]
                with ThreadPoolExecutor(CLIENTS) as threads:
                    runs = threads.map(lambda seed: under_load(client, everything, seed), range(CLIENTS))
                    statuses, times = zip(*(result for each in runs for result in each), strict=True)
                print(f"{CLIENTS} clients: statuses {dict(Counter(statuses))}, median {median(times):.0f} ms.")
                print(f"{graph.stats().documents - before} documents went in. Still running: {ingest.poll() is None}")
                ingest.terminate()
                ingest.wait()
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
