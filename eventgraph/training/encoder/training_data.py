"""Every corpus that the encoder learns from, as examples."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

from eventgraph.language.sentences import split_sentences
from eventgraph.language.tokens import tokenize
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.schema.types import load_schema
from eventgraph.training.cache import content_key, kept
from eventgraph.training.corpora import framenet
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.corpora.frames import FrameInventory, event_lexicon, inflected_lexicon, read_inventory
from eventgraph.training.corpora.labelled_news import LABELS, labelled_events, news_texts
from eventgraph.training.corpora.maven import maven_examples
from eventgraph.training.corpora.names import add_ewt_names, news_name_examples, wikigold_examples
from eventgraph.training.corpora.propbank import propbank_examples
from eventgraph.training.corpora.treebanks import ewt_examples, gum_examples
from eventgraph.training.encoder.curriculum import Pool, exemplar_pools
from eventgraph.training.encoder.name_swaps import NameSwaps
from eventgraph.training.encoder.targets import frame_example, news_example

_ITEMS_TO_COUNT_WORDS_IN = 10_000
_SCHEMA_FOLDER = Path(__file__).parents[2] / "schema"


@dataclass(frozen=True)
class TrainingData:
    data: Path
    work: Path
    labels: Path = LABELS

    @cached_property
    def event_types(self) -> set[str]:
        return set(load_schema().types)

    @cached_property
    def inventory(self) -> FrameInventory:
        key = content_key(framenet.corpus_files("frame"), [_SCHEMA_FOLDER / "news_types.toml"])
        return kept(self.work, "inventory", key, read_inventory)

    @cached_property
    def framenet_lexicon(self) -> TriggerLexicon:
        """FrameNet's own units. Its annotators could mark no others, so its texts say nothing about added ones."""
        return inflected_lexicon(self.inventory.senses)

    @cached_property
    def lexicon(self) -> TriggerLexicon:
        return event_lexicon(self.inventory, load_schema())

    @cached_property
    def full_text(self) -> dict[str, list[AnnotatedSentence]]:
        return framenet.annotated_parts(self.data)

    @cached_property
    def exemplars(self) -> list[AnnotatedSentence]:
        return kept(self.work, "exemplars", self._exemplar_key, lambda: list(framenet.exemplars()))

    @cached_property
    def swaps(self) -> NameSwaps:
        return NameSwaps.found_in(text.text for text in news_texts(self.data).values() if text.split == "train")

    @cached_property
    def treebanks(self) -> list[Example]:
        ewt = ewt_examples(self.data)
        add_ewt_names(ewt, self.labels)
        return [*ewt, *gum_examples(self.data)]

    @cached_property
    def names(self) -> list[Example]:
        return [*news_name_examples(self.data, self.labels), *wikigold_examples(self.data)]

    @cached_property
    def propbank(self) -> list[Example]:
        return propbank_examples(self.data)

    @cached_property
    def maven(self) -> list[Example]:
        return maven_examples(self.data, self.framenet_lexicon)

    def framenet_texts(self, *splits: str) -> list[Example]:
        sentences = (sentence for split in splits for sentence in self.full_text[split])
        examples = (frame_example(sentence, self.framenet_lexicon, self.event_types) for sentence in sentences)
        return [example for example in examples if example]

    def labelled_news(self, *splits: str) -> list[Example]:
        sentences = (sentence for split in splits for sentence in labelled_events(self.data, split, self.labels))
        return [news_example(sentence, self.lexicon, self.event_types) for sentence in sentences]

    def exemplar_draws(self, count: int) -> list[Pool]:
        """About `count` of FrameNet's exemplars, shared out among its lexical units."""
        factor, random = count / sum(pool.draws for pool in self._exemplar_pools), Random(count)
        return [pool.scaled(factor, random) for pool in self._exemplar_pools]

    @cached_property
    def _exemplar_key(self) -> str:
        return content_key(framenet.corpus_files("lu"))

    @cached_property
    def _exemplar_pools(self) -> list[Pool]:
        items = [text.text for text in news_texts(self.data).values() if text.split == "train"]
        sample = Random(0).sample(items, min(len(items), _ITEMS_TO_COUNT_WORDS_IN))

        def make() -> list[Pool]:
            news = [
                Example([token.form for token in sentence])
                for text in sample
                for sentence in split_sentences(text, tokenize(text))
            ]
            exemplars = (sentence for sentence in self.exemplars if not framenet.is_stack_exemplar(sentence))
            return exemplar_pools(exemplars, news, self.framenet_lexicon, self.event_types)

        key = content_key([self._exemplar_key], sample, sorted(self.event_types))
        return kept(self.work, "exemplar-pools", key, make)
