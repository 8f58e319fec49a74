"""The options that choose events, which `events`, `rank` and `summarize` share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from eventgraph.analysis.selection import Selection

_MANY, _ONE = list[str] | None, str | None
_OPTIONS: dict[str, tuple[Any, str, str]] = {
    "type": (_MANY, "TYPE", "An event type, with its subtypes."),
    "scenario": (_MANY, "SCENARIO", "A scenario, such as Crime_scenario."),
    "participant": (_ONE, "NAME", "Who takes part: a name, or words such as police."),
    "role": (_ONE, "ROLE", "The participant's role, or any role that must be filled."),
    "place": (_ONE, "NAME", "Where it happens."),
    "keyword": (_ONE, "WORDS", "Words in the event's sentence."),
    "source": (_ONE, "TEXT", "A part of the document's URL or id."),
    "document": (_MANY, "ID", "A document's IRI, id or URL."),
    "since": (_ONE, "DATE", "The first day, month or year."),
    "until": (_ONE, "DATE", "The last day, month or year."),
    "status": (_MANY, "STATUS", "asserted, negated, possible, future, generic or any."),
    "min_confidence": (float | None, "0..1", "The least confidence."),
    "query": (_ONE, "NAME|FILE|SPARQL", "A SELECT of your own that returns ?event."),
}


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options in place of its first parameter, which gets them as a `Selection`."""

    @wraps(command)
    def filtered(**options: Any) -> None:
        given = {name: value for name in _OPTIONS if (value := options.pop(name)) is not None}
        command(Selection(**given), **options)

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    added = [
        inspect.Parameter(name, kind, default=None, annotation=Annotated[shape, _option(name, metavar, meaning)])
        for name, (shape, metavar, meaning) in _OPTIONS.items()
    ]
    parameters = [*added, *list(inspect.signature(command).parameters.values())[1:]]
    vars(filtered)["__signature__"] = inspect.Signature(parameters)
    filtered.__annotations__ = {each.name: each.annotation for each in parameters}
    return filtered


def _option(name: str, metavar: str, meaning: str) -> Any:
    return typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=meaning)
