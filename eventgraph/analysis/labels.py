"""Sentences by their words, and entities by their names. SQL would test every label, so they are searched in memory."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from rdflib import URIRef

from eventgraph.analysis.memory import per_state
from eventgraph.analysis.querying import Session, run_fixed_query
from eventgraph.events import Entity
from eventgraph.graph.vocabulary import EG, unchecked_iri
from eventgraph.interpretation.entities.aliases import canonical
from eventgraph.store.quads import SqlStore

_SENTENCES = "SELECT ?sentence ?text { ?sentence a eg:Sentence ; rdfs:label ?text }"
_NAMES = """SELECT ?entity ?class ?name {
    VALUES ?class { eg:Person eg:Organization eg:Place eg:Group eg:Entity }
    ?entity a ?class ; rdfs:label|eg:alias ?name }"""


class _Sentences(NamedTuple):
    iris: list[URIRef]
    lines: str  # one for each, and an empty one before the first
    ends: list[int]


def plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def sentences_with(words: str, is_whole: bool, session: Session) -> list[URIRef]:
    """Find the sentences that have these words. A match starts a word, so "oil" is not found in "soil"."""
    iris, lines, ends = _sentences(session.store)
    wanted, found, at = plain(words), [], 0
    while (at := lines.find(wanted, at)) >= 0:
        if lines[at - 1].isalnum() or (is_whole and lines[at + len(wanted)].isalnum()):
            at += 1
        else:
            line = bisect_right(ends, at)
            found.append(iris[line - 1])
            at = ends[line]
    return found


def entities_named(name: str, session: Session) -> list[URIRef]:
    """Find entities by IRI, by label or alias in any letter case, and people also by their surname."""
    if ":" in name and session.store.holds((None, EG.entity, unchecked_iri(name))):
        return [unchecked_iri(name)]
    name = " ".join(name.split())
    may_be_initials = len(name.replace(".", "")) < 4
    known = canonical(Entity(name.upper() if may_be_initials else name, "organization"), ()).name
    names = _names(session.store)
    return sorted({*names.get(plain(name), ()), *names.get(plain(known), ())})


@per_state
def _sentences(store: SqlStore) -> _Sentences:
    iris, lines = [], ["\n"]
    for iri, text in run_fixed_query(store, _SENTENCES):
        iris.append(iri)
        lines.append(plain(text) + "\n")
    return _Sentences(iris, "".join(lines), list(accumulate(map(len, lines))))


@per_state
def _names(store: SqlStore) -> dict[str, list[URIRef]]:
    names, person = defaultdict(list), EG.Person
    for entity, kind, name in run_fixed_query(store, _NAMES):
        words = plain(name).split()
        names[" ".join(words)].append(entity)
        if kind == person:  # "Anna van Dijk" is also "van Dijk" and "Dijk"
            for first in range(1, len(words)):
                names[" ".join(words[first:])].append(entity)
    return names
