"""An RDF term as the columns of a row, and back.

`value` is the IRI, the label or the lexical form. `head` starts with a letter for the kind of term; a language follows,
or, for a typed literal, a key that sorts like its number, a digit for its rank, and the datatype. So a term's *code*,
head and value with a space between them, names it and sorts as ORDER BY does: SQL needs one look-up for either.
"""

import re
import struct
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from math import isinf
from typing import NamedTuple

from rdflib import XSD, BNode, Literal, URIRef
from rdflib.term import Node

# Kinds. A BY_SPELLING literal, such as a gYear, compares with others of its datatype as a string does.
BLANK, IRI, BOOLEAN, MOMENT, NUMBER, BY_SPELLING, PERIOD, STRING, TAGGED, OPAQUE = KINDS = tuple("BILMNOPSTX")
# Ranks of the kinds that have arithmetic. The result of two numbers has the higher rank.
INTEGER, DECIMAL, FLOAT, DOUBLE, DATE_TIME, DURATION = range(6)
RANK_TYPES = (XSD.integer, XSD.decimal, XSD.float, XSD.double, XSD.dateTime, XSD.dayTimeDuration)
KEY_LENGTH = 16
RANK_AT, DATATYPE_AT = KEY_LENGTH + 1, KEY_LENGTH + 2
COMPUTED = "#"  # starts the code of what SQL has worked out: a rank, a space and a number

type Number = int | float

_INTEGERS = "integer long int short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger"
_RANKS = {XSD[name]: INTEGER for name in _INTEGERS.split()}
_RANKS |= {XSD[f"unsigned{size}"]: INTEGER for size in ("Long", "Int", "Short", "Byte")}
_RANKS |= {XSD.decimal: DECIMAL, XSD.float: FLOAT, XSD.double: DOUBLE}
_BY_SPELLING = {XSD.gYear, XSD.gYearMonth, XSD.time, XSD.anyURI}
_XSD_STRING = XSD.string
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
# No database keeps a NUL in text, so it is written with code points that Unicode sets aside for such uses.
_ESCAPES = {"\0": "\ufdd0", "\ufdd0": "\ufdd1\ufdd2", "\ufdd1": "\ufdd1\ufdd3"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_TO_ESCAPE, _TO_UNESCAPE = re.compile("[\0\ufdd0\ufdd1\ud800-\udfff]"), re.compile("|".join(_UNESCAPES))
_MAX_DECODED = 200_000


class Encoded(NamedTuple):
    head: str
    number: Number | None  # a moment counts microseconds from 1970, and a period its own
    value: str

    @property
    def kind(self) -> str:
        return self.head[0]

    @property
    def code(self) -> str:
        return f"{self.head} {self.value}"

    @property
    def rank(self) -> int | None:
        return int(self.head[RANK_AT]) if self.kind in (NUMBER, MOMENT, PERIOD) else None


def encode(term: Node) -> Encoded:
    value = escaped(str(term))
    if not isinstance(term, Literal):
        return Encoded(BLANK if isinstance(term, BNode) else IRI, None, value)
    if term.language:
        return Encoded(TAGGED + term.language.lower(), None, value)
    if term.datatype is None or term.datatype == _XSD_STRING:
        return Encoded(STRING, None, value)
    kind, rank, number = _measure(term)
    return Encoded(f"{kind}{_sort_key(number or 0)}{rank}{term.datatype.replace(' ', '%20')}", number, value)


def escaped(text: str) -> str:
    if text.isascii() and "\0" not in text:
        return text
    return _TO_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], "\ufffd"), text)


def computed(rank: int, number: Number) -> Literal | None:
    """The literal for a result of arithmetic, if there is one."""
    try:
        if rank == DATE_TIME:
            return Literal((_EPOCH + number * _MICROSECOND).replace(tzinfo=None))
        if rank == DURATION:
            return Literal(number * _MICROSECOND)
        if rank >= FLOAT:
            spelling = repr(float(number)).replace("inf", "INF").replace("nan", "NaN")
            return Literal(spelling, datatype=RANK_TYPES[rank], normalize=False)
        exact = Decimal(repr(number))
        return Literal(int(exact)) if rank == INTEGER else Literal(f"{exact.normalize():f}", datatype=XSD.decimal)
    except OverflowError, ValueError:
        return None


class Decoder(dict[str | None, Node | None]):
    """The term for each code. A result repeats its terms, and rdflib is slow to make one."""

    def __missing__(self, code: str | None) -> Node | None:
        if len(self) > _MAX_DECODED:
            self.clear()
        term = self[code] = None if code is None else _decode(code)
        return term


def _decode(code: str) -> Node | None:
    head, _, value = code.partition(" ")
    if not value.isascii():
        value = _TO_UNESCAPE.sub(lambda found: _UNESCAPES[found[0]], value)
    if head == IRI:
        return str.__new__(URIRef, value)  # the constructor would check it once more
    if head == STRING:
        return Literal(value)
    if head == BLANK:
        return BNode(value)
    if head[0] == COMPUTED:
        return computed(int(head[1]), int(value) if value.lstrip("-").isdigit() else float(value))
    if head[0] == TAGGED:
        return Literal(value, head[1:])
    return Literal(value, datatype=head[DATATYPE_AT:], normalize=False)


def storable(number: int | float | Decimal) -> Number | None:
    """Whole numbers are exact to 64 bits, and others to 15 digits."""
    if isinstance(number, int) and abs(number) < 2**63:
        return number
    inexact = float(Decimal(number))
    if inexact != inexact:
        return None
    return int(number) if not isinf(inexact) and abs(inexact) < 2**63 and number == int(number) else inexact


def _measure(literal: Literal) -> tuple[str, int, Number | None]:
    value = None if literal.ill_typed else literal.value
    if isinstance(value, bool):
        return BOOLEAN, 0, int(value)
    if isinstance(value, int | float | Decimal) and literal.datatype in _RANKS:
        return NUMBER, _RANKS[literal.datatype], storable(value)
    if literal.datatype in _BY_SPELLING:
        return BY_SPELLING, 0, None
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return MOMENT, DATE_TIME, (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // _MICROSECOND
    if isinstance(value, timedelta):
        return PERIOD, DURATION, storable(value // _MICROSECOND)
    return OPAQUE, 0, None


def _sort_key(number: Number) -> str:
    """A double's bits sort like the double once the sign is flipped, and for a negative one all the others."""
    (bits,) = struct.unpack(">Q", struct.pack(">d", number))
    return f"{bits ^ (2**64 - 1 if number < 0 else 2**63):016x}"
