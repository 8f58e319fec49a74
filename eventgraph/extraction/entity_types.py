"""Fine-grained entity types (Li et al., section IV-B): clusters of nouns that WordNet describes alike."""

from collections.abc import Mapping, Sequence

from eventgraph.language.sentence import Sentence

# A name or pronoun takes the cluster of the noun for what it is.
_NOUN_FOR_NAME = {
    "PERSON": "man",
    "NORP": "people",
    "ORG": "company",
    "GPE": "city",
    "LOC": "area",
    "FAC": "building",
    "DATE": "month",
    "TIME": "month",
    "MONEY": "money",
    "PERCENT": "percentage",
}
_NOUN_FOR_PRONOUN = dict.fromkeys(("i", "you", "he", "she", "who"), "man") | dict.fromkeys(("we", "they"), "people")


class EntityTypes:
    def __init__(self, clusters: Mapping[str, Sequence[str]]) -> None:
        """`clusters` holds the nouns of each type."""
        self._of_noun = {noun: name for name, nouns in clusters.items() for noun in nouns}

    def of(self, sentence: Sentence, head: int) -> str:
        """The type of the mention with this head. What is no known noun has its part of speech for a type."""
        upos, lemma, name = sentence.upos[head], sentence.lemmas[head], sentence.name_at.get(head)
        if name and name.kind in _NOUN_FOR_NAME:
            return self._of_noun[_NOUN_FOR_NAME[name.kind]]
        noun = lemma if upos in ("NOUN", "PROPN") else _NOUN_FOR_PRONOUN.get(lemma, "")
        return self._of_noun.get(noun, upos)
