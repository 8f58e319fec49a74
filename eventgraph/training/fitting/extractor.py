"""Fit all that stands on the encoder, on sentences that it never saw, and choose the settings without the test part."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import or_
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from eventgraph.extraction.calibration import Calibration, log_odds
from eventgraph.extraction.candidates import FROM_WORDNET, LISTED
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

_PENALTIES = (10, 30, 100, 300)
_FOLDS = 3
_HINGE_RATES = (0.002, 0.004, 0.008, 0.016)
_PRIORS = {
    "role_share": (0.0, 0.05, 0.1, 0.2),
    "type_threshold": (0.3, 0.35, 0.4, 0.45, 0.5),
    "role_threshold": (0.3, 0.35, 0.4, 0.45, 0.5),
}
# No annotation can fit the weights for trigger words that FrameNet lacks, so they are set.
_SET_WEIGHTS = {FROM_WORDNET: -0.5, LISTED: 1.0}

type Passages = list[list[Proposal]]


def fit_extractor(
    folder: Path, held_out: Iterable[AnnotatedSentence], dev: Iterable[AnnotatedSentence], schema: Schema
) -> None:
    """Add `weights.json` and the manifest to a folder that holds an exported network."""
    blank = LogLinearModel({}).to_table()
    untrained = {"types": blank, "roles": blank, "prior": vars(Prior(0.5, 0.5, 0.0)), "formulas": {}}
    _write(folder, untrained | {"calibration": [Calibration()] * 2})
    model = ModelFolder(folder)
    analyser = Analyser(model)
    fitted = fit_on_analysed(Extractor.load(model), analyse(held_out, analyser), analyse(dev, analyser), schema)
    _write(folder, fitted.to_table())


def fit_on_analysed(extractor: Extractor, held_out: list[Analysed], dev: list[Analysed], schema: Schema) -> Extractor:
    local, folds = _fit_local(extractor.local, held_out, dev, set(schema.types))
    extractor, choosing, scope = replace(extractor, local=local), propose(dev, local), Scope.of_paper(schema)
    # Dev alone is too small to settle a setting, so each fold joins it, judged by weights that were fitted without it.
    examples = [[ground_example(each, extractor.network, set(schema.types)) for each in fold] for fold in folds]
    extractor = choose_prior(extractor, [*choosing, *chain(*folds)], scope)

    def learnt(rate: float, left_out: int | None = None) -> Extractor:
        training = [example for number, fold in enumerate(examples) if number != left_out for example in fold]
        return replace(extractor, network=replace(extractor.network, weights=learn_weights(training, rate)))

    def unseen(rate: float) -> Predictions:
        of_folds = (predict(fold, learnt(rate, number).decide) for number, fold in enumerate(folds))
        return reduce(or_, of_folds, predict(choosing, learnt(rate).decide))

    predictions = {rate: unseen(rate) for rate in _HINGE_RATES}
    rate = max(predictions, key=lambda rate: _merit(predictions[rate], scope, f"learning rate {rate}"))
    events, fillers = outcomes(predictions[rate], replace(scope, all_sentences=True))
    return replace(learnt(rate), type_calibration=_calibration(events), role_calibration=_calibration(fillers))


def choose_prior(extractor: Extractor, passages: Passages, scope: Scope) -> Extractor:
    """One setting at a time, from the middle of the thresholds' range."""

    def having(prior: Prior) -> Extractor:
        return replace(extractor, network=replace(extractor.network, prior=prior))

    best = Prior(0.4, 0.4, 0.0)
    for name, values in _PRIORS.items():
        tried = [replace(best, **{name: value}) for value in values]
        best = max(tried, key=lambda prior: _merit(predict(passages, having(prior).decide), scope, str(prior)))
    return having(best)


def _fit_local(
    local: LocalModel, held_out: list[Analysed], dev: list[Analysed], types: set[str]
) -> tuple[LocalModel, list[Passages]]:
    """The local model, and each fold of the held-out documents as a model fitted without it proposes it."""
    documents = sorted({part.gold.document for part in held_out} - {""})
    folds = [documents[fold::_FOLDS] for fold in range(_FOLDS)]
    fitted = (
        _fit_with_folds(list(decisions(held_out, local, types)), list(decisions(dev, local, types)), folds)
        for decisions in (type_decisions, role_decisions)
    )
    whole, *partial = (
        replace(local, types=replace(of_types, values=of_types.values | _SET_WEIGHTS), roles=of_roles)
        for of_types, of_roles in zip(*fitted, strict=True)
    )
    of_folds = ([part for part in held_out if part.gold.document in fold] for fold in folds)
    return whole, list(map(propose, of_folds, partial, strict=True))


def _fit_with_folds(fitting: list[Sourced], choosing: list[Sourced], folds: list[list[str]]) -> list[LogLinearModel]:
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


def _merit(predictions: Predictions, scope: Scope, setting: str) -> float:
    scores = score(predictions, scope)
    triggers, arguments = (precision_recall_f1(counts)[2] for counts in (scores.triggers, scores.arguments))
    log.info("Trigger F1 %.2f and argument F1 %.2f with %s", triggers, arguments, setting)
    return triggers + arguments


def _calibration(judged: Sequence[tuple[EventDecision | RoleDecision, bool]]) -> Calibration:
    inputs = [(log_odds(decision.option.probability), total(decision.support)) for decision, _ in judged]
    fitted = LogisticRegression().fit(inputs, [is_right for _, is_right in judged])
    return Calibration(*np.append(fitted.coef_[0], fitted.intercept_).round(3).tolist())


def _write(folder: Path, weights: dict[str, object]) -> None:
    write_table(folder, "weights", weights)
    write_manifest(folder)
