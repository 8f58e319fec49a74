"""What the encoder reads in an epoch, and in which batches."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from eventgraph.language.pieces import MAX_WORDS, WordPieces
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.encoder.augment import augmented
from eventgraph.training.encoder.targets import frame_example

_PIECES_A_BATCH = 768


@dataclass(frozen=True)
class Pool:
    """Examples, of which each epoch draws `draws`, every one in turn before any comes again."""

    examples: list[Example]
    draws: int

    @classmethod
    def repeated(cls, examples: list[Example], times: float) -> Pool:
        usable = [example for example in examples if len(example.words) <= MAX_WORDS]
        return cls(usable, round(len(usable) * times))


def exemplar_pools(
    exemplars: Iterable[AnnotatedSentence], news: list[Example], lexicon: TriggerLexicon, event_types: set[str]
) -> list[Pool]:
    """A pool for each lexical unit. Words that news uses get more of an epoch than "saunter" does."""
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


def epoch_batches(
    pools: list[Pool], epoch: int, seed: int, pieces: WordPieces, lexicon: TriggerLexicon
) -> list[list[Example]]:
    """The epoch's examples, augmented, in shuffled batches of sentences of like length."""
    random = Random(f"{seed} {epoch}")
    examples = [augmented(example, lexicon, random) for pool in pools for example in _drawn(pool, epoch, seed)]
    random.shuffle(examples)
    sized = [(2 + sum(len(pieces.of_word(word)[0]) for word in example.words), example) for example in examples]
    batches: list[list[Example]] = [[]]
    for size, example in sorted(sized, key=lambda pair: pair[0]):
        if batches[-1] and size * (len(batches[-1]) + 1) > _PIECES_A_BATCH:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches


def _drawn(pool: Pool, epoch: int, seed: int) -> Iterator[Example]:
    order = Random(seed).sample(pool.examples, len(pool.examples))
    return (order[draw % len(order)] for draw in range(epoch * pool.draws, (epoch + 1) * pool.draws))
