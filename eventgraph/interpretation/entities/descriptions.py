"""Nouns that stand for a name: "Mayor Sandel", "Sandel, the mayor", and later "the mayor"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from eventgraph.language.sentence import ROOT, Sentence

_PLACES_OF = frozenset("city town village province state region island district county".split())
_FOR_ANY_FIRM = ("company", "firm")


def described_name(sentence: Sentence, noun: int, names: Mapping[int, str]) -> int | None:
    """Return a word of the name that the noun is set beside, if there is one."""
    beside = sentence.dependents(noun, "appos", "flat")
    is_one_among_others = any(  # "the largest city of Greece"
        sentence.xpos[word] == "JJS" or sentence.lemmas[word] in ("capital", "main", "second")
        for word in sentence.dependents(noun, "amod", "compound")
    )
    if sentence.lemmas[noun] in _PLACES_OF and not is_one_among_others:
        beside += [word for word in sentence.dependents(noun, "nmod") if sentence.lemmas[noun + 1 : noun + 2] == ["of"]]
    head = sentence.heads[noun]
    if head != ROOT and sentence.relations[noun] in ("appos", "nmod:desc"):
        beside.append(head)
    if (following := sentence.name_at.get(noun + 1)) and following.kind == "PERSON":
        is_title = sentence.mention_kinds[noun] == "person" and sentence.relations[noun] == sentence.relations[noun + 1]
        if sentence.relations[noun] in ("compound", "nmod:desc") or head == noun + 1 or is_title:
            beside.append(noun + 1)
    is_one = "Number=Plur" not in sentence.features[noun]
    return next((word for word in beside if word in names and is_one), None)


class Descriptions:
    def __init__(self) -> None:
        # For each noun, the names that it has described, with the words that it then had about it.
        self._names: defaultdict[str, dict[str | None, set[str]]] = defaultdict(dict)

    def note(self, sentence: Sentence, noun: int, name: str | None) -> None:
        """Note that a noun describes this name or, with None, someone or something that has no name."""
        self._names[sentence.lemmas[noun]].setdefault(name, set()).update(_modifiers(sentence, noun))

    def note_organization(self, name: str, is_subject: bool) -> None:
        """Note the nouns that can stand for a name: "the authority" for Northern Rail Authority, or "the company"."""
        nouns = [name.rpartition(" ")[2].lower()] if " " in name else []
        if is_subject:
            nouns += _FOR_ANY_FIRM
        for noun in nouns:
            self._names[noun].setdefault(name, set())

    def referent(self, sentence: Sentence, noun: int) -> str | None:
        """Return the name that a definite noun stands for, if only one fits and the noun has no new modifier."""
        known = self._names.get(sentence.lemmas[noun], {})
        is_definite = any(sentence.lemmas[word] == "the" for word in sentence.dependents(noun, "det"))
        if len(known) != 1 or not is_definite or "Number=Plur" in sentence.features[noun]:
            return None
        ((name, words),) = known.items()
        return name if words.issuperset(_modifiers(sentence, noun)) else None


def _modifiers(sentence: Sentence, noun: int) -> Iterator[str]:
    return (sentence.lemmas[word] for word in sentence.dependents(noun, "amod", "compound", "nmod", "nummod", "acl"))
