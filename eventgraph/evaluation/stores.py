"""A store that lasts for one measurement."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from eventgraph.derived.layers import use_linking
from eventgraph.events import FRAMENET, Extraction
from eventgraph.ingestion.graphs import write_graphs
from eventgraph.ingestion.ontologies import load_ontology
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.store.database import Database
from eventgraph.store.readers import ReadBy
from eventgraph.store.texts import StoredText, TextStore


@contextmanager
def temporary_store(extractions: Sequence[Extraction], linking: LinkingModel) -> Iterator[Database]:
    """Yield a store of these documents and their events. None of them is taken for an edit of another."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "scored.db"), create=True)) as database:
        with database.writing() as store:
            load_ontology(store)
            use_linking(store, linking)
            for extraction in extractions:
                TextStore(store.connection).put(StoredText((extraction.document,), saved=0))
            write_graphs(store, extractions, ReadBy(FRAMENET, "evaluation"))
        yield database
