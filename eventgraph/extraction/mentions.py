"""The phrases of a dependency tree that could be arguments."""

from eventgraph.language.sentence import ROOT, Sentence

_NOT_PHRASES = ("punct", "det", "case", "mark", "cc", "aux", "cop", "flat", "fixed", "compound:prt")
_AFTERTHOUGHTS = ("acl", "appos", "conj", "advcl", "parataxis")


def tree_mentions(sentence: Sentence) -> list[tuple[int, int]]:
    """Each word with all below it; also without its preposition, and without a clause or conjunct that trails it."""
    size = len(sentence.heads)
    firsts, ends = list(range(size)), list(range(1, size + 1))
    for word in sorted(range(size), key=lambda word: -len(sentence.lineages[word])):
        if (head := sentence.heads[word]) != ROOT and sentence.relations[word] != "punct":
            firsts[head], ends[head] = min(firsts[head], firsts[word]), max(ends[head], ends[word])
    spans = set()
    for word, relation in enumerate(sentence.relations):
        if not relation.startswith(_NOT_PHRASES):
            openers = [child + 1 for child in sentence.dependents(word, "case", "cc") if child == firsts[word] < word]
            closers = [
                _before_punctuation(sentence, firsts[child]) for child in sentence.dependents(word, *_AFTERTHOUGHTS)
            ]
            spans.add((word, word + 1))
            spans.update(
                (first, end) for first in (firsts[word], *openers) for end in (ends[word], *closers) if word < end
            )
    return sorted(spans)


def _before_punctuation(sentence: Sentence, end: int) -> int:
    return end - 1 if end and sentence.upos[end - 1] == "PUNCT" else end
