"""What the encoder reads in a stage of training, and in which batches."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from eventgraph.language.pieces import MAX_WORDS, Pieces
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.encoder.augment import augmented
from eventgraph.training.encoder.name_swaps import NameSwaps
from eventgraph.training.encoder.targets import frame_example

_SHARE_WITH_NAMES_SWAPPED = 0.25
_ROUNDS = 4


@dataclass(frozen=True)
class Pool:
    """Examples, of which a stage draws `draws`, every one in turn before any comes again."""

    examples: list[Example]
    draws: int

    @classmethod
    def repeated(cls, examples: list[Example], times: float) -> Pool:
        usable = [example for example in examples if len(example.words) <= MAX_WORDS]
        return cls(usable, round(len(usable) * times))

    def scaled(self, factor: float, random: Random) -> Pool:
        """Rounded up or down at random, since most pools of exemplars have only a few draws."""
        return Pool(self.examples, int(self.draws * factor + random.random()))


def exemplar_pools(
    exemplars: Iterable[AnnotatedSentence], news: list[Example], lexicon: TriggerLexicon, event_types: set[str]
) -> list[Pool]:
    """A pool for each lexical unit. Words that news uses get more draws than "saunter" does."""
    in_news = Counter(
        unit
        for example in news
        for candidate in lexicon.candidates(example.words)
        for unit in {sense.unit for sense in candidate.senses}
    )
    event_units = {
        sense.unit
        for senses in lexicon.senses.values()
        if any(sense.frame in event_types for sense in senses)
        for sense in senses
    }
    by_unit = defaultdict(list)
    for sentence in exemplars:
        if example := frame_example(sentence, lexicon, event_types):
            by_unit[sentence.annotations[0].frame, sentence.annotations[0].unit].append(example)
    pools, others = [], []
    for (frame, unit), examples in by_unit.items():
        share = 5 + 3 * in_news[unit] ** 0.5
        if frame in event_types:
            pools.append(Pool(examples, min(len(examples), round(share * 1.5))))
        elif unit in event_units:  # the other senses of a trigger word are its hardest negatives
            pools.append(Pool(examples, min(len(examples), round(share / 2))))
        elif unit.endswith(".v"):
            others += examples
    return [*pools, Pool.repeated(others, 0.1)]


@dataclass(frozen=True)
class Curriculum:
    """What a stage of training reads."""

    pools: list[Pool]
    pieces: Pieces
    lexicon: TriggerLexicon
    swaps: NameSwaps
    pieces_a_batch: int = 1024

    def batches(self, seed: str) -> list[list[Example]]:
        """The drawn examples, augmented, in shuffled batches of sentences of like length."""
        random = Random(seed)
        # Each round over the pools is batched apart, so that a sentence's repeats are spread over the stage.
        rounds: list[list[Example]] = [[] for _ in range(_ROUNDS)]
        for pool in self.pools:
            order, offset = random.sample(pool.examples, len(pool.examples)), random.random()
            for draw in range(pool.draws):
                rounds[int((draw + offset) / pool.draws * _ROUNDS)].append(
                    self._varied(order[draw % len(order)], random)
                )
        return [batch for examples in rounds for batch in self._batched(examples, random)]

    def _varied(self, example: Example, random: Random) -> Example:
        if random.random() < _SHARE_WITH_NAMES_SWAPPED:
            example = self.swaps.swapped(example, random)
        return augmented(example, self.lexicon, random)

    def _batched(self, examples: list[Example], random: Random) -> list[list[Example]]:
        random.shuffle(examples)
        sized = [(2 + sum(len(self.pieces.of_word(word)[0]) for word in each.words), each) for each in examples]
        batches: list[list[Example]] = []
        for size, example in sorted(sized, key=lambda pair: pair[0]):
            if not batches or size * (len(batches[-1]) + 1) > self.pieces_a_batch:
                batches.append([])
            batches[-1].append(example)
        random.shuffle(batches)
        return batches
