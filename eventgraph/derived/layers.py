"""The list of derived layers, and keeping them all in step with the documents."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import batched

from eventgraph.derived.articles import Article, keys_in_order, stored_article
from eventgraph.derived.entities import Entities
from eventgraph.derived.layer import Layer
from eventgraph.derived.occurrences.layer import Occurrences
from eventgraph.interpretation.linking_model import LinkingModel, built_in_linking
from eventgraph.store.quads import SqlStore
from eventgraph.store.settings import put_setting, setting

# A layer may read those before it, and is rebuilt whenever one of them is.
LAYERS: list[type[Layer]] = [
    Entities,
    Occurrences,
]

_ARTICLES_A_BATCH = 200
_LINKING = "linking model"  # a setting, which a store has only if its model is not the built-in one


@dataclass(frozen=True)
class LayerVersion:
    """What a store notes of each layer, to tell when it is out of date."""

    rules: int
    linking_model: str


class Layers:
    """Passes one change of the documents on to every layer. Make it before the change, and end with `settle`."""

    def __init__(self, store: SqlStore) -> None:
        update_layers(store)
        linking = _linking_in(store)
        self._layers = [kind(store, linking) for kind in LAYERS]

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
    linking = _linking_in(store)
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


def use_linking(store: SqlStore, linking: LinkingModel) -> None:
    """Have the layers follow this model from now on, also in jobs that are given no model, such as `remove`."""
    if linking.version != _linking_in(store).version:
        is_built_in = linking.version == built_in_linking().version
        put_setting(store.connection, _LINKING, None if is_built_in else json.dumps(linking.table))


def _linking_in(store: SqlStore) -> LinkingModel:
    stored = setting(store.connection, _LINKING)
    return built_in_linking() if stored is None else _parsed_linking(stored)


@lru_cache(maxsize=1)
def _parsed_linking(table: str) -> LinkingModel:
    return LinkingModel(json.loads(table))


def _stored_version(store: SqlStore, kind: type[Layer]) -> LayerVersion | None:
    stored = setting(store.connection, _setting_name(kind))
    return None if stored is None else LayerVersion(**json.loads(stored))


def _setting_name(kind: type[Layer]) -> str:
    return f"version of {kind.name}"
