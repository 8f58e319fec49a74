"""SEMAFOR_E's scores as a local model, so that the main extractor's constraints and ILP decide on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from eventgraph.extraction.calibration import Calibration, log_odds
from eventgraph.extraction.candidates import FillerCandidate, Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.extractor import Extractor
from eventgraph.extraction.facts import Facts
from eventgraph.extraction.formulas import HardConstraint, table_5
from eventgraph.extraction.local import LocalModel
from eventgraph.extraction.log_linear import Context, LogLinearModel
from eventgraph.extraction.mln import MarkovNetwork, Prior
from eventgraph.extraction.semafor.spans import PLACES, RoleWeights, Spans
from eventgraph.extraction.semafor.triggers import TriggerFinder, trigger_context
from eventgraph.extraction.semafor.units import HiddenUnits, rounded
from eventgraph.language.sentence import Sentence
from eventgraph.model_folder import ModelFolder

_ODDS = "span odds"
_SPANS_A_ROLE = 3  # the next best are there for when the best overlaps another role's
# With calibrated probabilities, keeping a choice raises F1 if its probability is above about half of F1.
_PRIOR = Prior(type_threshold=0.3, role_threshold=0.25, role_share=0.0)


@dataclass(frozen=True)
class RoleModel:
    roles: Mapping[str, Sequence[str]]  # of each type
    rows: Mapping[str, int]  # of each feature in the weights. Row 0 is for those with none.
    weights: Mapping[str, RoleWeights]
    may_overlap: bool  # as the labelled fillers of an event often do

    @classmethod
    def from_table(cls, table: Any) -> RoleModel:
        names = dict.fromkeys(name for each in table["weights"].values() for name in each["indicators"])
        rows, weights = {name: row for row, name in enumerate(names, 1)}, {}
        for role, stored in table["weights"].items():
            indicators = np.zeros((len(rows) + 1, len(PLACES)), np.float32)
            for name, values in stored["indicators"].items():
                indicators[rows[name]] = values
            weights[role] = RoleWeights(indicators, np.array(stored["vectors"], np.float32))
        return cls(table["roles"], rows, weights, table["may overlap"])

    def to_table(self) -> dict[str, object]:
        def stored(weights: RoleWeights) -> dict[str, object]:
            table = rounded(weights.indicators)
            indicators = {name: table[row] for name, row in self.rows.items() if any(table[row])}
            return {"indicators": indicators, "vectors": rounded(weights.vectors)}

        weights = {role: stored(each) for role, each in self.weights.items()}
        return {"roles": self.roles, "weights": weights, "may overlap": self.may_overlap}


@dataclass(frozen=True)
class _Candidates:
    finder: TriggerFinder
    model: RoleModel
    entity_types: EntityTypes

    def triggers(self, sentence: Sentence) -> list[Trigger]:
        return self.finder.triggers(sentence)

    def fillers(self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]) -> list[list[FillerCandidate]]:
        return [self._best_spans(sentence, event) for event in events]

    def _best_spans(self, sentence: Sentence, event: tuple[Trigger, str]) -> list[FillerCandidate]:
        """Equation 7."""
        spans, fillers = Spans(sentence, event, self.entity_types, lambda name: self.model.rows.get(name, 0)), []
        for role in self.model.roles[event[1]]:
            shares = softmax(spans.scores(self.model.weights[role]))[:-1]
            for at in np.argsort(-shares)[:_SPANS_A_ROLE]:
                options = [(role, {_ODDS: log_odds(shares.item(at))})]
                fillers.append(FillerCandidate(spans.starts.item(at), spans.ends.item(at), options))
        return fillers


class _Local(LocalModel):
    def type_context(self, sentence: Sentence, trigger: Trigger) -> Context:
        return trigger_context(sentence, trigger, self.entity_types)


class Weights(NamedTuple):
    types: LogLinearModel
    roles: RoleModel


@dataclass(frozen=True)
class Semafor:
    finder: TriggerFinder
    entity_types: EntityTypes
    weights: Weights
    for_gold_mentions: Weights | None  # for scoring on data that has them, as the paper does

    @classmethod
    def load(cls, model: ModelFolder) -> Semafor:
        table = model.table("semafor")
        plain, *gold = (Weights(LogLinearModel.from_table(a), RoleModel.from_table(b)) for a, b in table["weights"])
        finder = TriggerFinder(HiddenUnits.from_table(table["units"]), table["pruned"])
        return cls(finder, EntityTypes(model.table("structure")["entity types"]), plain, next(iter(gold), None))

    def to_table(self) -> dict[str, object]:
        weights = [[part.to_table() for part in each] for each in (self.weights, self.for_gold_mentions) if each]
        return {"units": self.finder.units.to_table(), "pruned": sorted(self.finder.pruned), "weights": weights}

    def extractor(self, weights: Weights | None = None) -> Extractor:
        types, roles = weights or self.weights
        constraints = [
            rule
            for rule in table_5()
            if isinstance(rule, HardConstraint) and not (rule.is_about_overlap and roles.may_overlap)
        ]
        candidates = _Candidates(self.finder, roles, self.entity_types)
        return Extractor(
            _Local(candidates, self.entity_types, types, LogLinearModel({_ODDS: 1.0})),
            MarkovNetwork(constraints, Facts((), {}, roles.roles), _PRIOR, {}),
            Calibration(),
            Calibration(),
        )
