"""Fine-grained entity types: K-means over WordNet's descriptions of nouns (Li et al., section IV-B)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from nltk.corpus import wordnet
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

_CLUSTERS = 100
_MIN_NOUNS_A_TERM = 5  # a term that describes fewer nouns cannot bring any together


def noun_clusters(words: Iterable[str]) -> dict[str, list[str]]:
    """The common nouns among `words`, by cluster. A cluster is named for the narrowest sense over most of its nouns."""
    senses = {word: sense for word in words if len(word) > 2 and (sense := _usual_sense(word))}
    vectoriser = TfidfVectorizer(analyzer=_description, min_df=_MIN_NOUNS_A_TERM, binary=True)
    numbers = KMeans(_CLUSTERS, n_init=1, random_state=0).fit_predict(vectoriser.fit_transform(senses.values()))
    members = defaultdict(list)
    for word, number in zip(senses, numbers.tolist(), strict=True):
        members[number].append(word)
    return {f"{_name([senses[noun] for noun in nouns])}-{n}": sorted(nouns) for n, nouns in sorted(members.items())}


def _usual_sense(word: str) -> Any:
    return next((lemma.synset() for lemma in wordnet.lemmas(word, "n") if lemma.name() == word), None)


def _description(sense: Any) -> list[str]:
    """The sense's synonyms, hypernyms and related words."""
    related = [other.name() for lemma in sense.lemmas() for other in lemma.derivationally_related_forms()]
    return [sense.lexname(), *sense.lemma_names(), *(broader.name() for broader in _hypernyms(sense)), *related]


def _hypernyms(sense: Any) -> set[Any]:
    return {broader for path in sense.hypernym_paths() for broader in path}


def _name(senses: list[Any]) -> str:
    counts = Counter(broader for sense in senses for broader in _hypernyms(sense))
    common = [broader for broader, count in counts.items() if count > 0.6 * len(senses)]
    return str(max(common, key=lambda broader: (broader.max_depth(), broader.name())).lemma_names()[0])
