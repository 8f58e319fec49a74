"""The built-in analyser: one pass of the encoder gives a sentence's tags, tree, names and vectors."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from eventgraph.language.decoding import decode_names, decode_tree
from eventgraph.language.lemmas import apply_lemma_rule
from eventgraph.language.pieces import MAX_WORDS, WordPieces
from eventgraph.language.sentence import ROOT, Sentence
from eventgraph.language.sentences import split_sentences, within_limit
from eventgraph.language.tokens import Token, tokenize
from eventgraph.model_folder import ModelFolder

TAG_COLUMNS = ("lemma", "upos", "xpos", "features", "deprel", "name", "mention")
_INFLECTED = ("NNS", "VBD", "VBG", "VBN", "VBZ")


class Analyser:
    def __init__(self, model: ModelFolder) -> None:
        table = model.table("language")
        self._pieces = WordPieces(table["vocabulary"])
        self._tag_sets = [table["tags"][column] for column in TAG_COLUMNS]
        self._lemmas: dict[str, dict[str, str]] = {tag: table["lemmas"][tag[0]] for tag in _INFLECTED}
        self._encoder = model.graph("encoder")

    def analyse(self, text: str) -> Iterator[Sentence]:
        return map(self.analyse_sentence, split_sentences(text, tokenize(text)))

    def analyse_whole(self, text: str) -> Iterator[Sentence]:
        """For a text that is known to be one sentence. It comes in parts only if it is too long for the encoder."""
        return map(self.analyse_sentence, within_limit(tokenize(text)))

    def analyse_sentence(self, tokens: Sequence[Token]) -> Sentence:
        """Sentences are never batched: int8 scales come from the whole input, so neighbours would shift the scores."""
        words = [token.form for token in tokens]
        outputs = self._encoder.run(self._pieces.batch([words])._asdict())
        rules, upos, xpos, features, relations, names, mentions = (
            [tags[index] for index in ids] for tags, ids in zip(self._tag_sets, outputs["tags"].tolist(), strict=True)
        )
        heads = decode_tree(outputs["arcs"])
        return Sentence(
            tokens=tokens,
            lemmas=list(map(self._lemma, words, xpos, rules, strict=True)),
            upos=upos,
            xpos=xpos,
            features=features,
            heads=heads,
            relations=[
                "root" if head == ROOT else "dep" if relation == "root" else relation
                for head, relation in zip(heads, relations, strict=True)
            ],
            names=decode_names(names),
            mention_kinds=mentions,
            happened=outputs["happened"].tolist(),
            vectors=outputs["vectors"],
            word_vectors=outputs["word_vectors"],
            statuses=outputs.get("statuses"),
        )

    def static_vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Each word's vector out of context. Only the embedding table is run."""
        batches = (self._pieces.batch([words[start : start + MAX_WORDS]]) for start in range(0, len(words), MAX_WORDS))
        return np.concatenate([self._encoder.run_for("word_vectors", batch._asdict()) for batch in batches])

    def _lemma(self, word: str, tag: str, rule: str) -> str:
        """The tagger sees word pieces and not letters, so its rule is a guess, for words that the table lacks."""
        return (tag in self._lemmas and self._lemmas[tag].get(word.lower())) or apply_lemma_rule(word, rule)
