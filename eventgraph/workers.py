"""Extraction of many documents, in several processes where that pays."""

import multiprocessing
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache

from eventgraph.documents.document import Document
from eventgraph.errors import EventGraphError
from eventgraph.events import Extraction
from eventgraph.pipeline import Pipeline, Reader
from eventgraph.processes import follow_parent

# Starting a worker takes as long as reading this much text.
_CHARACTERS_A_WORKER = 40_000
_CHARACTERS_A_TASK = 6_000
_TASKS_AHEAD = 32  # for each worker, so that none waits while a batch is stored


def extract_all(
    documents: Sequence[Document], reader: Reader, workers: int, explaining: bool = False
) -> Iterator[Extraction]:
    """The documents' events, in their order, the same for any number of workers."""
    tasks = _tasks(documents)
    workers = min(workers, len(tasks), sum(len(document.text) for document in documents) // _CHARACTERS_A_WORKER)
    if workers <= 1:
        yield from (loaded_pipeline(reader).extract(document, explaining) for document in documents)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), follow_parent)
    running: deque[Future[list[Extraction]]] = deque()
    waiting = deque(tasks)
    try:
        while waiting or running:
            while waiting and len(running) < workers * _TASKS_AHEAD:
                running.append(pool.submit(_extract, waiting.popleft(), reader, explaining))
            yield from running.popleft().result()
    except BrokenProcessPool as error:
        raise EventGraphError("A worker process was stopped, perhaps for want of memory. Try fewer workers.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _tasks(documents: Sequence[Document]) -> list[list[Document]]:
    tasks: list[list[Document]] = []
    size = _CHARACTERS_A_TASK
    for document in documents:
        if size >= _CHARACTERS_A_TASK:
            tasks.append([])
            size = 0
        tasks[-1].append(document)
        size += len(document.text)
    return tasks


@lru_cache(maxsize=2)
def loaded_pipeline(reader: Reader) -> Pipeline:
    return Pipeline(reader)


def _extract(documents: list[Document], reader: Reader, explaining: bool) -> list[Extraction]:
    return [loaded_pipeline(reader).extract(document, explaining) for document in documents]
