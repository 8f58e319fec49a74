"""A document's graph has the events of each schema that has read it. Those of one are replaced on their own."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from eventgraph.graph.vocabulary import schema_of_event

if TYPE_CHECKING:
    from eventgraph.store.quads import Triple


def of_other_schemas(document: str, old: Iterable[Triple], schema: str, new: Sequence[Triple]) -> list[Triple]:
    """Return what stays of a document's graph when one schema's triples are replaced by `new`.

    That is the other schemas' events and fillers, the sentences and entities that only they point to, and the
    document's own node unless `new` has it.
    """
    kept: list[Triple] = []
    of_no_schema: list[Triple] = []
    for triple in old:
        owner = schema_of_event(str(triple[0]))
        if owner is None:
            of_no_schema.append(triple)
        elif owner != schema:
            kept.append(triple)
    wanted = {str(document), *(str(value) for _, _, value in kept)} - {str(subject) for subject, _, _ in new}
    return kept + [triple for triple in of_no_schema if str(triple[0]) in wanted]
