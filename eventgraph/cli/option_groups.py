"""Options that several commands take as one value: the filters on events, and the names of columns."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Annotated, Any

import typer

from eventgraph.analysis.selection import FILTERS, Selection

type Command = Callable[..., None]

_FIELDS = ("text", "title", "date", "url", "id")
_COLUMNS = {
    f"{field}_column": (str | None, "NAME", f"The column or key with the {field}, if it has no usual name.")
    for field in _FIELDS
}


def with_filters(command: Command) -> Command:
    return _with_options(command, FILTERS, lambda given: Selection(**given))


def with_columns(command: Command) -> Command:
    return _with_options(command, _COLUMNS, lambda given: {k.removesuffix("_column"): v for k, v in given.items()})


def _with_options(
    command: Command, table: Mapping[str, tuple[Any, str, str]], combined: Callable[[dict[str, Any]], object]
) -> Command:
    """Gives a command the table's options in place of its first parameter, which gets those that are given."""

    @wraps(command)
    def with_options(**options: Any) -> None:
        command(combined({name: value for name in table if (value := options.pop(name)) is not None}), **options)

    kind = inspect.Parameter.KEYWORD_ONLY
    added = [
        inspect.Parameter(name, kind, default=None, annotation=Annotated[shape, _option(name, metavar, meaning)])
        for name, (shape, metavar, meaning) in table.items()
    ]
    parameters = [*list(inspect.signature(command).parameters.values())[1:], *added]
    vars(with_options)["__signature__"] = inspect.Signature(parameters)
    with_options.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_options


def _option(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=meaning)
