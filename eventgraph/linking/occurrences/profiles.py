"""What a document's reports are compared by. It comes from the document's triples alone, so an export has it all."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from html import unescape
from math import fsum, log, sqrt
from typing import NamedTuple

from eventgraph.documents.document import in_utc
from eventgraph.graph.triples import Triple
from eventgraph.graph.vocabulary import DCT, EG, SEM, role_name, type_name
from eventgraph.linking.weights import linking_weights

type Vector = Mapping[str, float]  # of length 1

_WORD = re.compile(r"[^\W_]+")
_NAME_OR_NUMBER = re.compile(r"(?<!^)\b[A-Z]\w+|\d[\d.,]*")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]\w+")
_STEM = 5
_IN_ANY_STORY = frozenset(
    "monda tuesd wedne thurs frida satur sunda janua febru march april may june july augus septe octob novem decem "
    "inc corp ltd the of and".split()
)
_SIGNATURE_WORDS = 60
_EG, _SEM, _DCT = map(str, (EG, SEM, DCT))  # plain strings, as making a term is slow
_TYPE, _LABEL = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "http://www.w3.org/2000/01/rdf-schema#label"


class Party(NamedTuple):
    role: str
    text: str
    names: list[str]
    quantity: float | None


class Report(NamedTuple):
    """An event."""

    name: str  # the part of its IRI after the document's
    start: int
    type: str
    trigger: str
    lemma: str
    status: str
    days: tuple[int, int] | None
    sentence: int  # in `Profile.sentences`
    offset: int  # of the trigger in its sentence
    parties: list[Party]


@dataclass(eq=False)
class Profile:
    key: str
    date: str | None  # with the time of day
    title: str
    sentences: list[str]
    reports: list[Report]

    @property
    def position(self) -> str:
        return position(self.date, self.key)

    @cached_property
    def day(self) -> int | None:
        return None if self.date is None else _day(self.date)

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(stem for text in (self.title, *self.sentences) for stem in stems(text))

    @cached_property
    def signature(self) -> Vector:
        """Its weightiest words, the weightiest first. Those of the opening count twice."""
        opening = Counter(stem for text in (self.title, *self.sentences[:2]) for stem in set(stems(text)))
        weights = weighted(self.words + opening)
        return unit(dict(sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))[:_SIGNATURE_WORDS]))

    @cached_property
    def names(self) -> Vector:
        """Its capitalised words and numbers, which tell two earthquakes apart."""
        found = (word for text in (self.title, *self.sentences) for word in _NAME_OR_NUMBER.findall(text))
        return vector(" ".join(found))

    @cached_property
    def proper_words(self) -> set[str]:
        """Those of its entities, and the others that have a capital in the middle of a line."""
        names = (name for report in self.reports for party in report.parties for name in party.names)
        capitalised = (word for text in self.sentences for word in _CAPITALISED.findall(text))
        return set(stems(" ".join((*names, *capitalised)))) - _IN_ANY_STORY

    @cached_property
    def vocabulary(self) -> set[str]:
        return self.proper_words.union(self.words)

    @cached_property
    def lead(self) -> Vector:
        return vector(" ".join((self.title, *self.sentences[:3])))

    @cached_property
    def wordings(self) -> list[str]:
        return list(map(wording, self.sentences))

    def to_json(self) -> str:
        return json.dumps([self.key, self.date, self.title, self.sentences, self.reports], separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Profile:
        *head, reports = json.loads(text)
        return cls(*head, [Report(*row[:-1], [Party(*party) for party in row[-1]]) for row in reports])  # type: ignore[call-arg]


def position(date: str | None, key: str) -> str:
    """Sorts documents by the instant of publication, with the undated ones last."""
    return f"{in_utc(datetime.fromisoformat(date)).isoformat() if date else 'undated'} {key}"


def wording(text: str) -> str:
    """The same however the text is wrapped, cased or punctuated."""
    return " ".join(_WORD.findall(unescape(text).lower()))


def stems(text: str) -> list[str]:
    return [word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.lower()) if word != "s"]


def weighted(counts: Mapping[str, int]) -> dict[str, float]:
    """By rarity in a fixed sample of news. Rarity in the store would make the graph depend on the order of ingest."""
    table = linking_weights()["rarity"]
    rarity, unseen = table["words"], table["unseen"]
    return {stem: (1 + log(count)) * rarity.get(stem, unseen) for stem, count in counts.items()}


def unit(weights: Mapping[str, float]) -> Vector:
    length = sqrt(sum(weight * weight for weight in weights.values())) or 1
    return {stem: round(weight / length, 3) for stem, weight in weights.items()}


@lru_cache(maxsize=10_000)
def vector(text: str) -> Vector:
    return unit(weighted(Counter(stems(text))))


def cosine(one: Vector, other: Vector) -> float:
    return fsum([one[stem] * other[stem] for stem in one.keys() & other.keys()])  # the same in any order


def profile_of(key: str, document: str, triples: Iterable[Triple], labels: Mapping[str, str]) -> Profile:
    """`labels` has the names of the entities that other documents share."""
    nodes: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in triples:
        nodes[str(subject)][str(predicate)].append(str(value))

    def one(node: str, predicate: str) -> str:
        return min(nodes[node].get(predicate) or [""])

    def party(role: str, filler: str) -> Party:
        names = sorted(labels.get(entity) or one(entity, _LABEL) for entity in nodes[filler][f"{_EG}entity"])
        quantity = one(filler, f"{_EG}quantity")
        return Party(role_name(role) or "", one(filler, _LABEL), names, float(quantity) if quantity else None)

    def start(node: str) -> int:
        return int(one(node, f"{_EG}start"))

    events = sorted(
        (node for node in list(nodes) if type_name(one(node, _TYPE)) is not None), key=lambda e: (start(e), e)
    )
    in_order = dict.fromkeys(one(event, f"{_EG}sentence") for event in events)
    sentences = {node: index for index, node in enumerate(in_order)}
    reports = []
    for event in events:
        roles = sorted((role, each) for role, found in nodes[event].items() if role_name(role) for each in found)
        ends = one(event, f"{_SEM}hasEarliestBeginTimeStamp"), one(event, f"{_SEM}hasLatestEndTimeStamp")
        sentence = one(event, f"{_EG}sentence")
        reports.append(
            Report(
                name=event.removeprefix(document),
                start=start(event),
                type=type_name(one(event, _TYPE)) or "",
                trigger=one(event, _LABEL).lower(),
                lemma=one(event, f"{_EG}lemma"),
                status=one(event, f"{_EG}status").removeprefix(_EG),
                days=(_day(ends[0]), _day(ends[1])) if all(ends) else None,
                sentence=sentences[sentence],
                offset=start(event) - start(sentence),
                parties=[party(*role) for role in roles],
            )
        )
    texts = [one(sentence, _LABEL) for sentence in sentences]
    return Profile(key, one(document, f"{_DCT}issued") or None, one(document, f"{_DCT}title"), texts, reports)


def _day(moment: str) -> int:
    return datetime.fromisoformat(moment).toordinal()
