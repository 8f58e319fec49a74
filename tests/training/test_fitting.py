from random import Random

import pytest

from eventgraph.extraction.log_linear import LogLinearModel
from eventgraph.training.examples import fingerprint
from eventgraph.training.framenet import annotated_parts
from eventgraph.training.log_linear_fit import Decision, fit_weights
from eventgraph.training.scoring import Tally


def test_fitting_finds_the_weights_that_made_the_data():
    random, truth = Random(0), LogLinearModel({"a": 1.5, "b": -1.0}, 0)
    decisions = []
    for _ in range(4000):
        options = [{name: random.gauss(0, 1) for name in "ab"} for _ in range(random.randint(1, 3))]
        shares = truth.probabilities(options)
        decisions.append(Decision(options, random.choices([*range(len(options)), None], [*shares, 1 - sum(shares)])[0]))
    assert fit_weights(decisions, 0.1) == pytest.approx(truth.weights, abs=0.1)


def test_scores():
    tally = Tally()
    tally.add("abc", "abde")
    assert (tally.precision, tally.recall, tally.f1) == pytest.approx((200 / 3, 50, 400 / 7))


@pytest.mark.usefixtures("_framenet")
def test_no_test_sentence_is_trained_on(data):
    from eventgraph.training.framenet import exemplars

    parts = annotated_parts(data)
    test = {fingerprint(sentence.text) for sentence in parts["test"]}
    assert len({sentence.document for sentence in parts["test"]}) == 23
    others = [*parts["dev"], *parts["stack"], *parts["train"], *exemplars()]
    assert test.isdisjoint(fingerprint(sentence.text) for sentence in others)
