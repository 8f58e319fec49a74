"""A selection as SPARQL patterns on ?event. What a user gives goes in as a parameter, never as text."""

import re
from collections.abc import Iterator

from rdflib import RDF, URIRef

from eventgraph.analysis.labels import entities_named, plain, sentences_with
from eventgraph.analysis.querying import Session
from eventgraph.analysis.schemas import roles_in, schema_in
from eventgraph.analysis.selection import Selection, Sparql, listed
from eventgraph.documents.copies import OUTLET_COLUMNS
from eventgraph.documents.document import storable_text
from eventgraph.errors import NotFoundError, QueryError, SchemaError, did_you_mean
from eventgraph.graph.vocabulary import EG, FRAME, document_iri, document_key, type_iri, unchecked_iri
from eventgraph.schema.roles import BY_NAME, Meaning
from eventgraph.schema.types import load_schema
from eventgraph.store.texts import TextStore

type Filter = tuple[str, dict[str, object]]

_PLACE_ROLES = (*BY_NAME[Meaning.PLACE], *BY_NAME[Meaning.LOCATION])
_WHERE_FROM = "|".join(["dct:source", "dct:identifier", *(f"meta:{column}" for column in OUTLET_COLUMNS)])
_PUBLISHED = "?event prov:wasDerivedFrom ?d OPTIONAL { ?d dct:issued ?issued }"


def filters(selection: Selection, session: Session) -> Filter:
    """All but the one on status."""
    parts = [*_what(selection, session), *_who(selection, session), *_where_from(selection, session), *_when(selection)]
    return "\n".join(pattern for pattern, _ in parts), {
        key: value for _, given in parts for key, value in given.items()
    }


def _what(selection: Selection, session: Session) -> Iterator[Filter]:
    if names := listed(selection.type):
        types = [type_iri(each.name) for name in names for each in schema_in(session.store).named(name)]
        yield "VALUES ?kinds {} ?kind rdfs:subClassOf* ?kinds . ?event a ?kind .", {"kinds": types}
    if names := listed(selection.scenario):
        scenarios = [load_schema()[name] for name in names]
        for name in (each.name for each in scenarios if not each.is_scenario):
            raise SchemaError(
                f"{name} is a type and no scenario. {did_you_mean(name, load_schema().scenarios)}".strip()
            )
        pattern = "VALUES ?scenarios {} ?member eg:inScenario? ?scenarios . ?event a ?member ."
        yield pattern, {"scenarios": [FRAME[each.name] for each in scenarios]}
    if selection.min_confidence is not None:
        if not 0 <= selection.min_confidence <= 1:
            raise QueryError(f"A confidence is between 0 and 1, not {selection.min_confidence}.")
        yield "?event eg:confidence ?sure FILTER (?sure >= ?least)", {"least": selection.min_confidence}
    if selection.keyword is not None:
        yield _in_sentence(selection.keyword, "keyword", session, is_whole=False)


def _who(selection: Selection, session: Session) -> Iterator[Filter]:
    if selection.role is not None:
        pattern = "VALUES ?roles {} ?part rdfs:subPropertyOf* ?roles . ?event ?part ?party ."
        yield pattern, {"roles": _roles(selection.role, session)}
    elif selection.participant is not None:
        yield "?part rdfs:subPropertyOf eg:role . ?event ?part ?party .", {}
    if selection.participant is not None:
        # A name means the entity, so not "Orlov's driver". Anything else is looked for among a filler's words.
        if entities := entities_named(selection.participant, session):
            yield "VALUES ?parties {} ?party eg:entity ?parties .", {"parties": entities}
        else:
            yield _in_sentence(selection.participant, "participant", session)
            yield _has_words("?party", selection.participant, "participant")
    if selection.place is not None:
        places = (iri for name in _PLACE_ROLES for iri in roles_in(session.store).get(name.lower(), ()))
        roles = "|".join(iri.n3() for iri in places)
        said, sentences = _in_sentence(selection.place, "place", session)
        worded, words = _has_words("?spot", selection.place, "place")
        by_name = f"{{ VALUES ?places {{}} ?spot eg:entity ?places . ?event {roles} ?spot }}"
        given = sentences | words | {"places": entities_named(selection.place, session)}
        yield f"{by_name} UNION {{ {said} ?event {roles} ?spot . {worded} }}", given


def _where_from(selection: Selection, session: Session) -> Iterator[Filter]:
    if selection.source is not None:
        pattern = f"""?event prov:wasDerivedFrom ?paper . ?paper a eg:Document ; {_WHERE_FROM} ?address .
            FILTER CONTAINS(LCASE(?address), ?source)"""
        yield pattern, {"source": selection.source.strip().lower()}
    if names := listed(selection.document):
        documents = [document for name in names for document in documents_named(name, session)]
        yield "VALUES ?chosen {} ?event prov:wasDerivedFrom ?chosen .", {"chosen": documents}
    if selection.query is not None:
        answer = session.answer(selection.query)
        if "event" not in map(str, answer.vars):
            raise QueryError("The query that selects events must be a SELECT that returns ?event.")
        events = dict.fromkeys(row.event for row in answer if isinstance(row.event, URIRef))
        yield "VALUES ?event {}", {"event": list(events)}


def _when(selection: Selection) -> Iterator[Filter]:
    """An event with no time of its own counts as of the day on which it was published, in its source's zone."""
    first, last = selection.period()
    if first or last:
        yield _PUBLISHED, {}
    if first:
        pattern = """OPTIONAL { ?event sem:hasLatestEndTimeStamp ?ends }
            FILTER (SUBSTR(STR(COALESCE(?ends, ?issued)), 1, 10) >= ?since)"""
        yield pattern, {"since": first.date().isoformat()}
    if last:
        pattern = """OPTIONAL { ?event sem:hasEarliestBeginTimeStamp ?begins }
            FILTER (SUBSTR(STR(COALESCE(?begins, ?issued)), 1, 10) <= ?until)"""
        yield pattern, {"until": last.date().isoformat()}


def _in_sentence(words: str, name: str, session: Session, is_whole: bool = True) -> Filter:
    if not words.strip():
        raise QueryError(f"The {name} is empty.")
    found = sentences_with(words, is_whole, session)
    return f"VALUES ?{name}_said {{}} ?event eg:sentence ?{name}_said .", {f"{name}_said": found}


def _has_words(filler: str, words: str, name: str) -> Filter:
    parts = (re.escape(part).replace("'", "['’]") for part in plain(words).split())
    pattern = r"(?<!\w)" + r"\s+".join(parts) + r"(?!\w)"
    test = f'{filler} rdfs:label ?{name}_words FILTER REGEX(?{name}_words, ?{name}_pattern, "i")'
    return test, {f"{name}_pattern": pattern}


def documents_named(name: str, session: Session) -> list[URIRef]:
    iri = unchecked_iri(name)
    if session.store.holds((iri, RDF.type, EG.Document)):
        return [iri]
    query = Sparql("SELECT DISTINCT ?d { ?d a eg:Document ; dct:identifier|dct:source ?name }")
    if found := [row.d for row in session.answer(query, {"name": name})]:
        return found
    texts = TextStore(session.store.connection)
    keys = {document_key(storable_text(iri)) or "", *texts.keys_named(name)}  # an earlier version leads to the latest
    if found := sorted({document_iri(each.key) for each in map(texts.latest_version, keys) if each}):
        return found
    raise NotFoundError(f"No document has the IRI, id or URL {name!r}.")


def _roles(name: str, session: Session) -> list[URIRef]:
    """Those of this name in every schema, or with a prefix in one."""
    roles, spelling = roles_in(session.store), "_".join(name.lower().split())
    if spelling not in roles:
        names = (iris[0].partition("#")[2] for iris in roles.values())
        raise SchemaError(f"There is no role {name!r}. {did_you_mean(spelling, names)}".strip())
    return roles[spelling]
