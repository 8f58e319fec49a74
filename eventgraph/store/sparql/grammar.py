"""rdflib's grammar, in a copy of our own, so that mending it changes nothing for other users of rdflib."""

import re
from functools import partial
from importlib.util import module_from_spec
from threading import Lock
from types import SimpleNamespace
from typing import Any

import rdflib
from pyparsing import ParseBaseException, ParseResults
from rdflib import Literal
from rdflib.plugins.sparql import parser
from rdflib.plugins.sparql.parserutils import CompValue, ParamValue

from eventgraph.errors import QueryError

_UPDATE = re.compile(r"(insert|delete|load|clear|drop|create|copy|move|add|with)\b", re.IGNORECASE)
_ONE_AT_A_TIME = Lock()  # pyparsing learns how to call each action the first time that it does


def _mended_grammar() -> Any:
    spec: Any = parser.__spec__
    grammar: Any = module_from_spec(spec)
    spec.loader.exec_module(grammar)
    as_written = partial(Literal, normalize=False)
    grammar.rdflib = SimpleNamespace(**vars(rdflib) | {"Literal": as_written})  # it respells +5 and 1e0
    grammar.neg = lambda number: as_written(f"-{number}", datatype=number.datatype)  # it fails on -1.5
    grammar.expandUnicodeEscapes_re = re.compile(r"\\[uU]((?<=u)[0-9a-fA-F]{4}|(?<=U)[0-9a-fA-F]{8})")  # "\u00e9dead"
    grammar.Query.parse_with_tabs()  # it turns a tab in a string into spaces
    inverse = grammar.PathOneInPropertySet.exprs[-1]  # it forgets the p of !^p
    inverse.expr.add_parse_action(lambda tokens: ParamValue("part", tokens[-1], False))
    return grammar


_GRAMMAR = _mended_grammar()


def parse_tree(text: str) -> tuple[ParseResults, CompValue]:
    """The declarations of base and prefixes, and the query."""
    try:
        with _ONE_AT_A_TIME:
            prologue, query = _GRAMMAR.parseQuery(text)
    except ParseBaseException as error:
        if _UPDATE.match(text, error.loc):
            raise QueryError("Queries only read: use SELECT, ASK, CONSTRUCT or DESCRIBE.") from error
        rest = error.line[error.column - 1 :][:40]
        place = f"line {error.lineno}, column {error.column}, from {rest!r} on" if rest else "its end"
        raise QueryError(f"The query is not valid SPARQL at {place}.") from error
    except ValueError as error:
        raise QueryError(f"The query is not valid SPARQL: {error}.") from error
    return prologue, query
