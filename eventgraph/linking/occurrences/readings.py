"""A report, with what is worked out once for all the pairs that it is in."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from eventgraph.linking.attribution import REPORTING
from eventgraph.linking.occurrences.profiles import Party, Profile, Report, Vector, stems, vector, weighted, wording
from eventgraph.linking.weights import linking_weights

UNNAMED_ROLES = frozenset({"Time", "Duration", "Manner", "Degree"})
_COMMON_WORD = 1.0  # the rarity of a word that a third of articles have
_NOT_DESCRIPTIVE = frozenset("a an of the at in for by least".split())


class Reading:
    """Most reports are in no pair, so nothing is worked out until it is asked for."""

    def __init__(self, profile: Profile, report: Report, repeats: int) -> None:
        self.profile, self.report = profile, report
        self.repeats = repeats  # of its lemma in its document
        self.stem = "".join(stems(report.lemma)[:1])
        # Only reports that share one of these are compared. Related types tell one happening from two sides.
        types = [report.type, *linking_weights()["related_types"].get(report.type, ())] if report.type else []
        self.blocks = [] if report.status == "Generic" else [self.stem[:4], *types]

    @cached_property
    def sentence(self) -> set[str]:
        return set(stems(self._text))

    @cached_property
    def wording(self) -> tuple[object, ...]:
        """What its twin in a copy of the article has too."""
        report = self.report
        return self.profile.wordings[report.sentence], wording(self._text[: report.offset]), report.type

    @cached_property
    def numbers(self) -> set[str]:
        return {stem for stem in self.sentence if stem[0].isdigit()}

    @cached_property
    def roles(self) -> dict[str, Vector]:
        return {party.role: vector(_words(party)) for party in self.report.parties}

    @cached_property
    def fillers(self) -> Vector:
        return vector(" ".join(map(_words, self.report.parties)))

    @cached_property
    def message(self) -> Vector:
        return self.roles.get(REPORTING.get(self.report.type, "")) or vector(self._text)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        return {party.role: party.names for party in self.report.parties if party.names}

    @cached_property
    def quantities(self) -> dict[str, float]:
        return {party.role: party.quantity for party in self.report.parties if party.quantity is not None}

    @cached_property
    def newcomers(self) -> dict[str, set[str]]:
        """The words of each filler that brings in someone or something without a name."""
        return {
            party.role: {*stems(party.text), str(party.quantity or "a")} - _NOT_DESCRIPTIVE
            for party in self.report.parties
            if party.quantity is not None or party.text.lower().startswith(("a ", "an "))
            if not party.names and party.role not in UNNAMED_ROLES
        }

    @cached_property
    def is_specific(self) -> bool:
        return is_telling(self.fillers)

    @cached_property
    def is_definite(self) -> bool:
        return "the" in self._words_before

    @cached_property
    def is_another(self) -> bool:
        near = (*self._words_before, *stems(self._text[self.report.offset :])[1:4])
        is_of_others = any(party.text.lower().startswith(("another ", "a second ")) for party in self.report.parties)
        return is_of_others or "again" in near or not {"another", "previous", "separate"}.isdisjoint(self._words_before)

    @property
    def _text(self) -> str:
        return self.profile.sentences[self.report.sentence]

    @cached_property
    def _words_before(self) -> list[str]:
        return self._text[: self.report.offset].lower().split()[-3:]


def readings(profile: Profile) -> list[Reading]:
    lemmas = Counter(report.lemma for report in profile.reports)
    return [Reading(profile, report, lemmas[report.lemma]) for report in profile.reports]


def is_telling(words: Iterable[str]) -> bool:
    return any(weight > _COMMON_WORD for weight in weighted(dict.fromkeys(words, 1)).values())


def _words(party: Party) -> str:
    return " ".join((party.text, *party.names))
