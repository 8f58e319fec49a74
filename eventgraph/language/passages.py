"""Passages, whose events are decided together, and the runs of sentences in them that keep to one subject."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, batched, pairwise

from eventgraph.language.sentence import ROOT, Sentence

_MAX_SENTENCES = 20  # bounds the memory and the ILP, however long an article is
_PARTICIPANT_RELATIONS = ("nsubj", "obj", "iobj")
_DEFINITE = frozenset({"the", "this", "that", "these", "those"})


def passages(sentences: Iterable[Sentence]) -> Iterator[Sequence[Sentence]]:
    return batched(sentences, _MAX_SENTENCES, strict=False)


def run_numbers(passage: Sequence[Sentence]) -> list[int]:
    """A number for each sentence. It has that of the one before if they share a subject or object (Li et al., V-B)."""
    breaks = (not _refers_back(sentence, earlier) for earlier, sentence in pairwise(passage))
    return list(accumulate(breaks, initial=0))


def _refers_back(sentence: Sentence, earlier: Sentence) -> bool:
    """Whether a subject or object repeats one of the earlier sentence, or the main subject is a pronoun for one."""
    before = _participants(earlier)
    nouns = {_noun(earlier, word) for word in before if earlier.upos[word] != "PRON"}
    for word in _participants(sentence):
        if sentence.upos[word] == "PRON":
            is_main = sentence.heads[sentence.heads[word]] == ROOT
            if is_main and any(_agrees(sentence.lemmas[word], earlier, other) for other in before):
                return True
        elif _noun(sentence, word) in nouns and _is_definite(sentence, word):
            return True
    return False


def _participants(sentence: Sentence) -> list[int]:
    return [word for word, relation in enumerate(sentence.relations) if relation.startswith(_PARTICIPANT_RELATIONS)]


def _noun(sentence: Sentence, word: int) -> str:
    """A name counts by its last word, so that a surname finds the full name."""
    name = sentence.name_at.get(word)
    return sentence.lemmas[name.end - 1 if name else word]


def _is_definite(sentence: Sentence, word: int) -> bool:
    return word in sentence.name_at or any(
        sentence.lemmas[det] in _DEFINITE for det in sentence.dependents(word, "det")
    )


def _agrees(pronoun: str, sentence: Sentence, word: int) -> bool:
    if sentence.upos[word] == "PRON":
        return pronoun == sentence.lemmas[word] and pronoun != "it"
    kind, is_plural = sentence.mention_kinds[word], "Number=Plur" in sentence.features[word]
    if pronoun in ("he", "she"):
        return kind == "person" and not is_plural
    return is_plural if pronoun == "they" else pronoun == "it" and kind == "organization"
