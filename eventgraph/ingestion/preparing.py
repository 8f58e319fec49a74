"""Bringing a store into line with a model, before that model writes to it."""

from eventgraph.derived.layers import update_layers, use_linking
from eventgraph.events import FRAMENET
from eventgraph.ingestion.ontologies import load_ontologies
from eventgraph.interpretation.linking_model import linking_of
from eventgraph.model_folder import ModelFolder
from eventgraph.pipeline import Reader
from eventgraph.store.quads import SqlStore


def prepare_for(store: SqlStore, reader: Reader) -> None:
    """Renew the store's ontologies and derived layers. A user's schema has no say in how events are linked."""
    load_ontologies(store, reader)
    if reader.schema == FRAMENET:
        use_linking(store, linking_of(ModelFolder(reader.model)))
    update_layers(store)
