"""The schema as an OWL 2 DL ontology."""

import io
import types
from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

import owlready2
from rdflib import OWL

from eventgraph.events import FRAMENET
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH, PREFIXES, schema_graph, schema_prefixes, split_type
from eventgraph.schema import core_terms, roles
from eventgraph.schema.ace import ace_subtypes
from eventgraph.schema.types import HIERARCHY, INHERITANCE, EventType, Relation, Schema
from eventgraph.version import VERSION

# The annotation for each relation but Inheritance, and whether it runs from FrameNet's sub-frame to its super-frame.
_LINKS = {
    "Using": ("eg:uses", True),
    "Subframe": ("eg:subframeOf", True),
    "Perspective_on": ("eg:perspectiveOn", True),
    "Metaphor": ("eg:metaphorOf", True),
    "Precedes": ("eg:precedes", False),
    "Causative_of": ("eg:causativeOf", False),
    "Inchoative_of": ("eg:inchoativeOf", False),
}
# Documents have dct:title and dct:source, so a query for those must not find the ontology.
_ABOUT = {
    "dct:references": [
        "FrameNet 1.7, International Computer Science Institute, Berkeley: types, roles, definitions, relations and "
        "lexical units.",
        "Li, Cheng, He, Wang and Jin (2019), Joint Event Extraction Based on Hierarchical Event Schemas From FrameNet, "
        "IEEE Access 7: the choice of types and scenarios, and their hierarchy.",
        "WordNet 3.0, Princeton University: further trigger words.",
    ],
    "dct:rights": ["CC BY 3.0, as FrameNet is."],
}


def ontology_xml(schema: Schema, name: str = FRAMENET) -> bytes:
    """RDF/XML, the same bytes for the same schema. A user's schema comes with the FrameNet types above its own."""
    return _Builder(schema, name).build()


def _type_term(name: str) -> str:
    return ":".join(split_type(name))


def _role_terms(event_type: str, role: str) -> tuple[str, str]:
    """The shared property, and the type's own."""
    schema, bare = split_type(event_type)
    _, shared, own = schema_prefixes(schema)
    return f"{shared}:{role}", f"{own}:{bare}.{role}"


class _Builder:
    def __init__(self, schema: Schema, name: str) -> None:
        self._schema, self._name, self._prefixes = schema, name, PREFIXES | schema_prefixes(name)
        self._world = owlready2.World()
        self._ontology = self._world.get_ontology(f"{ONTOLOGY_GRAPH if name == FRAMENET else schema_graph(name)}#")
        self._terms: dict[str, Any] = {}

    def build(self) -> bytes:
        wanted = {name: each for name, each in self._schema.types.items() if split_type(name)[0] == self._name}
        with self._ontology:
            self._core_terms()
            self._header()
            for event_type in wanted.values():
                self._event_type(event_type)
            for relation in (each for each in self._schema.relations if each.child in wanted):
                self._relation(relation)
            for scenario, members in self._schema.scenarios.items():
                for member in (each for each in members if each in wanted):
                    self._annotate(_type_term(member), "eg:inScenario", self._event_type(self._schema.types[scenario]))
            self._meanings(wanted)
            if self._name == FRAMENET:
                self._ace_view()
        saved = io.BytesIO()
        self._ontology.save(saved, "rdfxml")
        return saved.getvalue()

    def _core_terms(self) -> None:
        for name, parent, comment in core_terms.CLASSES:
            self._declare(name, self._terms[parent] if parent else owlready2.Thing, comment)
        self._terms["eg:Event"].label = ["Any_event"]  # Protégé finds classes by label, and frame:Event has this one's
        for name, comment in core_terms.STATUSES.items():
            self._individual(name, "eg:Status").comment = [comment]
        for kind, properties in (
            (owlready2.ObjectProperty, core_terms.OBJECT_PROPERTIES),
            (owlready2.DataProperty, core_terms.DATA_PROPERTIES),
            (owlready2.AnnotationProperty, core_terms.ANNOTATION_PROPERTIES),
        ):
            for name, comment, domain, value_range in properties:
                declared = self._declare(name, kind, comment)
                if domain:
                    declared.domain = [self._terms[domain]]
                if value_range:
                    declared.range = [self._terms[value_range] if isinstance(value_range, str) else value_range]

    def _header(self) -> None:
        if self._name != FRAMENET:
            self._ontology.metadata.label = [f"The event schema {self._name}"]
            return
        self._ontology.metadata.label = ["eventgraph event ontology"]
        for name, values in _ABOUT.items():
            _append_each(getattr(self._ontology.metadata, self._terms[name].python_name), values)
        self._world.as_rdflib_graph().add((ONTOLOGY_GRAPH, OWL.versionIRI, ONTOLOGY_GRAPH + f":{VERSION}"))

    def _event_type(self, event_type: EventType) -> Any:
        name = _type_term(event_type.name)
        if name in self._terms:
            return self._terms[name]
        parents = [self._event_type(self._schema.types[link.parent]) for link in self._schema.parents(event_type.name)]
        declared = self._declare(name, parents[0] if parents else self._terms["eg:Event"], event_type.definition)
        _append_each(declared.is_a, parents[1:])
        self._annotate(name, "eg:inPaper", event_type.in_paper)
        self._annotate(name, "eg:isScenario", event_type.is_scenario)
        self._annotate(name, "eg:trigger", *event_type.triggers)
        self._annotate(name, "eg:expandedTrigger", *event_type.expanded_triggers)
        for role in event_type.roles:
            # A shared role has no domain and no mappings: through its many types, every Agent would be a Victim.
            shared, own = _role_terms(event_type.name, role.name)
            above = self._terms.get(shared) or self._declare(shared, self._terms["eg:role"])
            self._declare(own, above, role.definition).domain = [declared]
            self._annotate(own, "eg:coreType", role.core_type)
            self._annotate(own, "eg:inPaper", role.in_paper)
        return declared

    def _relation(self, relation: Relation) -> None:
        parent, child = _type_term(relation.parent), _type_term(relation.child)
        if relation.kind in HIERARCHY:
            self._annotate(child, "eg:broader", self._terms[parent])
        if relation.kind != INHERITANCE:
            link, is_upward = _LINKS[relation.kind]
            self._annotate(child if is_upward else parent, link, self._terms[parent if is_upward else child])
        uses = Counter((side, role) for mapping in relation.mappings for side, role in enumerate(mapping))
        for parent_role, child_role in relation.mappings:
            lower = _role_terms(relation.child, child_role)[1]
            upper = self._terms[_role_terms(relation.parent, parent_role)[1]]
            self._annotate(lower, "eg:mapsTo", upper)
            # As axioms, the other mappings would give an event the type of a frame that it merely uses or precedes.
            if relation.kind == INHERITANCE and uses[0, parent_role] == uses[1, child_role] == 1:
                self._terms[lower].is_a.append(upper)

    def _meanings(self, wanted: Container[str]) -> None:
        for meaning, comment in roles.DEFINITIONS.items():
            declared = self._individual(f"eg:{meaning}", "eg:Meaning")
            declared.comment = [comment]
            for event_type, role in roles.roles_with(meaning, self._schema):
                if event_type in wanted:
                    self._annotate(_role_terms(event_type, role)[1], "eg:meaning", declared)

    def _ace_view(self) -> None:
        for subtype in ace_subtypes(self._schema):
            name = f"ace:{subtype.name}"
            declared = self._individual(name, "eg:AceType")
            self._annotate(name, "eg:aceLemma", *subtype.lemmas)
            for event_type, mapping in subtype.roles.items():
                self._annotate(f"frame:{event_type}", "eg:aceType", declared)
                for ours, theirs in mapping.items():
                    role = self._terms.get(f"ace:{theirs}") or self._individual(f"ace:{theirs}", "eg:AceRole")
                    self._annotate(f"fe:{event_type}.{ours}", "eg:aceRole", role)
                    self._annotate(name, "eg:hasAceRole", role)

    def _declare(self, name: str, parent: Any, comment: str = "") -> Any:
        prefix, local = name.split(":")
        with self._ontology.get_namespace(self._prefixes[prefix]):
            declared: Any = types.new_class(local, (parent,))
        declared.label = [local]
        declared.comment = [comment] if comment else []
        self._terms[name] = declared
        return declared

    def _individual(self, name: str, kind: str) -> Any:
        prefix, local = name.split(":")
        self._terms[name] = self._terms[kind](local, self._ontology.get_namespace(PREFIXES[prefix]), label=[local])
        return self._terms[name]

    def _annotate(self, name: str, annotation: str, *values: object) -> None:
        _append_each(self._terms[annotation][self._terms[name]], values)


def _append_each(present: Any, values: Iterable[object]) -> None:
    """owlready2 stores values that are added together in the order of a set, which differs from run to run."""
    for value in values:
        if value not in present:
            present.append(value)
