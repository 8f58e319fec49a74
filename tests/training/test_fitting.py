from random import Random

import numpy as np
import pytest

from eventgraph.extraction.log_linear import SHARED, Context, LogLinearModel, Option
from eventgraph.training.corpora.examples import fingerprint
from eventgraph.training.corpora.framenet import annotated_parts, exemplars
from eventgraph.training.fitting.log_linear import Decision, TrainingSet


def test_fitting_finds_the_model_that_made_the_data():
    random = Random(0)
    truth = LogLinearModel({"v": 1.5}, {SHARED: {"x": -1.0}, "A": {"y": 2.0}}, {"B": np.array([1, -1], np.float32)})
    decisions = []
    for _ in range(6000):
        options = [Option((label,), {"v": random.gauss(0, 1)}) for label in random.sample("ABC", random.randint(1, 3))]
        context = Context(random.sample("xyz", 2), np.array([random.gauss(0, 1) for _ in "12"], np.float32), options)
        shares = truth.probabilities(context)
        decisions.append(Decision(context, random.choices([*range(len(options)), None], [*shares, 1 - sum(shares)])[0]))
    fitted = LogLinearModel.from_table(TrainingSet(decisions).fit(0.1).to_table())
    for context, _, _ in decisions[:100]:
        assert fitted.probabilities(context) == pytest.approx(truth.probabilities(context), abs=0.07)


@pytest.mark.usefixtures("_framenet")
def test_no_test_sentence_is_trained_on(data):
    parts = annotated_parts(data)
    test = {fingerprint(sentence.text) for sentence in parts["test"]}
    assert len({sentence.document for sentence in parts["test"]}) == 23
    others = [*parts["dev"], *parts["stack"], *parts["train"], *exemplars()]
    assert test.isdisjoint(fingerprint(sentence.text) for sentence in others)
