"""Time `extract` and `ingest` beside spaCy's small pipeline, as whole processes on the same text and cores.

usage: python benchmarks/extraction.py PATH... [--spacy-model NAME_OR_FOLDER] [--workers N]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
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


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and the most megabytes that the process and its workers held together."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"OMP_NUM_THREADS": "1"}) as process:
        while True:
            try:
                status = process.wait(0.25)
                break
            except psutil.TimeoutExpired:
                peak = max(peak, _resident(process))
    if status:
        raise SystemExit(f"{command[2:4]} failed")
    return time.perf_counter() - started, peak / 1e6


def _resident(process: psutil.Process) -> int:
    try:
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.NoSuchProcess:
        return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--spacy-model", default="en_core_web_sm")
    parser.add_argument("--workers", default="2")
    options = parser.parse_args()
    documents = [item for item in read_documents(options.paths) if isinstance(item, Document)]
    words = sum(len(document.text.split()) for document in documents)
    print(f"{len(documents)} documents, {words} words, {options.workers} worker(s)")
    with TemporaryDirectory() as folder:
        texts = Path(folder, "texts.jsonl")
        texts.write_text("".join(json.dumps({"text": each.text}) + "\n" for each in documents), encoding="utf-8")
        ours, given = [sys.executable, "-m", "eventgraph"], [*options.paths, "--workers", options.workers]
        ingest = [*ours, "ingest", *given, "--db", f"{folder}/events.db"]
        commands = {
            "spaCy": [sys.executable, "-c", SPACY, options.spacy_model, str(texts), options.workers],
            "extract": [*ours, "extract", *given, "--format", "jsonl"],
            "ingest": ingest,
            "ingest again": ingest,
        }
        print(f"{'':12} {'seconds':>8} {'words/s':>8} {'to spaCy':>8} {'MB':>6}")
        yardstick = 0.0
        for name, command in commands.items():
            seconds, megabytes = measure(command)
            yardstick = yardstick or seconds
            print(
                f"{name:12} {seconds:8.1f} {words / seconds:8.0f} {yardstick / seconds:8.2f} {megabytes:6.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
