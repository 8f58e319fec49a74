"""What is noted of each predicate: about how many quads have it, and whether a triple with it is in two graphs."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, select, update

from eventgraph.store.backends.base import Backend
from eventgraph.store.tables import predicates, quads
from eventgraph.store.terms import chunks

_ADD = update(predicates).where(predicates.c.id == bindparam("p")).values(quads=predicates.c.quads + bindparam("n"))


def count_quads(connection: Connection, backend: Backend, changes: Mapping[int, int]) -> None:
    if changes:
        backend.insert_new(connection, predicates, [(predicate, 0, False) for predicate in changes])
        connection.execute(_ADD, [{"p": predicate, "n": change} for predicate, change in changes.items()])
    for fewer in chunks([predicate for predicate, change in changes.items() if change < 0]):
        is_used = exists().where(quads.c.p == predicates.c.id)
        connection.execute(delete(predicates).where(predicates.c.id.in_(fewer), ~is_used))


def has_twin(is_earlier: bool = False) -> ColumnElement[bool]:
    """Whether another graph holds the triple of a row of `quads`."""
    twin = quads.alias()
    elsewhere = twin.c.g < quads.c.g if is_earlier else twin.c.g != quads.c.g
    return exists().where(*(twin.c[part] == quads.c[part] for part in "spo"), elsewhere)


def note_repeats(connection: Connection, subjects: list[int]) -> None:
    for chunk in chunks(subjects):
        repeated = select(quads.c.p).where(quads.c.s.in_(chunk), has_twin())
        connection.execute(update(predicates).where(predicates.c.id.in_(repeated)).values(repeats=True))


def forget_ended_repeats(connection: Connection) -> None:
    """Too slow to do at each removal; until it is done, queries only check more than they need to."""
    still = exists().where(quads.c.p == predicates.c.id, has_twin().correlate(quads))
    connection.execute(update(predicates).where(predicates.c.repeats, ~still).values(repeats=False))


def repeating(connection: Connection) -> list[int]:
    return list(connection.scalars(select(predicates.c.id).where(predicates.c.repeats)))
