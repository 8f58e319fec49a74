"""The weights of the pronoun model, from GUM's training documents."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from eventgraph.interpretation.entities.coreference import Coreference
from eventgraph.interpretation.entities.pronouns import Choice, Mention
from eventgraph.language.sentence import Sentence
from eventgraph.training.corpora.knowledge import GumDocument

_L2 = 1.0

type _Example = list[tuple[list[str], bool]]  # each choice's features, and whether it is right


def fit_pronouns(documents: Iterable[tuple[GumDocument, Sequence[Sentence]]]) -> dict[str, float]:
    """Makes the right antecedents likeliest together, since any one of them will do."""
    examples = [example for document, sentences in documents for example in _examples(document, sentences)]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(dict.fromkeys(features, 1) for example in examples for features, _ in example)
    is_right = np.array([right for example in examples for _, right in example])
    owner = np.repeat(np.arange(len(examples)), list(map(len, examples)))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        mass = np.exp(matrix @ weights)
        every, right = np.bincount(owner, mass), np.bincount(owner, mass * is_right)
        slope = matrix.T @ (mass / every[owner] - mass * is_right / right[owner])
        return np.log(every / right).sum() + _L2 * weights @ weights / 2, slope + _L2 * weights

    fitted = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(vectorizer.feature_names_, fitted, strict=True)}


def _examples(document: GumDocument, sentences: Sequence[Sentence]) -> list[_Example]:
    examples: list[_Example] = []

    def clusters(mention: Mention) -> set[str]:
        return document.clusters.get(sentences[mention.sentence].tokens[mention.word].start, set())

    def choose_by_gold(pronoun: Mention, options: Sequence[Choice]) -> str | None:
        right = [mention for mention, _ in options if mention and clusters(mention) & clusters(pronoun)]
        examples.append(
            [
                (features, any(mention is each for each in right) if right else not mention)
                for mention, features in options
            ]
        )
        return next((mention.name for mention in right if mention.name), None)

    coreference = Coreference(choose_by_gold)
    for sentence in sentences:
        coreference.read(sentence)
    return examples
