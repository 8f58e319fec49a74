"""Tokens, sentences, tags, trees and names from Stanza. The built-in encoder still supplies the vectors."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from eventgraph.errors import ModelError
from eventgraph.language.analyser import Analyser
from eventgraph.language.decoding import decode_names
from eventgraph.language.sentence import ROOT, Sentence
from eventgraph.language.sentences import within_limit
from eventgraph.language.tokens import Token, plain_form, without_entities
from eventgraph.model_folder import ModelFolder

# Stanza adds its expander of multi-word tokens by itself, where the language's models have one.
_PROCESSORS = "tokenize,pos,lemma,depparse,ner"
_AS_BIO = {"S": "B", "E": "I"}
_AS_ONTONOTES = {"PER": "PERSON"}


class StanzaAnalyser(Analyser):
    def __init__(self, model: ModelFolder, folder: Path | None) -> None:
        """With no folder, Stanza uses its published English models, and downloads those that it lacks."""
        super().__init__(model)
        try:
            import stanza
        except ImportError as error:
            raise ModelError(
                "Stanza is not installed. Install eventgraph with its extra, as in `pip install '.[stanza]'`."
            ) from error
        if folder and not (folder / "resources.json").is_file():
            raise ModelError(f"{str(folder)!r} is not a folder of Stanza models: it has no resources.json.")
        logging.getLogger("stanza").setLevel(logging.ERROR)
        where = {"dir": str(folder), "download_method": None} if folder else {"download_method": "reuse_resources"}
        try:
            self._pipeline = stanza.Pipeline("en", processors=_PROCESSORS, **where)
        except Exception as error:  # from Stanza, torch or the network
            raise ModelError(f"Stanza cannot load its English models: {error}") from error

    def analyse(self, text: str) -> Iterator[Sentence]:
        plain, offsets = without_entities(text)
        for sentence in self._pipeline(plain).sentences if plain.strip() else ():
            words = [(word, token) for token in sentence.tokens for word in token.words]
            first = 0
            for part in within_limit([_token(word, token, offsets) for word, token in words]):
                yield self._sentence(part, words[first : first + len(part)], first)
                first += len(part)

    def analyse_whole(self, text: str) -> Iterator[Sentence]:
        """Stanza finds its own sentences even here."""
        return self.analyse(text)

    def _sentence(self, tokens: Sequence[Token], pairs: list[tuple[Any, Any]], first: int) -> Sentence:
        words = [word for word, _ in pairs]
        heads = [word.head - 1 - first for word in words]
        # In a part of a long sentence several words can hang from outside. They hang from the first of them.
        root = next(index for index, head in enumerate(heads) if not 0 <= head < len(words))
        return replace(
            self.analyse_sentence(tokens),
            lemmas=[(word.lemma or word.text).lower() for word in words],
            upos=[word.upos for word in words],
            xpos=[word.xpos or "" for word in words],
            features=[word.feats or "" for word in words],
            heads=[
                ROOT if index == root else head if 0 <= head < len(words) else root for index, head in enumerate(heads)
            ],
            relations=[
                "root" if index == root else word.deprel.replace("root", "dep") for index, word in enumerate(words)
            ],
            names=decode_names([_name_tag(word, token) for word, token in pairs]),
        )


def _token(word: Any, token: Any, offsets: Sequence[int]) -> Token:
    """A word of a multi-word token has offsets of its own only where it is spelt as in the text."""
    place = token if word.start_char is None else word
    return Token(plain_form(word.text), offsets[place.start_char], offsets[place.end_char])


def _name_tag(word: Any, token: Any) -> str:
    """Stanza tags whole tokens, so the 's of "Smith's" is kept out of the name."""
    position, _, kind = (token.ner or "O").partition("-")
    if not kind or (word is not token.words[0] and position in "SE"):
        return "O"
    return f"{_AS_BIO.get(position, position) if word is token.words[0] else 'I'}-{_AS_ONTONOTES.get(kind, kind)}"


def folder_version(folder: Path) -> str:
    """A digest of a folder's models, the same wherever it lies."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.pt")):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
