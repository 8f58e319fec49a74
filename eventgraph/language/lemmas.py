"""Lemmas as edits to the end of a word, so that a tagger can predict them."""

from os.path import commonprefix


def lemma_rule(word: str, lemma: str) -> str:
    """The edit from word to lemma: "3|y" drops three letters and adds "y"."""
    word, lemma = word.lower(), lemma.lower()
    shared = len(commonprefix([word, lemma]))  # noqa: RUF071 (letter by letter is what is wanted)
    return f"{len(word) - shared}|{lemma[shared:]}"


def apply_lemma_rule(word: str, rule: str) -> str:
    dropped, _, added = rule.partition("|")
    word = word.lower()
    return word[: max(len(word) - int(dropped), 0)] + added or word
