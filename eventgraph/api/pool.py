"""Processes for the work whose cost a client chooses. Unlike a thread, one that runs away can be stopped anywhere."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate

from eventgraph.api.limits import BusyError, Limits
from eventgraph.errors import EventGraphError, SizeLimitError
from eventgraph.event_graph import EventGraph
from eventgraph.processes import follow_parent
from eventgraph.store.clock import Clock

_MAX_WORKERS, _MAX_WAITING = 8, 16
_SECONDS_TO_START = 60
_GRACE = 1  # seconds, in which a query that watches the clock stops by itself, and its process is kept


@dataclass(frozen=True)
class Context:
    """A job's first argument."""

    graph: EventGraph
    limits: Limits


class Pool:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._idle: list[_Worker] = []
        self._admitted = threading.Semaphore(_MAX_WORKERS + _MAX_WAITING)
        self._running = threading.Semaphore(_MAX_WORKERS)

    def run[**P, T](self, job: Callable[Concatenate[Context, P], T], *arguments: P.args, **options: P.kwargs) -> T:
        if not self._admitted.acquire(blocking=False):
            raise BusyError("The server is busy with other queries. Try again shortly.")
        try:
            with self._running:
                worker = self._free_worker()
                outcome = worker.run((job, arguments, options), self._context.limits.seconds)
                self._idle.append(worker)
        finally:
            self._admitted.release()
        if isinstance(outcome, Exception):
            raise outcome
        result: T = outcome
        return result

    def keep_one_ready(self) -> None:
        if not self._idle:
            self._idle.append(_Worker(self._context))

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    def _free_worker(self) -> _Worker:
        with suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.stop()
            return worker
        return _Worker(self._context)


class _Worker:
    def __init__(self, context: Context) -> None:
        processes = multiprocessing.get_context("spawn")
        self._pipe, theirs = processes.Pipe()
        self._process = processes.Process(target=_work, args=(theirs, context), daemon=True)
        self._process.start()
        theirs.close()
        self._has_started = False

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run[**P, T](self, task: object, seconds: float) -> Any:
        """What the job returned or raised. If this raises, the process has ended."""
        try:
            self._has_started = self._has_started or (self._pipe.poll(_SECONDS_TO_START) and self._pipe.recv())
            self._pipe.send(task)
            if self._pipe.poll(seconds + _GRACE):
                return self._pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise BusyError("The work was stopped, perhaps for want of memory.") from error
        self.stop()
        raise Clock(seconds).overrun()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(pipe: Any, context: Context) -> None:
    follow_parent()
    logging.getLogger("rdflib").setLevel(logging.ERROR)
    with suppress(ImportError, ValueError, OSError):  # not every system has these
        import resource

        os.nice(5)  # pages come first
        resource.setrlimit(resource.RLIMIT_DATA, (context.limits.worker_bytes,) * 2)
    with suppress(EventGraphError):
        context.graph.query("ASK {}")  # so that no client waits for the imports
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            job, arguments, options = pipe.recv()
            pipe.send(_outcome(lambda: job(context, *arguments, **options), context.limits))  # noqa: B023 (called at once)


def _outcome(call: Callable[[], object], limits: Limits) -> object:
    try:
        return call()
    except EventGraphError as error:
        return error
    except MemoryError:
        return SizeLimitError(f"The work needs more than the limit of {limits.worker_bytes / 1e9:g} GB of memory.")
    except Exception as error:
        logging.exception("A job failed")
        return RuntimeError(repr(error))
