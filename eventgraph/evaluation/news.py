"""Events in our own labelled news, and what joint inference adds to the local model there and on FrameNet."""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from eventgraph.evaluation.events import MEASURES, measures
from eventgraph.evaluation.pipeline_model import decide_locally
from eventgraph.evaluation.statistics import f1_interval
from eventgraph.evaluation.table import Table
from eventgraph.extraction.extractor import Extractor
from eventgraph.extraction.mln import Prior
from eventgraph.interpretation.status import event_status
from eventgraph.training.fitting.extractor import Passages, merit
from eventgraph.training.fitting.scoring import Counts, Predictions, Scope, precision_recall_f1, predict, score

_THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55)


def news_events(predictions: Predictions, scope: Scope) -> Table:
    scores = score(predictions, scope)
    rows = [["triggers in news", *measures(scores.triggers)], ["arguments in news", *measures(scores.arguments)]]
    for role in ("Time", "Place"):
        only = replace(scope, news_roles={name: roles & {role} for name, roles in scope.news_roles.items()})
        rows.append([f"{role} alone", *measures(score(predictions, only).arguments)])
    is_right = _statuses_right(predictions)
    rows.append(["status of the right triggers, accuracy", "", "", f"{100 * sum(is_right) / len(is_right):.1f}", ""])
    return Table(
        f"{len(predictions)} sentences of model-labelled news; all types and roles; exact spans", ("", *MEASURES), rows
    )


def _statuses_right(predictions: Predictions) -> list[bool]:
    is_right = []
    for gold, found in predictions.items():
        statuses = {(each.trigger, each.frame): each.status for each in gold.annotations}
        for sentence, event in found:
            start, end = event.option.trigger[:2]
            if status := statuses.get((sentence.characters(start, end), event.option.type)):
                has_fillers = any(filler.option.start != start for filler in event.fillers)
                is_right.append(event_status(sentence, start, end, has_fillers) == status)
    return is_right


def joint_gain(extractor: Extractor, scored: dict[str, Passages], dev: Passages, scope: Scope) -> Table:
    """The local model gets the thresholds that suit it best on dev, so that the joint one wins nothing by its own."""
    priors = (Prior(for_types, for_roles, 0.0) for for_types, for_roles in product(_THRESHOLDS, _THRESHOLDS[:4]))
    prior = max(priors, key=lambda each: merit(predict(dev, partial(decide_locally, prior=each)), scope, str(each)))
    counts: dict[str, list[Counts]] = {
        name: [
            score(predict(passages, decide), scope).arguments
            for decide in (partial(decide_locally, prior=prior), extractor.decide)
        ]
        for name, passages in scored.items()
    }
    counts["together"] = [np.concatenate(parts) for parts in zip(*counts.values(), strict=True)]
    rows = []
    for name, (local, joint) in counts.items():
        before, after = precision_recall_f1(local)[2], precision_recall_f1(joint)[2]
        interval = "{:+.2f} to {:+.2f}".format(*f1_interval(joint, local))
        rows.append([name, f"{before:.1f}", f"{after:.1f}", f"{after - before:+.1f}", interval])
    return Table("Argument F1, joint less local", ("", "local", "joint", "gain", "95% interval"), rows)
