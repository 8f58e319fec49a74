"""An event in its article, with the features by which it is compared with others."""

from collections import Counter
from functools import cached_property

from eventgraph.derived.occurrences.profiles import Profile
from eventgraph.events import Event, Filler, Status
from eventgraph.graph.vocabulary import document_iri, event_iri
from eventgraph.interpretation.wording import Vector, stems, wording
from eventgraph.schema.roles import CIRCUMSTANCES, MESSAGE_ROLES

_NOT_DESCRIPTIVE = frozenset("a an of the at in for by least".split())


class Mention:
    """Most events are never compared, so a feature is worked out only when it is first needed."""

    def __init__(self, profile: Profile, event: Event, repeats: int) -> None:
        self.profile, self.event = profile, event
        self.repeats = repeats  # how often its article has an event with this lemma
        self.type = event.full_type
        self.stem = "".join(stems(event.lemma)[:1])
        self.sentence_number = profile.sentence_numbers[event.sentence.start]  # among those with events
        self._rarity = profile.linking.rarity

    @cached_property
    def iri(self) -> str:
        return str(event_iri(document_iri(self.profile.article.key), self.event.trigger, self.event.schema))

    @cached_property
    def blocking_keys(self) -> list[str]:
        """The start of its lemma, its type and related types. Only mentions that share one of these are compared."""
        if self.event.status is Status.GENERIC:
            return []
        types = [self.type, *self.profile.linking.related_types.get(self.type, ())] if self.type else []
        return [self.stem[:4], *types]

    @cached_property
    def copy_key(self) -> tuple[str, str, str]:
        """What the same event has too in a copy of the article: its sentence, the words before it, and its type."""
        return self.profile.wordings[self.sentence_number], wording(self._text_before), self.type

    @cached_property
    def sentence_words(self) -> set[str]:
        return set(stems(self.event.sentence.text))

    @cached_property
    def numbers(self) -> set[str]:
        """The numbers in its sentence that are written in digits."""
        return {stem for stem in self.sentence_words if stem[0].isdigit()}

    @cached_property
    def role_vectors(self) -> dict[str, Vector]:
        return {filler.role: self._rarity.vector(_words(filler)) for filler in self._fillers}

    @cached_property
    def filler_vector(self) -> Vector:
        """The words of all its fillers together."""
        return self._rarity.vector(" ".join(map(_words, self._fillers)))

    @cached_property
    def message(self) -> Vector:
        """What a statement says or, if no filler has that, its whole sentence."""
        said = self.role_vectors.get(MESSAGE_ROLES.get(self.type, ""))
        return said or self._rarity.vector(self.event.sentence.text)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        return {filler.role: filler.names for filler in self._fillers if filler.entities}

    @cached_property
    def quantities(self) -> dict[str, float]:
        return {filler.role: float(filler.quantity.value) for filler in self._fillers if filler.quantity}

    @cached_property
    def indefinites(self) -> dict[str, set[str]]:
        """The words of each filler that brings in someone or something without a name: "two men", "a bus"."""
        found = {}
        for filler in self._fillers:
            is_indefinite = filler.quantity is not None or filler.text.lower().startswith(("a ", "an "))
            if is_indefinite and not filler.entities and filler.role not in CIRCUMSTANCES:
                found[filler.role] = set(stems(filler.text)) - _NOT_DESCRIPTIVE
                if filler.quantity and filler.quantity.value:
                    found[filler.role].add(str(float(filler.quantity.value)))
        return found

    @cached_property
    def is_specific(self) -> bool:
        """Whether a filler has a word that is not common."""
        return self._rarity.has_rare_word(self.filler_vector)

    @cached_property
    def is_definite(self) -> bool:
        """Whether it refers back, as "the raid" does."""
        return "the" in self._words_before

    @cached_property
    def is_another(self) -> bool:
        """Whether it is set apart from an earlier event: "another attack", "a second man died", "struck again"."""
        words_after = stems(self.event.sentence.text[len(self._text_before) :])[1:4]
        return (
            any(filler.text.lower().startswith(("another ", "a second ")) for filler in self._fillers)
            or "again" in (*self._words_before, *words_after)
            or any(word in ("another", "previous", "separate") for word in self._words_before)
        )

    @cached_property
    def _fillers(self) -> list[Filler]:
        return sorted(self.event.arguments, key=lambda filler: (filler.role, filler.start))

    @cached_property
    def _text_before(self) -> str:
        sentence = self.event.sentence
        return sentence.text[: self.event.trigger.start - sentence.start]

    @cached_property
    def _words_before(self) -> list[str]:
        return self._text_before.lower().split()[-3:]


def mentions_in(profile: Profile) -> list[Mention]:
    events = profile.article.events
    lemmas = Counter(event.lemma for event in events)
    return [Mention(profile, event, lemmas[event.lemma]) for event in events]


def _words(filler: Filler) -> str:
    return " ".join((filler.text, *filler.names))
