"""Fit all that stands on the encoder, on sentences that it never saw, and choose the settings on dev."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from eventgraph.extraction.calibration import Calibration, log_odds
from eventgraph.extraction.extractor import EventDecision, Extractor, RoleDecision, total
from eventgraph.extraction.local import LocalModel
from eventgraph.extraction.log_linear import LogLinearModel
from eventgraph.extraction.mln import Prior
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder, write_manifest, write_table
from eventgraph.schema.types import Schema
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.fitting.decisions import Sourced, role_decisions, type_decisions
from eventgraph.training.fitting.hinge import ground_example, learn_weights
from eventgraph.training.fitting.log_linear import TrainingSet, log_likelihood
from eventgraph.training.fitting.proposals import Analysed, Proposal, analyse, propose
from eventgraph.training.fitting.scoring import Predictions, Scope, outcomes, precision_recall_f1, predict, score

log = logging.getLogger(__name__)

_PENALTIES = (30, 100, 300)
_FOLDS = 2
_HINGE_RATES = (0.025, 0.05, 0.1)
_PRIORS: dict[str, tuple[Any, ...]] = {
    "role_share": (0.0, 0.1, 0.2, 0.3),
    "type_threshold": (0.35, 0.4, 0.45, 0.5, 0.55),
    "role_threshold": (0.25, 0.3, 0.35, 0.4),
}

type Passages = list[list[Proposal]]


def fit_extractor(
    folder: Path, held_out: Iterable[AnnotatedSentence], dev: Iterable[AnnotatedSentence], schema: Schema
) -> None:
    """Add `weights.json` and the manifest to a folder that holds an exported network and its tables."""
    blank = LogLinearModel({}).to_table()
    untrained = {"types": blank, "roles": blank, "prior": vars(Prior(0.5, 0.5, 0.0)), "formulas": {}}
    _write(folder, untrained | {"calibration": [Calibration()] * 2})
    model = ModelFolder(folder)
    analyser = Analyser(model)
    fitted = fit_on_analysed(Extractor.load(model), analyse(held_out, analyser), analyse(dev, analyser), schema)
    _write(folder, fitted.to_table())


def fit_on_analysed(extractor: Extractor, held_out: list[Analysed], dev: list[Analysed], schema: Schema) -> Extractor:
    types, scope = set(schema.types), Scope.of_paper(schema)
    local, crossed = _fit_local(extractor.local, held_out, dev, types)
    choosing = propose(dev, local)
    extractor = choose_prior(replace(extractor, local=local), choosing, scope)
    examples = [ground_example(passage, extractor.network, types) for passage in crossed]
    fits = {
        rate: replace(extractor, network=replace(extractor.network, weights=learn_weights(examples, rate)))
        for rate in _HINGE_RATES
    }
    predictions = {rate: predict(choosing, fit.decide) for rate, fit in fits.items()}
    rate = max(predictions, key=lambda rate: merit(predictions[rate], scope, f"learning rate {rate}"))
    # Our own labels began as a model's output and are kind to it, so confidence is measured against FrameNet's alone.
    judged = predictions[rate] | predict(crossed, fits[rate].decide)
    of_framenet = {gold: found for gold, found in judged.items() if not gold.is_news}
    events, fillers = outcomes(of_framenet, replace(scope, all_sentences=True))
    return replace(fits[rate], type_calibration=_calibration(events), role_calibration=_calibration(fillers))


def choose_prior(extractor: Extractor, passages: Passages, scope: Scope) -> Extractor:
    """One setting at a time, from the middle of the thresholds' range."""

    def having(prior: Prior) -> Extractor:
        return replace(extractor, network=replace(extractor.network, prior=prior))

    # The formulas have no weights yet, and grounding them would take most of the time.
    constraints = replace(extractor.network, formulas=extractor.network.constraints)

    def merit_of(prior: Prior) -> float:
        plain = replace(extractor, network=replace(constraints, prior=prior))
        return merit(predict(passages, plain.decide), scope, str(prior))

    best = Prior(0.45, 0.3, 0.0, roles_share_doubt=True)
    for name, values in _PRIORS.items():
        best = max((replace(best, **{name: value}) for value in values), key=merit_of)
    return having(best)


def merit(predictions: Predictions, scope: Scope, setting: str) -> float:
    """The sum of trigger and argument F1, on FrameNet and on news, as far as the predictions hold each."""
    figures = []
    for is_news in (False, True):
        if part := {gold: found for gold, found in predictions.items() if gold.is_news == is_news}:
            scores = score(part, scope)
            figures += [precision_recall_f1(counts)[2] for counts in (scores.triggers, scores.arguments)]
    log.info("Trigger and argument F1 %s with %s", " ".join(f"{figure:.2f}" for figure in figures), setting)
    return sum(figures)


def _fit_local(
    local: LocalModel, held_out: list[Analysed], dev: list[Analysed], types: set[str]
) -> tuple[LocalModel, Passages]:
    """The local model, and the held-out documents as proposed by models that were each fitted without them."""
    documents = sorted({part.gold.document for part in held_out} - {""})
    folds = [set(documents[fold::_FOLDS]) for fold in range(_FOLDS)]
    fitted = (
        _fit_with_folds(list(decisions(held_out, local, types)), list(decisions(dev, local, types)), folds)
        for decisions in (type_decisions, role_decisions)
    )
    whole, *partial = (
        replace(local, types=of_types, roles=of_roles) for of_types, of_roles in zip(*fitted, strict=True)
    )
    of_folds = ([part for part in held_out if part.gold.document in fold] for fold in folds)
    return whole, list(chain.from_iterable(map(propose, of_folds, partial, strict=True)))


def _fit_with_folds(fitting: list[Sourced], choosing: list[Sourced], folds: list[set[str]]) -> list[LogLinearModel]:
    """The fit that dev finds likeliest, then one with its penalty without each fold."""
    training = TrainingSet([decision for _, decision in fitting])
    fits = {penalty: training.fit(penalty) for penalty in _PENALTIES}
    likelihoods = {
        penalty: log_likelihood((decision for _, decision in choosing), fit) for penalty, fit in fits.items()
    }
    penalty = max(likelihoods, key=likelihoods.__getitem__)
    log.info("Dev log-likelihood by penalty: %s", {key: round(value) for key, value in likelihoods.items()})
    others = (np.array([gold.document not in fold for gold, _ in fitting]) for fold in folds)
    return [fits[penalty], *(training.fit(penalty, used) for used in others)]


def _calibration(judged: Sequence[tuple[EventDecision | RoleDecision, bool]]) -> Calibration:
    inputs = [(log_odds(decision.option.probability), total(decision.support)) for decision, _ in judged]
    fitted = LogisticRegression().fit(inputs, [is_right for _, is_right in judged])
    return Calibration(*np.append(fitted.coef_[0], fitted.intercept_).round(3).tolist())


def _write(folder: Path, weights: dict[str, object]) -> None:
    write_table(folder, "weights", weights)
    write_manifest(folder)
