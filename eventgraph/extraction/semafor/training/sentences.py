"""What SEMAFOR_E learns from: analysed sentences with their events. All offsets count words."""

from dataclasses import replace
from typing import NamedTuple

from eventgraph.language.sentence import Sentence


class WordFiller(NamedTuple):
    role: str
    start: int
    end: int


class WordEvent(NamedTuple):
    type: str
    start: int
    end: int
    fillers: list[WordFiller]  # those in the trigger's sentence


class LabelledSentence(NamedTuple):
    sentence: Sentence  # with the gold mentions, if the data has them
    events: list[WordEvent]
    document: int

    def without_mentions(self) -> LabelledSentence:
        if self.sentence.gold_mentions is None:
            return self
        return self._replace(sentence=replace(self.sentence, gold_mentions=None))
