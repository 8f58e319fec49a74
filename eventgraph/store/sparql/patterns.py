"""Triple patterns in the forms that SQL can join."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rdflib import BNode, URIRef, Variable
from rdflib.paths import InvPath, MulPath, Path, SequencePath
from rdflib.term import Node


class Pattern(NamedTuple):
    subject: Node
    predicate: Node | Path
    object: Node

    @property
    def variables(self) -> list[Node]:
        return [part for part in self if is_variable(part)]  # type: ignore[misc]

    @property
    def is_closure(self) -> bool:
        """Whether the predicate is `p*` or `p+`."""
        path = self.predicate
        return isinstance(path, MulPath) and path.more and isinstance(path.path, URIRef)


def is_variable(part: Node | Path) -> bool:
    """In a query, a blank node is a variable that cannot be selected."""
    return isinstance(part, Variable | BNode)


def flattened(triples: Iterable[tuple[Node, Node | Path, Node]]) -> Iterator[Pattern]:
    """The patterns with `^p` turned round and `p/q` taken apart."""
    for subject, predicate, value in triples:
        if isinstance(predicate, InvPath):
            yield from flattened([(value, predicate.arg, subject)])
        elif isinstance(predicate, SequencePath):
            stops = [subject, *(BNode() for _ in predicate.args[1:]), value]
            yield from flattened(zip(stops, predicate.args, stops[1:], strict=False))
        else:
            yield Pattern(subject, predicate, value)
