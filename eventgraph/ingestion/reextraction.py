"""Stored texts that another model read, read again."""

from collections.abc import Iterable
from contextlib import closing

from eventgraph.ingestion.batches import Progress, batches
from eventgraph.ingestion.graphs import write_graphs
from eventgraph.ingestion.ontologies import load_ontologies
from eventgraph.ingestion.preparing import prepare_for
from eventgraph.ingestion.reports import IngestReport
from eventgraph.ingestion.spool import Spool
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.readers import ReadBy, Readers
from eventgraph.store.texts import TextStore
from eventgraph.workers import Workers, extract_all


def reextract(
    database: Database, reader: Reader, workers: int, on_progress: Progress | None, only_waiting: bool = False
) -> IngestReport:
    """Read again each text that this reader has not read or, with `only_waiting`, each that waits for corrections."""
    with database.writing() as store:
        if only_waiting:  # a correction changes no store's linking model
            load_ontologies(store, reader)
        else:
            prepare_for(store, reader)
        keys, readers = TextStore(store.connection).current_keys(), Readers(store.connection).of_all()
    read_by = {key: readers.get(key, {}).get(reader.schema) for key in keys}
    if only_waiting:
        stale = [key for key, by in read_by.items() if by and by.is_waiting]
    else:
        stale = [key for key, by in read_by.items() if by != ReadBy(reader.schema, str(reader))]
    updated, timeouts = read_again(database, reader, stale, workers, on_progress)
    database.tidy()
    return IngestReport(0, updated, len(keys) - len(stale), (), timeouts)


def read_again(
    database: Database, reader: Reader, keys: Iterable[str], workers: Workers, on_progress: Progress | None
) -> tuple[int, int]:
    """Write the graphs of these stored texts anew, and return their number and that of the solver's timeouts."""
    updated = timeouts = 0
    with closing(Spool()) as spool:
        with database.reading() as store:
            spool.fill(stored.document for stored in map(TextStore(store.connection).get, keys) if stored)
        for batch in batches(extract_all(spool.firsts(), reader, workers), spool.size, on_progress):
            with database.writing() as store:
                write_graphs(store, batch, ReadBy(reader.schema, str(reader)))
            updated += len(batch)
            timeouts += sum(each.solver_timeouts for each in batch)
    return updated, timeouts
