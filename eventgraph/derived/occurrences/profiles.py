"""The words by which one article is compared with another."""

import re
from collections import Counter
from functools import cached_property

from eventgraph.derived.articles import Article
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.interpretation.wording import Vector, normalised, stems, wording

_NAME_OR_NUMBER = re.compile(r"(?<!^)\b[A-Z]\w+|\d[\d.,]*")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]\w+")
_IN_ANY_STORY = frozenset(
    "monda tuesd wedne thurs frida satur sunda janua febru march april may june july augus septe octob novem decem "
    "inc corp ltd the of and".split()
)
_SIGNATURE_WORDS = 60


class Profile:
    """An article with its vectors and sets of words, each worked out when it is first needed."""

    def __init__(self, article: Article, linking: LinkingModel) -> None:
        self.article, self.linking = article, linking
        self.day = article.date.toordinal() if article.date else None  # of publication, as a number
        with_events = {event.sentence.start: event.sentence.text for event in article.events}
        self.sentence_numbers = {start: number for number, start in enumerate(with_events)}
        self._title, self._sentences = article.title or "", list(with_events.values())

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(stem for text in (self._title, *self._sentences) for stem in stems(text))

    @cached_property
    def signature(self) -> Vector:
        """The words with the highest TF-IDF, highest first. Those of the title and first two sentences count again."""
        opening = Counter(stem for text in (self._title, *self._sentences[:2]) for stem in set(stems(text)))
        weights = self.linking.rarity.weights(self.words + opening)
        ranked = sorted(weights, key=lambda stem: (-weights[stem], stem))
        return normalised({stem: weights[stem] for stem in ranked[:_SIGNATURE_WORDS]})

    @cached_property
    def names(self) -> Vector:
        """The capitalised words and the numbers, which tell two earthquakes apart."""
        found = (word for text in (self._title, *self._sentences) for word in _NAME_OR_NUMBER.findall(text))
        return self.linking.rarity.vector(" ".join(found))

    @cached_property
    def proper_words(self) -> set[str]:
        """The words of the entities' names, and any others that have a capital in the middle of a sentence."""
        fillers = (filler for event in self.article.events for filler in event.arguments)
        names = (name for filler in fillers for name in filler.names)
        capitalised = (word for text in self._sentences for word in _CAPITALISED.findall(text))
        return set(stems(" ".join((*names, *capitalised)))) - _IN_ANY_STORY

    @cached_property
    def vocabulary(self) -> set[str]:
        return self.proper_words.union(self.words)

    @cached_property
    def lead(self) -> Vector:
        """The title and the first three sentences that have events."""
        return self.linking.rarity.vector(" ".join((self._title, *self._sentences[:3])))

    @cached_property
    def wordings(self) -> list[str]:
        """The bare words of each sentence that has events."""
        return list(map(wording, self._sentences))
