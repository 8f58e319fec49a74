"""The CoNLL measures of coreference, for two clusterings of the same mentions. Singletons count."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

MEASURES = ("MUC", "B-cubed", "CEAF-e", "CoNLL F1", "pair precision", "pair recall")


def coreference_scores(gold: Sequence[Hashable], found: Sequence[Hashable]) -> list[float]:
    """Each of `MEASURES`, in percent, from the cluster of each mention."""
    both, keys, responses = Counter(zip(gold, found, strict=True)), Counter(gold), Counter(found)
    count, sides = len(gold), (responses, keys)
    muc = [(count - len(both)) / max(count - len(side), 1) for side in sides]
    cubed = [
        sum(n * n / side[pair[at]] for pair, n in both.items()) / count for at, side in zip((1, 0), sides, strict=True)
    ]
    rows, columns = ({name: index for index, name in enumerate(side)} for side in (keys, responses))
    likeness = np.zeros((len(rows), len(columns)))
    for (key, response), n in both.items():
        likeness[rows[key], columns[response]] = 2 * n / (keys[key] + responses[response])
    aligned = likeness[linear_sum_assignment(likeness, maximize=True)].sum()
    f1 = [2 * p * r / (p + r or 1) for p, r in (muc, cubed, [aligned / len(side) for side in sides])]
    right, *made = (sum(n * (n - 1) for n in side.values()) for side in (both, *sides))
    return [100 * value for value in (*f1, sum(f1) / 3, *(right / max(each, 1) for each in made))]
