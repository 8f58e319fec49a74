"""Fit the log-linear models on sentences that the encoder never saw, and choose their settings on dev."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from eventgraph.extraction.candidates import CandidateFinder
from eventgraph.extraction.extractor import Extractor
from eventgraph.extraction.features import EXPANDED, role_features, type_features
from eventgraph.extraction.log_linear import LogLinearModel
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder, write_manifest, write_table
from eventgraph.schema.types import Schema
from eventgraph.training.framenet import AnnotatedSentence
from eventgraph.training.log_linear_fit import Decision, fit_weights, log_likelihood
from eventgraph.training.scoring import AnalysedSentence, analysed, placed, score

log = logging.getLogger(__name__)

_PENALTIES = (3, 10, 30, 100)
_THRESHOLDS = (0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
_EXEMPLAR = "exemplar"
_EXEMPLAR_WEIGHT = 0.3
# FrameNet never marks a word that it lacks, so no annotation can fit this weight: it is a prior.
_EXPANDED_WEIGHT = -0.5


def fit_log_linear_models(
    folder: Path, held_out: Iterable[AnnotatedSentence], dev: Iterable[AnnotatedSentence], schema: Schema
) -> None:
    """Add `weights.json` and the manifest to a folder that holds an exported network."""
    write_table(folder, "weights", {})
    write_manifest(folder)
    model = ModelFolder(folder)
    analyser, candidates = Analyser(model), CandidateFinder(model)
    fitting, choosing = analysed(held_out, analyser), analysed(dev, analyser)
    types = _best_fit(*(list(_type_decisions(part, candidates)) for part in (fitting, choosing)))
    roles = _best_fit(*(list(_role_decisions(part, candidates, schema)) for part in (fitting, choosing)))
    extractor = Extractor(
        candidates, LogLinearModel(types | {EXPANDED: _EXPANDED_WEIGHT}, 0), LogLinearModel(roles, 0.4)
    )
    extractor = max(
        (replace(extractor, types=replace(extractor.types, threshold=value)) for value in _THRESHOLDS),
        key=lambda tried: score(choosing, tried, schema).triggers.f1,
    )
    extractor = max(
        (replace(extractor, roles=replace(extractor.roles, threshold=value)) for value in _THRESHOLDS),
        key=lambda tried: score(choosing, tried, schema).arguments.f1,
    )
    scores = score(choosing, extractor, schema)
    log.info("Dev F1: triggers %.1f, arguments %.1f", scores.triggers.f1, scores.arguments.f1)
    write_table(folder, "weights", {"types": asdict(extractor.types), "roles": asdict(extractor.roles)})
    write_manifest(folder)


def _best_fit(fitting: Sequence[Decision], choosing: Sequence[Decision]) -> dict[str, float]:
    fits = (fit_weights(fitting, penalty) for penalty in _PENALTIES)
    best = max(fits, key=lambda weights: log_likelihood(choosing, weights))
    return {name: weight for name, weight in best.items() if name != _EXEMPLAR}


def _decision(options: list[dict[str, float]], is_right: list[bool], gold: AnnotatedSentence) -> Decision:
    answer = is_right.index(True) if any(is_right) else None
    if gold.document:
        return Decision(options, answer)
    return Decision([option | {_EXEMPLAR: 3.0} for option in options], answer, _EXEMPLAR_WEIGHT)


def _type_decisions(sentences: list[AnalysedSentence], candidates: CandidateFinder) -> Iterator[Decision]:
    for sentence in sentences:
        for part in sentence.parts:
            events = dict(placed(part, sentence.gold.annotations))
            for trigger in candidates.triggers(part):
                is_judged = sentence.gold.document or any(event[:2] == trigger[:2] for event in events)
                if is_judged and not any(option.sense.is_expanded for option in trigger.options):
                    is_right = [
                        (trigger.start, trigger.end, option.sense.frame) in events for option in trigger.options
                    ]
                    yield _decision(type_features(part, trigger), is_right, sentence.gold)


def _role_decisions(
    sentences: list[AnalysedSentence], candidates: CandidateFinder, schema: Schema
) -> Iterator[Decision]:
    for sentence in sentences:
        marked = [a for a in sentence.gold.annotations if a.frame in schema.types and a.fillers is not None]
        for part in sentence.parts:
            events = dict(placed(part, marked))
            for (event, annotation), fillers in zip(
                events.items(), candidates.fillers(part, list(events)), strict=True
            ):
                for filler in fillers:
                    span = part.characters(filler.start, filler.end)
                    is_right = [(option.role, span) in (annotation.fillers or ()) for option in filler.options]
                    yield _decision(role_features(part, event[:2], event[2], filler), is_right, sentence.gold)
