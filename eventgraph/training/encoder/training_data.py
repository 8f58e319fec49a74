"""The training corpora, read from public data once and then kept in the work folder."""

import logging
import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import cast

from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora import framenet
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.corpora.frames import FrameInventory, read_inventory
from eventgraph.training.corpora.news import news_examples
from eventgraph.training.corpora.treebanks import ewt_examples, gum_examples
from eventgraph.training.encoder.curriculum import Pool, exemplar_pools
from eventgraph.training.encoder.targets import frame_example, name_negatives

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpora:
    data: Path
    work: Path
    spacy_model: str

    @cached_property
    def inventory(self) -> FrameInventory:
        return self._kept("inventory", read_inventory)

    @cached_property
    def full_text(self) -> dict[str, list[AnnotatedSentence]]:
        return framenet.annotated_parts(self.data)

    @cached_property
    def exemplars(self) -> list[AnnotatedSentence]:
        return self._kept("exemplars", lambda: list(framenet.exemplars()))

    @cached_property
    def tagged(self) -> dict[str, list[Example]]:
        """EWT, GUM and news; the last two with model-labelled names."""
        return self._kept("tagged", self._read_tagged)

    def pools(self, lexicon: TriggerLexicon, event_types: set[str]) -> list[Pool]:
        ewt, gum, news = (self.tagged[name] for name in ("ewt", "gum", "news"))
        full_text = (frame_example(sentence, lexicon, event_types) for sentence in self.full_text["train"])
        exemplars = (sentence for sentence in self.exemplars if not framenet.is_stack_exemplar(sentence))
        return [
            Pool.repeated(list(filter(None, full_text)), 2.5),
            Pool.repeated(ewt, 1.2),
            Pool.repeated(gum, 1.2),
            Pool.repeated([replace(example, targets=name_negatives(example, lexicon)) for example in news], 0.4),
            *exemplar_pools(exemplars, news, lexicon, event_types),
        ]

    def _read_tagged(self) -> dict[str, list[Example]]:
        from eventgraph.training.corpora.name_labels import (
            label_names,  # loads spaCy and BERT, which a resumed run can spare
        )

        corpora = {"news": news_examples(self.data), "gum": gum_examples(self.data), "ewt": ewt_examples(self.data)}
        for examples in (corpora["news"], corpora["gum"]):
            names = label_names([example.words for example in examples], self.spacy_model)
            for example, tags in zip(examples, names, strict=True):
                example.tags["name"] = tags
        return corpora

    def _kept[T](self, name: str, read: Callable[[], T]) -> T:
        path = self.work / f"{name}.pickle"
        if not path.exists():
            log.info("Reading %s", name)
            path.with_suffix(".partial").write_bytes(pickle.dumps(read()))
            path.with_suffix(".partial").replace(path)
        return cast(T, pickle.loads(path.read_bytes()))
