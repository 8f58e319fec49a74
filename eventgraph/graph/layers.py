"""A document's graph has a layer of events for each schema that has read it. Each is replaced on its own."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eventgraph.events import FRAMENET
from eventgraph.graph.triples import Triple
from eventgraph.graph.vocabulary import document_key, schema_of_event

_MARK = ", schema "


class Layer(NamedTuple):
    schema: str
    reader: str | None  # None takes the layer away

    def added_to(self, version: str | None) -> str:
        """A graph's version has a line for each layer."""
        readers = sorted((readers_of(version) | {self.schema: self.reader}).items())
        return "\n".join(reader + (_MARK + schema) * (schema != FRAMENET) for schema, reader in readers if reader)


def reader_lines(version: str | None) -> list[str]:
    return (version or "").splitlines()


def readers_of(version: str | None) -> dict[str, str]:
    parts = (line.partition(_MARK) for line in reader_lines(version))
    return {schema or FRAMENET: reader for reader, _, schema in parts}


def other_layers(old: Iterable[Triple], schema: str, new: Sequence[Triple]) -> list[Triple]:
    """What stays of a graph when one schema's events are replaced: the others', and what only they point to."""
    triples = [(triple, schema_of_event(str(triple[0]))) for triple in old]
    kept = [triple for triple, owner in triples if owner not in (None, schema)]
    # The document's own node is the one that has no fragment and is no entity.
    wanted = {value for *_, value in kept} | {s for (s, *_), _ in triples if document_key(str(s)) and "#" not in str(s)}
    wanted -= {subject for subject, *_ in new}
    return kept + [triple for triple, owner in triples if owner is None and triple[0] in wanted]
