"""SPARQL's functions: rdflib's, but for those that it gets wrong or cannot stop."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any

from rdflib import XSD, BNode, Literal, URIRef
from rdflib.plugins.sparql import operators
from rdflib.plugins.sparql.sparql import SPARQLError
from rdflib.term import Node

from eventgraph.errors import QueryError
from eventgraph.store.arithmetic import OPERATORS
from eventgraph.store.clock import Clock
from eventgraph.store.encoding import BOOLEAN, DECIMAL, DOUBLE, FLOAT, INTEGER, NUMBER, RANK_TYPES, STRING, computed
from eventgraph.store.regexes import compiled_regex
from eventgraph.store.sparql.fallback.comparisons import calculated, fields, truth
from eventgraph.store.sparql.names import canonical
from eventgraph.store.sparql.sql.values import STRINGS

_BUILT_IN = {name[8:].upper(): function for name, function in vars(operators).items() if name.startswith("Builtin_")}
_NUMERIC_CASTS = {str(RANK_TYPES[rank]): rank for rank in (INTEGER, DECIMAL, FLOAT, DOUBLE)}
_CASTS = {*_NUMERIC_CASTS, str(XSD.string), str(XSD.boolean), str(XSD.dateTime)}
_DATE = str(XSD.date)


class Functions:
    """For one run of one query, which has one NOW()."""

    def __init__(self, base: str | None, clock: Clock) -> None:
        self._base, self._clock = base, clock
        self.now = datetime.now(UTC)
        self.bnodes: dict[Node, BNode] = defaultdict(BNode)  # rdflib reads these two

    def call(self, name: str, arguments: Sequence[Any]) -> Node | None:
        with suppress(SPARQLError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            result = self._result(name, arguments)
            return canonical(result) if isinstance(result, Node) else None
        return None

    def _result(self, name: str, arguments: Sequence[Any]) -> object:
        first = arguments[0] if arguments else None
        if name in OPERATORS:
            return calculated(name, *arguments)
        if name in ("REGEX", "REPLACE"):
            return self._by_regex(name, arguments)
        if name == "IRI":
            return URIRef(str(first), base=self._base) if fields(first).kind == STRING else _if(first, URIRef)
        if name == "STR" and isinstance(first, BNode):
            return None
        if name == "ISNUMERIC":
            return Literal(fields(first).kind == NUMBER)
        if name == "STRDT":
            is_fit = fields(first).kind == STRING and isinstance(arguments[1], URIRef)
            return Literal(str(first), datatype=arguments[1], normalize=False) if is_fit else None
        if name == "SUBSTR":
            return _substring(*arguments)
        if name in ("ABS", "CEIL", "FLOOR", "ROUND"):
            return computed(int(fields(first).rank), fields(_BUILT_IN[name](SimpleNamespace(arg=first), self)).number)  # type: ignore[arg-type]
        if name in _BUILT_IN:
            named = {f"arg{index}": argument for index, argument in enumerate(arguments, 1)}
            return _BUILT_IN[name](SimpleNamespace(arg=arguments if name == "CONCAT" else first, **named), self)
        if name in _CASTS or name == _DATE:
            return _cast(name, *arguments)
        if URIRef(name) in operators._CUSTOM_FUNCTIONS:  # registered with rdflib by the caller's program
            return operators.Function(SimpleNamespace(iri=URIRef(name), expr=arguments), self)  # type: ignore[arg-type]
        raise QueryError(f"There is no function <{name}>.")

    def _by_regex(self, name: str, arguments: Sequence[Any]) -> Literal | None:
        if not all(fields(argument).kind in STRINGS for argument in arguments):
            return None
        text, pattern, *rest = map(str, arguments)
        expression = compiled_regex(pattern, "".join(rest[name == "REPLACE" :]))
        try:
            if name == "REGEX":
                return Literal(bool(expression.search(text, timeout=self._clock.seconds_left)))
            replaced = expression.sub(lambda found: _filled(rest[0], found), text, timeout=self._clock.seconds_left)
        except TimeoutError:
            raise self._clock.overrun() from None
        return Literal(replaced, arguments[0].language)


def _if(term: object, kind: type) -> object:
    return term if isinstance(term, kind) else None


def _filled(replacement: str, found: Any) -> str:
    def part(mark: re.Match[str]) -> str:
        return mark[1] or ((found[int(mark[2])] or "") if int(mark[2]) <= found.re.groups else "")

    return re.sub(r"\\([\\$])|\$([0-9])", part, replacement)


def _substring(text: Literal, start: Literal, length: Literal | None = None) -> Literal:
    first = round(operators.numeric(start)) - 1
    end = None if length is None else max(first + round(operators.numeric(length)), 0)
    return Literal(operators.string(text)[max(first, 0) : end], text.language)


def _cast(datatype: str, term: Node) -> Node | None:
    row = fields(term)
    if datatype in _NUMERIC_CASTS and row.kind in (NUMBER, BOOLEAN) and row.number is not None:
        return computed(_NUMERIC_CASTS[datatype], row.number)
    if datatype == str(XSD.boolean) and row.kind == NUMBER:
        return Literal(truth(term))
    if datatype == str(XSD.string) and row.kind in (NUMBER, BOOLEAN) and row.number is not None:
        return Literal(str(Literal(truth(term)) if row.kind == BOOLEAN else computed(DECIMAL, row.number)))
    if datatype == _DATE:
        return Literal(datetime.fromisoformat(str(term)).date())
    return operators.default_cast(SimpleNamespace(iri=URIRef(datatype), expr=[term]), None)  # type: ignore[arg-type]
