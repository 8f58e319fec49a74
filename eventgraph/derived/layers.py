"""The list of derived layers, and keeping them all in step with the documents."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import batched

from eventgraph.derived.articles import Article, keys_in_order, stored_article
from eventgraph.derived.entities import Entities
from eventgraph.derived.layer import Layer
from eventgraph.derived.occurrences.layer import Occurrences
from eventgraph.interpretation.linking_model import built_in_linking
from eventgraph.store.quads import SqlStore
from eventgraph.store.settings import put_setting, setting

# A layer may read those before it, and is rebuilt whenever one of them is.
LAYERS: list[type[Layer]] = [
    Entities,
    Occurrences,
]

_ARTICLES_A_BATCH = 200


@dataclass(frozen=True)
class LayerVersion:
    """What a store notes of each layer, to tell when it is out of date."""

    rules: int
    linking_model: str


class Layers:
    """Passes one change of the documents on to every layer. Make it before the change, and end with `settle`."""

    def __init__(self, store: SqlStore) -> None:
        update_layers(store)
        self._layers = [kind(store, built_in_linking()) for kind in LAYERS]

    def add(self, articles: Sequence[Article]) -> None:
        for layer in self._layers:
            layer.add(articles)

    def remove(self, key: str) -> None:
        for layer in self._layers:
            layer.remove(key)

    def settle(self) -> None:
        for layer in self._layers:
            layer.settle()


def update_layers(store: SqlStore, rebuild_all: bool = False) -> list[str]:
    """Rebuild the first layer that is out of date and all those after it, and return their names."""
    linking = built_in_linking()
    outdated: list[type[Layer]] = []
    for kind in LAYERS:
        version = LayerVersion(kind.version, linking.version)
        if rebuild_all or outdated or _stored_version(store, kind) != version:
            outdated.append(kind)
            kind(store, linking).clear()
            put_setting(store.connection, _setting_name(kind), json.dumps(asdict(version)))
    if not outdated:
        return []
    for keys in batched(keys_in_order(store), _ARTICLES_A_BATCH, strict=False):
        articles = [stored_article(store, key) for key in keys]
        for kind in outdated:
            layer = kind(store, linking)
            layer.add(articles)
            layer.settle()
    return [kind.name for kind in outdated]


def _stored_version(store: SqlStore, kind: type[Layer]) -> LayerVersion | None:
    stored = setting(store.connection, _setting_name(kind))
    return None if stored is None else LayerVersion(**json.loads(stored))


def _setting_name(kind: type[Layer]) -> str:
    return f"version of {kind.name}"
