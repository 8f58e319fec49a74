"""The options that choose events, which `events`, `rank` and `summarize` share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from eventgraph.analysis.selection import FILTERS, Selection


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options in place of its first parameter, which gets them as a `Selection`."""

    @wraps(command)
    def filtered(**options: Any) -> None:
        given = {name: value for name in FILTERS if (value := options.pop(name)) is not None}
        command(Selection(**given), **options)

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    added = [
        inspect.Parameter(name, kind, default=None, annotation=Annotated[shape, _option(name, metavar, meaning)])
        for name, (shape, metavar, meaning) in FILTERS.items()
    ]
    parameters = [*added, *list(inspect.signature(command).parameters.values())[1:]]
    vars(filtered)["__signature__"] = inspect.Signature(parameters)
    filtered.__annotations__ = {each.name: each.annotation for each in parameters}
    return filtered


def _option(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=meaning)
