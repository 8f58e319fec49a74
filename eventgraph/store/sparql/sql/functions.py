"""SPARQL's functions on strings, terms and times, as far as SQL has their like."""

from collections.abc import Callable, Sequence

from rdflib import RDF, XSD
from sqlalchemy import BigInteger, and_, case, cast, func, or_

from eventgraph.store import encoding
from eventgraph.store.backends.base import Dialect, Sql
from eventgraph.store.encoding import BLANK, INTEGER, IRI, MOMENT, NUMBER, STRING, TAGGED, encode
from eventgraph.store.sparql.sql.blocks import Unsupported, concatenated, integer, letters, parameter
from eventgraph.store.sparql.sql.values import ANY_KIND, RESOURCES, STRINGS, Amount, Computed, Constant, Fields, Value

_LITERALS = ANY_KIND - RESOURCES
_KIND_TESTS = {"ISIRI": {IRI}, "ISBLANK": {BLANK}, "ISLITERAL": _LITERALS, "ISNUMERIC": {NUMBER}}
# Where each part stands in 2024-03-05T09:30:00.
_TIME_PARTS = {"YEAR": (1, 4), "MONTH": (6, 2), "DAY": (9, 2), "HOURS": (12, 2), "MINUTES": (15, 2)}
_LONGEST = 2**31 - 1


def tested(name: str, arguments: Sequence[Value], dialect: Dialect) -> Sql | None:
    """The result of a function that is true or false, or None if the function is not one of those."""
    if name in _KIND_TESTS:
        return arguments[0].read(lambda fields: fields.is_of(_KIND_TESTS[name]))
    if name in ("CONTAINS", "STRSTARTS", "STRENDS"):
        text, part = _compatible(*arguments)
        if name == "CONTAINS":
            return dialect.position(text, part) > integer(0)
        start = integer(1) if name == "STRSTARTS" else func.length(text) - func.length(part) + integer(1)
        return func.substr(text, start, func.length(part)) == part
    if name == "REGEX":
        pattern, flags = (*map(_plain_constant, arguments[1:]), "")[:2]
        if (matches := dialect.matches(arguments[0].string(), pattern, flags)) is None:
            raise Unsupported
        return matches
    if name == "LANGMATCHES":
        tag, wanted = dialect.cased("lower", arguments[0].string()), _plain_constant(arguments[1]).lower()
        if wanted == "*":
            return tag != letters("")
        return func.substr(concatenated(tag, letters("-")), integer(1), integer(len(wanted) + 1)) == parameter(
            f"{wanted}-"
        )
    return None


def applied(name: str, arguments: Sequence[Value], dialect: Dialect) -> Value:
    if name == "CONCAT" and any(each.kinds == {STRING} for each in arguments):  # so the result has no language
        return _plain(concatenated(*(each.string() for each in arguments)))
    if not arguments:
        raise Unsupported
    first, numeric = arguments[0], frozenset(NUMBER)
    if name in ("STR", str(XSD.string)) and (name == "STR" or first.kinds <= STRINGS | {IRI}):
        return _plain(first.read(lambda fields: fields.only(ANY_KIND - {BLANK}, fields.value)))
    if name == "LANG":
        return _plain(first.read(_language))
    if name == "DATATYPE" and not isinstance(first, Amount):
        return Computed(first.read(_datatype), letters(IRI), kinds=frozenset(IRI))
    if name in ("LCASE", "UCASE"):
        return _like(first, dialect.cased("lower" if name == "LCASE" else "upper", first.string()))
    if name == "SUBSTR":
        return _like(first, func.substr(first.string(), *map(_positive_constant, arguments[1:])))
    if name in ("STRBEFORE", "STRAFTER") and first.kinds == {STRING}:
        text, part = _compatible(*arguments)
        at = dialect.position(text, part)
        span = (integer(1), at - integer(1)) if name == "STRBEFORE" else (at + func.length(part),)
        return _plain(case((at > integer(0), func.substr(text, *span)), (at == integer(0), letters(""))))
    if name == "STRLEN":
        return Amount(func.length(first.string()), INTEGER, dialect, kinds=numeric)
    if name in _TIME_PARTS:
        return Amount(first.read(_time_part(*_TIME_PARTS[name])), INTEGER, dialect, kinds=numeric)
    if name == "ABS":
        size = first.read(lambda fields: fields.only(numeric, func.abs(fields.number)))
        return Amount(size, first.read(lambda fields: fields.only(numeric, fields.rank)), dialect, kinds=numeric)
    raise Unsupported


def _plain(text: Sql) -> Computed:
    return Computed(text, letters(STRING), kinds=frozenset(STRING))


def _like(source: Value, text: Sql) -> Computed:
    """A string in the language of the one that it was made from."""
    if TAGGED not in source.kinds:
        return _plain(text)
    return Computed(text, source.read(lambda fields: fields.head), kinds=STRINGS)


def _compatible(text: Value, part: Value) -> tuple[Sql, Sql]:
    """A part with a language fits only a text in that language."""
    if TAGGED not in part.kinds:
        return text.string(), part.string()
    language = text.read(lambda fields: fields.head)
    fitting = part.read(lambda f: case((and_(f.is_of(STRINGS), or_(f.is_of({STRING}), f.head == language)), f.value)))
    return text.string(), fitting


def _language(fields: Fields) -> Sql:
    return case((fields.is_of({TAGGED}), func.substr(fields.head, integer(2))), (fields.is_of(_LITERALS), letters("")))


def _datatype(fields: Fields) -> Sql:
    return case(
        (fields.is_of({STRING}), letters(XSD.string)),
        (fields.is_of({TAGGED}), letters(RDF.langString)),
        (fields.is_of(_LITERALS), func.substr(fields.head, integer(encoding.DATATYPE_AT + 1))),
    )


def _time_part(start: int, length: int) -> Callable[[Fields], Sql]:
    def part(fields: Fields) -> Sql:
        if MOMENT not in fields.kinds:
            return cast(None, BigInteger)
        has_clock = func.substr(fields.value, integer(11), integer(1)) == letters("T")
        digits = cast(func.substr(fields.value, integer(start), integer(length)), BigInteger)
        return fields.only({MOMENT}, case((has_clock, digits)) if start > len("2024-03-05") else digits)

    return part


def _plain_constant(value: Value) -> str:
    if not (isinstance(value, Constant) and value.kinds == {STRING}):
        raise Unsupported
    return encode(value.term).value


def _positive_constant(value: Value) -> Sql:
    row = encode(value.term) if isinstance(value, Constant) else None
    if row is None or row.rank != INTEGER or not 1 <= (row.number or 0) < _LONGEST:
        raise Unsupported
    return integer(int(row.number or 0))
