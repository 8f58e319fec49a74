"""Words to the arrays that the encoder reads."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

# With two markers these fit the encoder's 512 positions.
MAX_WORDS = 125
MAX_PIECES_A_WORD = 4

LOWER, CAPITALISED, UPPER = range(3)


class PieceBatch(NamedTuple):
    """Sentences as rows, padded with zeros. `starts` holds the position of each word's first piece."""

    pieces: NDArray[np.int64]
    cases: NDArray[np.int64]
    starts: NDArray[np.int64]


class Pieces(ABC):
    """A vocabulary of word pieces, with the numbers of those that open a sentence, close it and hide a piece."""

    def __init__(self, first: int, last: int, mask: int) -> None:
        self._first, self._last, self.mask = first, last, mask
        self.of_word = lru_cache(maxsize=100_000)(self._of_word)

    @abstractmethod
    def _split(self, word: str) -> tuple[list[int], int]:
        """The word's pieces, and its letter case."""

    def _of_word(self, word: str) -> tuple[list[int], list[int]]:
        pieces, case = self._split(word[:100])
        if len(pieces) > MAX_PIECES_A_WORD:
            pieces = [*pieces[: MAX_PIECES_A_WORD - 1], pieces[-1]]  # the last piece holds the inflection
        return pieces, [case] * len(pieces)

    def batch(self, sentences: Sequence[Sequence[str]]) -> PieceBatch:
        rows = []
        for words in sentences:
            pieces, cases, starts = [self._first], [LOWER], []
            for word in words:
                word_pieces, word_cases = self.of_word(word)
                starts.append(len(pieces))
                pieces += word_pieces
                cases += word_cases
            rows.append(([*pieces, self._last], [*cases, LOWER], starts))
        return PieceBatch(*(padded(column) for column in zip(*rows, strict=True)))


class WordPieces(Pieces):
    """An uncased WordPiece vocabulary; letter case travels beside it."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        ids = {piece: index for index, piece in enumerate(vocabulary)}
        tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer, self._unknown = tokenizer.compile(), ids["[UNK]"]
        super().__init__(ids["[CLS]"], ids["[SEP]"], ids["[MASK]"])

    def _split(self, word: str) -> tuple[list[int], int]:
        case = UPPER if len(word) > 1 and word.isupper() else CAPITALISED if word[0].isupper() else LOWER
        return self._tokenizer.encode(word, add_special_tokens=False).ids or [self._unknown], case


def padded(rows: Sequence[Sequence[int]], fill: int = 0) -> NDArray[np.int64]:
    array = np.full((len(rows), max(map(len, rows))), fill, dtype=np.int64)
    for index, row in enumerate(rows):
        array[index, : len(row)] = row
    return array
