"""The parameters that several routes take."""

import inspect
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query
from pydantic import BeforeValidator

from eventgraph.analysis.library import named_queries, query_text
from eventgraph.analysis.selection import FILTERS, Selection, Sparql
from eventgraph.api.limits import MAX_PAGE
from eventgraph.errors import NotFoundError, did_you_mean

MAX_OFFSET = 10**9


def _filled(given: Any) -> Any:
    """A form sends its empty fields too."""
    return (list(filter(str.strip, given)) if isinstance(given, list) else given.strip()) or None


async def _selection(**given: Any) -> Selection:
    chosen: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    if query := given["query"]:
        chosen["query"] = Sparql(query_text(query) if query in named_queries() else query)  # never a file
    return Selection(**{name: value for name, value in chosen.items() if value is not None})


def _parameter(name: str, shape: Any, meaning: str) -> inspect.Parameter:
    annotation = Annotated[shape, BeforeValidator(_filled), Query(description=meaning)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


vars(_selection)["__signature__"] = inspect.Signature(
    [_parameter(name, shape, meaning) for name, (shape, _, meaning) in FILTERS.items()]
)
Filters = Annotated[Selection, Depends(_selection)]


@dataclass(frozen=True)
class Window:
    offset: Annotated[int, Query(ge=0, le=MAX_OFFSET)] = 0
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 50

    @property
    def slice(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

    def about(self, total: int) -> dict[str, Any]:
        following = self.offset + self.limit
        return vars(self) | {"total": total, "next_offset": following if following < total else None}


Paging = Annotated[Window, Depends()]
Params = Annotated[list[str] | None, Query(description="KEY=VALUE gives the variable ?KEY a value.")]


def named_query(name: str) -> Sparql:
    if name not in named_queries():
        raise NotFoundError(f"There is no named query {name!r}. {did_you_mean(name, named_queries())}".strip())
    return Sparql(query_text(name))
