import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from eventgraph.language.decoding import decode_tree
from eventgraph.language.lemmas import apply_lemma_rule, lemma_rule
from eventgraph.language.sentence import ROOT


def test_tags_tree_and_names(analyser):
    (sentence,) = analyser.analyse("Maria Lopez bought two companies in Chile.")
    assert sentence.upos == ["PROPN", "PROPN", "VERB", "NUM", "NOUN", "ADP", "PROPN", "PUNCT"]
    assert sentence.lemmas[2:5] == ["buy", "two", "company"]
    assert [(sentence.heads[word], sentence.relations[word]) for word in (0, 2, 4)] == [
        (2, "nsubj"),
        (ROOT, "root"),
        (2, "obj"),
    ]
    assert sentence.names[0] == (0, 2, "PERSON")
    assert sentence.names[-1] == (6, 7, "GPE")


@given(st.integers(1, 12), st.integers(0, 10**6))
def test_any_scores_give_a_tree(size, seed):
    heads = decode_tree(np.random.default_rng(seed).normal(size=(size, size)).astype(np.float32))
    assert heads.count(ROOT) == 1
    for word in range(size):
        for _ in range(size):
            word = ROOT if word == ROOT else heads[word]
        assert word == ROOT


@given(st.text("abcy", min_size=1), st.text("abcy", min_size=1))
def test_a_lemma_rule_gives_its_lemma(word, lemma):
    assert apply_lemma_rule(word, lemma_rule(word, lemma)) == lemma
