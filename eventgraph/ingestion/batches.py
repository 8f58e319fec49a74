"""Extractions in lots, a transaction each: large enough to write quickly, and small enough to lose little."""

from collections.abc import Callable, Iterable, Iterator

from eventgraph.events import Extraction

type Progress = Callable[[int, int], None]

EVENTS_A_TRANSACTION = 2500


def batches(extractions: Iterable[Extraction], total: int, on_progress: Progress | None) -> Iterator[list[Extraction]]:
    batch: list[Extraction] = []
    size = 0
    for done, extraction in enumerate(extractions, 1):
        if on_progress:
            on_progress(done, total)
        batch.append(extraction)
        size += 1 + len(extraction.events)
        if size >= EVENTS_A_TRANSACTION:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
