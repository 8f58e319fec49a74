"""`eg:meaning` for stores of 0.1.0, whose ontology lacks it until something is written to them."""

import re

from eventgraph.analysis.memory import per_state
from eventgraph.analysis.schemas import schema_in
from eventgraph.graph.vocabulary import EG, role_iris
from eventgraph.schema.roles import Meaning, roles_with
from eventgraph.store.quads import SqlStore

_PATTERN = re.compile(rf"(\?\w+) eg:meaning eg:({'|'.join(Meaning)}) \.")


def with_meanings(query: str, store: SqlStore) -> str:
    """Return the query, with the roles listed in place of `?role eg:meaning eg:DoerRole .` if the store needs that."""

    def listed(found: re.Match[str]) -> str:
        roles = roles_with(Meaning(found[2]), schema_in(store))
        return f"VALUES {found[1]} {{ {' '.join(role_iris(*role)[1].n3() for role in roles)} }}"

    return _PATTERN.sub(listed, query) if _PATTERN.search(query) and not _has_meanings(store) else query


@per_state
def _has_meanings(store: SqlStore) -> bool:
    return store.holds((None, EG.meaning, None))
