"""Time `extract` and `ingest` beside spaCy's small pipeline, as whole processes on the same text and cores.

usage: python benchmarks/extraction.py PATH... [--spacy-model NAME_OR_FOLDER] [--workers N] [--only NAME...]
"""

import argparse
import json
import os
import subprocess
import sys
import time
import timeit
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from eventgraph import Document
from eventgraph.documents.files import read_documents

SPACY = """
import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8"))
for _ in spacy.load(sys.argv[1]).pipe(texts, n_process=int(sys.argv[3]), batch_size=16):
    pass
"""
SENTENCE = "Rebels killed twelve people on Monday."
SMALL_QUERY = "SELECT ?who { ?e role:Victim/rdfs:label ?who } LIMIT 3"


def measure(command: list[str]) -> tuple[float, float, float]:
    """Seconds, and the most megabytes that the process and its workers held: together, and any one of them."""
    started, together, largest = time.perf_counter(), 0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"OMP_NUM_THREADS": "1"}) as process:
        while True:
            try:
                status = process.wait(0.25)
                break
            except psutil.TimeoutExpired:
                sizes = _resident(process)
                together, largest = max(together, sum(sizes)), max(largest, *sizes)
    if status:
        raise SystemExit(f"{command[2:4]} failed")
    return time.perf_counter() - started, together / 1e6, largest / 1e6


def start_up(command: list[str]) -> float:
    """The median of five runs."""
    return median(timeit.repeat(lambda: subprocess.run(command, capture_output=True, check=True), number=1, repeat=5))


def _resident(process: psutil.Process) -> list[int]:
    try:
        return [each.memory_info().rss for each in (process, *process.children(recursive=True))]
    except psutil.NoSuchProcess:
        return [0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--spacy-model", default="en_core_web_sm")
    parser.add_argument("--workers", default="2")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="The rows to run.")
    options = parser.parse_args()
    documents = [item for item in read_documents(options.paths) if isinstance(item, Document)]
    words = sum(len(document.text.split()) for document in documents)
    print(f"{len(documents)} documents, {words} words, {options.workers} worker(s)")
    with TemporaryDirectory() as folder:
        texts = Path(folder, "texts.jsonl")
        texts.write_text("".join(json.dumps({"text": each.text}) + "\n" for each in documents), encoding="utf-8")
        ours, store = [sys.executable, "-m", "eventgraph"], f"{folder}/events.db"
        extract, ingest = [*ours, "extract", *options.paths, "--format", "jsonl"], [*ours, "ingest", *options.paths]
        commands = {
            "spaCy": [sys.executable, "-c", SPACY, options.spacy_model, str(texts), options.workers],
            "extract": [*extract, "--workers", options.workers],
            "ingest": [*ingest, "--workers", options.workers, "--db", store],
            "ingest again": [*ingest, "--db", store],
            "extract, 1 worker": [*extract, "--workers", "1"],
            "ingest, 1 worker": [*ingest, "--workers", "1", "--db", f"{folder}/alone.db"],
        }
        print(
            "| | Seconds | Words a second | Ratio to the first | MB | MB, largest process |\n|---|---|---|---|---|---|"
        )
        yardstick = 0.0
        for name in options.only or commands:
            seconds, together, largest = measure(commands[name])
            yardstick = yardstick or seconds
            speed = f"{seconds:.1f} | {words / seconds:,.0f} | {yardstick / seconds:.2f}"
            print(f"| {name} | {speed} | {together:,.0f} | {largest:,.0f} |", flush=True)
        if os.path.exists(store):
            print(f"The store takes {os.path.getsize(store) / 1e6:.0f} MB.")
            Path(folder, "one.txt").write_text(SENTENCE)
            for arguments in (["--help"], ["query", SMALL_QUERY, "--db", store], ["extract", f"{folder}/one.txt"]):
                print(f"{arguments[0]} starts and ends in {start_up([*ours, *arguments]):.2f} s.")


if __name__ == "__main__":
    main()
