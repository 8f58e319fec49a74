"""Fitting a whole model: its hidden units, then its weights for triggers and for roles."""

from collections.abc import Mapping, Sequence

from threadpoolctl import threadpool_limits

from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.semafor.model import Semafor, Weights
from eventgraph.extraction.semafor.training.roles import fit_roles
from eventgraph.extraction.semafor.training.sentences import LabelledSentence
from eventgraph.extraction.semafor.training.triggers import TypeLearner, trigger_finder
from eventgraph.model_folder import ModelFolder


def fit(
    roles: Mapping[str, Sequence[str]], training: Sequence[LabelledSentence], dev: Sequence[LabelledSentence] = ()
) -> Semafor:
    """Learn a model for these types and their roles. Its confidences are calibrated on `dev`, or else on folds.

    Raw text has no gold mentions, so one set of weights does without them. Data that has them gives a second set.
    """
    entity_types = EntityTypes(ModelFolder().table("structure")["entity types"])
    finder = trigger_finder(training)

    def fit_weights(sentences: Sequence[LabelledSentence], dev_sentences: Sequence[LabelledSentence]) -> Weights:
        types = TypeLearner(finder, entity_types).fit(sentences, dev_sentences)
        return Weights(types, fit_roles(roles, entity_types, sentences, dev_sentences))

    with threadpool_limits(1):  # the arrays are too small to share out
        weights = fit_weights(_as_raw_text(training), _as_raw_text(dev))
        for_gold_mentions = None
        if any(each.events and each.sentence.gold_mentions for each in training):
            for_gold_mentions = fit_weights(_with_gold_mentions(training), _with_gold_mentions(dev))
    return Semafor(finder, entity_types, weights, for_gold_mentions)


def _as_raw_text(sentences: Sequence[LabelledSentence]) -> list[LabelledSentence]:
    return [each.without_mentions() for each in sentences]


def _with_gold_mentions(sentences: Sequence[LabelledSentence]) -> list[LabelledSentence]:
    return [each for each in sentences if each.sentence.gold_mentions is not None]
