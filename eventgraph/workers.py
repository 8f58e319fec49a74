"""Extraction of many documents: here, in several processes where that pays, or on a Dask cluster."""

import logging
import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any

from eventgraph.documents.document import Document
from eventgraph.errors import EventGraphError
from eventgraph.events import Extraction
from eventgraph.pipeline import Pipeline, Reader
from eventgraph.processes import follow_parent

log = logging.getLogger(__name__)

_CHARACTERS_A_TASK = 6_000
_CHARACTERS_A_WORKER = 40_000  # starting one takes as long as reading this much
_TASKS_AHEAD = 32  # for each worker, so that none waits while a batch is stored
_SECONDS_TO_CONNECT = 15

type Workers = int | str  # a number of processes, or the address of a Dask scheduler
Task = list[Document]


def extract_all(
    documents: Iterable[Document], reader: Reader, workers: Workers, explaining: bool = False
) -> Iterator[Extraction]:
    """The documents' events, in their order, the same for any workers. Only a few documents are held at a time."""
    tasks = _tasks(documents)
    first = list(islice(tasks, 1 if isinstance(workers, str) else max(workers, 1) * _TASKS_AHEAD))
    tasks = chain(first, tasks)
    if isinstance(workers, str):
        yield from _on_cluster(tasks, workers, reader, explaining) if first else ()
        return
    workers = min(workers, len(first), sum(len(each.text) for task in first for each in task) // _CHARACTERS_A_WORKER)
    if workers <= 1:
        yield from (loaded_pipeline(reader).extract(document, explaining) for task in tasks for document in task)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), follow_parent)
    try:
        yield from _in_order(tasks, lambda task: pool.submit(_extract, task, reader, explaining), lambda: workers)
    except BrokenProcessPool as error:
        raise EventGraphError("A worker process was stopped, perhaps for want of memory. Try fewer workers.") from error
    finally:
        pool.shutdown(cancel_futures=True)


@lru_cache(maxsize=2)
def loaded_pipeline(reader: Reader) -> Pipeline:
    return Pipeline(reader)


def _on_cluster(tasks: Iterator[Task], address: str, reader: Reader, explaining: bool) -> Iterator[Extraction]:
    """Workers write nothing, so Dask can run a lost task again and no document is stored twice."""
    try:
        import distributed
    except ImportError as error:
        raise EventGraphError("Dask is not installed. Install eventgraph with `pip install '.[cluster]'`.") from error
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EventGraphError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        if not client.nthreads():
            log.warning("The scheduler at %s has no worker yet. Waiting for one.", address)
        try:
            yield from _in_order(
                tasks,
                lambda task: client.submit(_extract, task, reader, explaining, pure=False),
                lambda: sum(client.nthreads().values()) or 1,
            )
        except EventGraphError:
            raise
        except Exception as error:  # the scheduler has gone, or a task has killed several workers
            raise EventGraphError(f"The cluster failed: {error!r}. Run the command again to go on.") from error


def _in_order(tasks: Iterator[Task], submit: Callable[[Task], Any], workers: Callable[[], int]) -> Iterator[Extraction]:
    running: deque[Any] = deque()
    for number in count():
        if number % _TASKS_AHEAD == 0:
            most = workers() * _TASKS_AHEAD
        running.extend(map(submit, islice(tasks, max(most - len(running), 0))))
        if not running:
            return
        yield from running.popleft().result()


def _tasks(documents: Iterable[Document]) -> Iterator[Task]:
    task: Task = []
    size = 0
    for document in documents:
        task.append(document)
        if (size := size + len(document.text) + 1) >= _CHARACTERS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _extract(documents: Task, reader: Reader, explaining: bool) -> list[Extraction]:
    return [loaded_pipeline(reader).extract(document, explaining) for document in documents]
