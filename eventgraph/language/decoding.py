"""The encoder's scores for single words, made into a tree and into names."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from eventgraph.language.sentence import ROOT, Name


def decode_tree(arcs: NDArray[np.float32]) -> list[int]:
    """Each word's head, given log-probabilities `arcs[word, head]` whose diagonal stands for being the root.

    Every word takes its best head; where that leaves a cycle, the word that loses least by it is moved out.
    """
    root = int(arcs.diagonal().argmax())
    scores = arcs.copy()
    np.fill_diagonal(scores, -np.inf)
    heads: list[int] = scores.argmax(1).tolist()
    heads[root] = ROOT
    while cycle := _find_cycle(heads):
        outside = [word for word in range(len(heads)) if not _hangs_from(word, cycle, heads)]
        losses = scores[cycle, [heads[word] for word in cycle]][:, None] - scores[np.ix_(cycle, outside)]
        row, column = divmod(int(losses.argmin()), len(outside))
        heads[cycle[row]] = outside[column]
    return heads


def _find_cycle(heads: list[int]) -> list[int]:
    rooted = {ROOT}
    for start in range(len(heads)):
        path: list[int] = []
        word = start
        while word not in rooted:
            if word in path:
                return path[path.index(word) :]
            path.append(word)
            word = heads[word]
        rooted.update(path)
    return []


def _hangs_from(word: int, cycle: list[int], heads: list[int]) -> bool:
    seen = {ROOT}
    while word not in seen:
        seen.add(word)
        word = heads[word]
    return word in cycle


def decode_names(tags: Sequence[str]) -> list[Name]:
    """Spans from BIO tags. A name whose words disagree on its kind takes that of its first."""
    names: list[Name] = []
    for word, tag in enumerate(tags):
        if tag.startswith("I-") and names and names[-1].end == word:
            names[-1] = names[-1]._replace(end=word + 1)
        elif tag != "O":
            names.append(Name(word, word + 1, tag[2:]))
    return names
