"""The fitted tables that link pronouns to names, and events to occurrences."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from eventgraph.interpretation.wording import Rarity
from eventgraph.model_folder import ModelFolder


@dataclass(frozen=True)
class Classifier:
    """A log-linear model, with the least probability at which its answer is taken."""

    weights: Mapping[str, float]
    threshold: float
    bias: float = 0.0


class LinkingModel:
    """A model folder's `linking.json`, which `python -m eventgraph.training linking` fits."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.table = table
        self.version = sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()[:16]
        self.pronouns = Classifier(**table["pronouns"])
        self.occurrences = Classifier(**table["occurrences"])
        self.rarity = Rarity(**table["rarity"])
        # For each type, those that tell the same happening from another side.
        self.related_types: Mapping[str, Sequence[str]] = table["related_types"]


@cache
def built_in_linking() -> LinkingModel:
    return LinkingModel(ModelFolder().table("linking"))


def linking_of(model: ModelFolder) -> LinkingModel:
    """Return a folder's own linking model or, if it has none, the built-in one."""
    return LinkingModel(model.table("linking")) if model.has_table("linking") else built_in_linking()
