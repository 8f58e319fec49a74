"""A parsed expression as calls."""

from collections.abc import Callable, Iterator
from typing import Any

from pyparsing import ParseResults
from rdflib import Literal, URIRef
from rdflib.plugins.sparql.parserutils import CompValue

from eventgraph.errors import QueryError
from eventgraph.store.encoding import NUMBER, encode
from eventgraph.store.regexes import compiled_regex
from eventgraph.store.sparql.algebra import Aggregate, Call, Exists, Expression, Pattern, Var
from eventgraph.store.sparql.names import Names

_CONNECTIVES = {"ConditionalOrExpression": "||", "ConditionalAndExpression": "&&"}
_SYNONYMS = {"URI": "IRI", "ISURI": "ISIRI"}


class ExpressionReader:
    def __init__(
        self, names: Names, read_group: Callable[[CompValue], Pattern], aggregates: dict[Var, Aggregate] | None = None
    ) -> None:
        """Each aggregate becomes a variable, noted in `aggregates`. Without that, none is allowed."""
        self._names, self._read_group, self._aggregates = names, read_group, aggregates

    def conditions(self, parsed: Any) -> Iterator[Expression]:
        """Apart, so that each can be tested as early as its variables allow."""
        pending = [self.read(parsed)]
        while pending:
            condition = pending.pop(0)
            if isinstance(condition, Call) and condition.name == "&&":
                pending[:0] = condition.arguments
            else:
                yield condition

    def read(self, parsed: Any) -> Expression:
        parsed = unwrapped(parsed)
        if not isinstance(parsed, CompValue) or parsed.name in ("pname", "literal"):
            return self._names.place(parsed)
        kind, _, name = parsed.name.partition("_")
        if kind == "Aggregate":
            return self._aggregate(name.upper(), parsed)
        if kind == "Builtin":
            return self._built_in(name.upper(), parsed)
        if kind == "Function":
            return Call(str(self._names.iri(parsed.iri)), self._all(parsed.expr or ()))
        result = self.read(parsed.expr)
        if kind in _CONNECTIVES:
            return Call(_CONNECTIVES[kind], (result, *self._all(parsed.other)))
        if kind == "RelationalExpression":
            return self._relation(parsed.op, result, parsed.other)
        if kind.startswith("Unary"):
            return _unary(kind, result)
        for operator, other in zip(parsed.op, parsed.other, strict=True):
            result = Call(operator, (result, self.read(other)))
        return result

    def _all(self, parsed: Any) -> tuple[Expression, ...]:
        if isinstance(parsed, URIRef):  # the parser reads an empty list as rdf:nil
            return ()
        return tuple(map(self.read, [parsed] if isinstance(parsed, CompValue) else parsed))

    def _relation(self, operator: str, left: Expression, other: Any) -> Expression:
        is_negated = operator in ("!=", "NOT IN")
        if operator.endswith("IN"):
            call = Call("IN", (left, *self._all(other)))
        else:
            call = Call("=" if is_negated else operator, (left, self.read(other)))
        return Call("!", (call,)) if is_negated else call

    def _built_in(self, name: str, parsed: CompValue) -> Expression:
        if name.endswith("EXISTS"):
            exists = Exists(self._read_group(parsed.graph))
            return exists if name == "EXISTS" else Call("!", (exists,))
        arguments = self._all(parsed.arg if name in ("CONCAT", "COALESCE") else list(dict.values(parsed)))
        if name in ("REGEX", "REPLACE"):
            pattern, flags = arguments[1], (*arguments[2 if name == "REGEX" else 3 :], Literal(""))[0]
            if isinstance(pattern, Literal) and isinstance(flags, Literal):
                compiled_regex(str(pattern), str(flags))  # so that a fault is told even if no row reaches it
        return Call(_SYNONYMS.get(name, name), arguments)

    def _aggregate(self, name: str, parsed: CompValue) -> Var:
        if self._aggregates is None:
            raise QueryError(f"{name} can stand only in SELECT, HAVING or ORDER BY, and not in another aggregate.")
        plain = ExpressionReader(self._names, self._read_group)
        argument = plain.read(parsed.vars) if isinstance(parsed.vars, CompValue) else None
        separator = " " if parsed.separator is None else str(parsed.separator)
        aggregate = Aggregate(name, argument, parsed.distinct == "DISTINCT", separator)
        variable = next((v for v, known in self._aggregates.items() if known == aggregate), self._names.fresh())
        self._aggregates[variable] = aggregate
        return variable


def unwrapped(parsed: Any) -> Any:
    """The parser wraps each operand in an expression for every level of precedence."""
    while True:
        if isinstance(parsed, ParseResults | list) and len(parsed) == 1:
            parsed = parsed[0]
        elif isinstance(parsed, CompValue) and parsed.name.endswith("Expression") and parsed.other is None:
            parsed = parsed.expr
        else:
            return parsed


def _unary(kind: str, operand: Expression) -> Expression:
    if kind == "UnaryNot":
        return Call("!", (operand,))
    sign = "-" if kind == "UnaryMinus" else ""
    if isinstance(operand, Literal) and encode(operand).kind == NUMBER and operand[0] not in "+-":
        return Literal(f"{sign}{operand}", datatype=operand.datatype)
    return Call("*", (Literal(int(f"{sign}1")), operand))
