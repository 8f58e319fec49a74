"""The forms in which a lexical unit such as "lay off.v" stands in text."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from functools import cache

from nltk.corpus import wordnet

from eventgraph.language.tokens import tokenize
from eventgraph.schema.lexicon import unit_lemma

_EXCEPTION_FILES = {"v": "verb.exc", "n": "noun.exc"}
_MAY_DOUBLE = re.compile("[^aeiou][aeiou][bdgklmnprt]$")  # as "nab" does in "nabbed"
_RESPELLINGS = (
    ("iz(e|ation)$", r"is\1"),
    ("is(e|ation)$", r"iz\1"),
    ("yze$", "yse"),
    ("yse$", "yze"),
    ("or$", "our"),
    ("our$", "or"),
    ("ense$", "ence"),
    ("ence$", "ense"),
)


def split_unit(unit: str) -> tuple[list[str], str]:
    """A unit's tokens and part of speech."""
    return [token.form for token in tokenize(unit_lemma(unit))], unit.rpartition(".")[2]


def unit_forms(unit: str, irregular: Mapping[str, Mapping[str, set[str]]] | None = None) -> set[str]:
    """Each form as lower-case tokens joined by spaces. A verb inflects its first word and a noun its last.

    WordNet gives other spellings and irregular forms, unless `irregular` has the latter, by part of speech and lemma.
    """
    words, part_of_speech = split_unit(unit)
    if not words or part_of_speech not in _EXCEPTION_FILES:
        return {" ".join(words)} - {""}
    is_head_first = part_of_speech == "v" and words[1:2] != ["-"] and words[0] != "there"
    head = 0 if is_head_first else len(words) - 1
    word = words[head]
    if irregular is None:
        forms = {form for spelling in spellings(word) for form in _inflections(spelling, part_of_speech)}
    else:
        forms = _regular_forms(word, part_of_speech) | irregular[part_of_speech].get(word, set())
        if part_of_speech == "v" and _MAY_DOUBLE.search(word):
            forms |= {f"{word}{word[-1]}ed", f"{word}{word[-1]}ing"}
    return {" ".join([*words[:head], form, *words[head + 1 :]]) for form in forms}


def lemma_table(words: Container[str], part_of_speech: str) -> dict[str, str]:
    """For each of the words that is an inflected verb or noun, its commonest lemma in WordNet."""
    found = defaultdict(list)
    for lemma in wordnet.all_lemma_names(part_of_speech):
        for form in _inflections(lemma, part_of_speech) - {lemma} if lemma.isalpha() and len(lemma) > 1 else ():
            if form in words:
                found[form].append(lemma)

    def uses(lemma: str) -> tuple[int, str]:
        return sum(sense.count() + 1 for sense in wordnet.lemmas(lemma, part_of_speech)), lemma

    return {form: lemmas[0] if len(lemmas) == 1 else max(lemmas, key=uses) for form, lemmas in sorted(found.items())}


def with_s(word: str) -> str:
    """The regular plural, or third person singular."""
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def spellings(word: str) -> set[str]:
    """The word in British and American spelling."""
    respelt = {re.sub(pattern, ending, word) for pattern, ending in _RESPELLINGS}
    return {word} | {other for other in respelt - {word} if set(wordnet.synsets(other)) & set(wordnet.synsets(word))}


def _inflections(word: str, part_of_speech: str) -> set[str]:
    irregular = _irregular_forms(part_of_speech).get(word, set())
    return irregular | _regular_forms(word, part_of_speech, bool(irregular))


def _regular_forms(word: str, part_of_speech: str, has_irregular: bool = False) -> set[str]:
    forms = {word, with_s(word)}
    if part_of_speech == "v":
        stem = word.removesuffix("e")
        forms.add((word if word.endswith(("ee", "ye", "oe")) else stem) + "ing")
        if word.endswith("o"):
            forms.add(word + "es")
        # "seed" is no form of "see"; but longer verbs often have two pasts ("learnt", "travelled").
        if len(word) > 3 or not has_irregular:
            forms.add(re.sub("(?<=[^aeiou])y$", "i", word).removesuffix("e") + "ed")
        elif word.endswith("ie"):
            forms.add(word + "d")
    return forms


@cache
def _irregular_forms(part_of_speech: str) -> dict[str, set[str]]:
    forms = defaultdict(set)
    for line in wordnet.raw(_EXCEPTION_FILES[part_of_speech]).splitlines():
        form, *lemmas = line.split()
        for lemma in lemmas:
            forms[lemma].add(form)
    return dict(forms)
