"""The summarisers that Table 14 sets EventRank beside. Each puts a topic's sentences in order of merit."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from eventgraph.analysis.eventrank.scores import page_rank

_DAMPING = 0.85
_LEXRANK_THRESHOLD = 0.1


def baselines(documents: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    sentences = [sentence for document in documents for sentence in document]
    weighted = TfidfVectorizer(stop_words="english").fit_transform(sentences)
    words = CountVectorizer(stop_words="english", binary=True).fit_transform(sentences)
    sizes = np.log(np.asarray(words.sum(axis=1)).clip(2))
    graphs = {
        "TextRank": (words @ words.T).toarray() / (sizes + sizes.T),
        "LexRank": (weighted @ weighted.T).toarray() > _LEXRANK_THRESHOLD,
    }
    scores = {
        "Lead": -np.array([place for document in documents for place in range(len(document))]),
        "Centroid": weighted @ np.asarray(weighted.mean(axis=0)).ravel(),
        **{
            name: page_rank((graph * (1 - np.eye(len(graph)))).astype(np.float32), _DAMPING)
            for name, graph in graphs.items()
        },
    }
    return {name: [sentences[at] for at in np.argsort(-merit, kind="stable")] for name, merit in scores.items()}
