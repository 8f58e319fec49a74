from pathlib import Path

import numpy as np
import pytest

from eventgraph.evaluation.conll import coreference_scores
from eventgraph.evaluation.language import syntax_scores
from eventgraph.evaluation.statistics import calibration_error, f1_interval
from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.extractor import EventDecision, RoleDecision
from eventgraph.extraction.local import EventOption, RoleOption
from eventgraph.training.corpora.framenet import AnnotatedSentence, Annotation
from eventgraph.training.fitting.scoring import Scope, precision_recall_f1, score

TEXT = "Rebels killed people and fled"


def mention(word, name, *roles):
    fillers = [RoleDecision(RoleOption(*role, 1.0, ""), 1.0, []) for role in roles]
    return EventDecision(EventOption(Trigger(word, word + 1), name, "", 1.0, []), 1.0, [], fillers)


def test_what_counts_as_right(analyser):
    (sentence,) = analyser.analyse(TEXT)
    killing = Annotation("Killing", "kill.v", (7, 13), (("Killer", (0, 6)), ("Victim", (14, 20))))
    fleeing = Annotation("Fleeing", "flee.v", (25, 29), (("Self_mover", (0, 6)),))
    found = [
        mention(1, "Killing", ("Killer", 0, 1), ("Victim", 2, 4), ("Manner", 4, 5)),
        mention(4, "Motion", ("Theme", 0, 1)),
    ]
    predictions = {
        AnnotatedSentence(TEXT, (killing, fleeing)): [(sentence, each) for each in found],
        AnnotatedSentence(TEXT, ()): [(sentence, mention(1, "Killing"))],
    }
    roles = {"Killing": {"Killer", "Victim"}, "Fleeing": {"Self_mover"}, "Motion": {"Theme"}}
    totals = [counts.sum(0).tolist() for counts in score(predictions, Scope(roles))]
    assert totals == [[2, 2, 2], [1, 2, 2], [2, 3, 3], [1, 3, 3]]
    assert precision_recall_f1(score(predictions, Scope(roles, all_sentences=True)).triggers) == pytest.approx(
        (100 / 3, 50, 40)
    )


def test_intervals():
    counts = np.array([[1, 1, 1], [0, 1, 1]] * 200)
    assert f1_interval(counts) == pytest.approx((45.1, 54.9), abs=0.6)  # 1.96 standard errors of a fair coin
    assert f1_interval(counts, counts) == (0, 0)


def test_calibration_error():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    assert calibration_error([(1.0, False), (0.25, True)]) == pytest.approx(0.875)


def test_a_wrong_label_costs_las_alone(analyser):
    rows = ["Dogs dog NOUN 2 obj", "bit bite VERB 0 root", "him he PRON 2 obj", ". . PUNCT 2 punct"]
    lines = ["{} {} {} {} _ _ {} {} _ _".format(n, *row.split()).replace(" ", "\t") for n, row in enumerate(rows, 1)]
    Path("a.conllu").write_text("\n".join(["# text = Dogs bit him.", *lines, "", ""]))
    words, sentences, upos, _, uas, las = syntax_scores(Path("a.conllu"), analyser)
    assert (words, sentences, upos, uas, las) == (100, 100, 100, 100, 75)


def test_coreference_scores_on_a_worked_example():
    muc, b_cubed, ceaf, *_ = coreference_scores("1112222", "xxyyzzz")
    precision, recall = 6 / 7, (5 / 3 + 10 / 4) / 7
    assert muc == pytest.approx(100 * 2 * (3 / 4) * (3 / 5) / (3 / 4 + 3 / 5))
    assert b_cubed == pytest.approx(100 * 2 * precision * recall / (precision + recall))
    assert ceaf == pytest.approx(100 * 2 * (4 / 5 + 6 / 7) / 5)
    assert coreference_scores("1122", "aabb")[:4] == [100] * 4
