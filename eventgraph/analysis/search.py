"""The events that a selection chooses: all of them, or a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rdflib import URIRef

from eventgraph.analysis.filters import Filter, filters
from eventgraph.analysis.memory import per_state
from eventgraph.analysis.querying import Session
from eventgraph.analysis.selection import Selection
from eventgraph.analysis.stored_events import DAY, StoredEvent, stored_events
from eventgraph.errors import QueryError
from eventgraph.events import Status
from eventgraph.graph.vocabulary import status_iri, status_of
from eventgraph.store.quads import SqlStore


class EventList(list[dict[str, Any]]):
    """Rows, which a DataFrame can be made from."""

    total = 0  # how many there are without a limit
    left_out: dict[str, int]  # how many pass the other filters and have another status


@dataclass(frozen=True)
class SearchResult:
    events: list[StoredEvent]
    total: int
    left_out: dict[str, int]
    documents: int
    days: dict[str | None, int]  # how many of them all begin on each day, or else were published on it

    def rows(self) -> EventList:
        rows = EventList(event.to_dict() for event in self.events)
        rows.total, rows.left_out = self.total, self.left_out
        return rows


class _Tally(NamedTuple):
    document: URIRef
    is_dated: bool
    status: Status
    day: str | None
    events: int


def search(session: Session, selection: Selection, offset: int, limit: int | None, newest_first: bool) -> SearchResult:
    """The events are counted by document first, so that only the page's documents are read in full."""
    if offset < 0 or (limit or 0) < 0:
        raise QueryError("A limit or an offset cannot be negative.")
    wanted, chosen = selection.statuses([Status.ASSERTED]), filters(selection, session)
    tallies = _tallies(session, chosen) if chosen[0] else _all_tallies(session.store)
    sizes, days, others = Counter[URIRef](), Counter[str | None](), Counter[Status]()
    for document, _, status, day, count in _newest_first(tallies) if newest_first else tallies:
        if status in wanted:
            sizes[document] += count
            days[day] += count
        else:
            others[status] += count
    total = sizes.total()
    end = total if limit is None else min(offset + limit, total)
    page, skipped, passed = [], offset, 0
    for document, size in sizes.items() if offset < end else ():
        if passed + size <= offset:
            skipped -= size
        elif passed < end:
            page.append(document)
        passed += size
    narrowed = chosen if len(page) == len(sizes) else _within(page, chosen)
    places = {str(document): place for place, document in enumerate(page)}
    found = _having(session, narrowed, wanted) if page else ()
    events = sorted(found, key=lambda event: places.get(event.document.iri, 0))
    left_out = {status.value: others[status] for status in Status if others[status]}
    return SearchResult(events[skipped : skipped + max(end - offset, 0)], total, left_out, len(sizes), days)


def selected_events(session: Session, selection: Selection, default: Sequence[Status]) -> Iterator[StoredEvent]:
    """In the order of publication, and then of the text."""
    return _having(session, filters(selection, session), selection.statuses(default))


def _having(session: Session, chosen: Filter, wanted: Sequence[Status]) -> Iterator[StoredEvent]:
    statuses = [status_iri(status) for status in wanted]
    patterns = f"VALUES ?any {{}} ?event eg:status ?any . {chosen[0]}"
    return stored_events(session, patterns, chosen[1] | {"any": statuses})


def _within(documents: list[URIRef], chosen: Filter) -> Filter:
    """The other documents' sentences are dropped too, as a long list is slow to compile."""
    patterns, params = chosen
    homes = set(map(str, documents))
    shorter = {
        name: [iri for iri in given if iri.partition("#")[0] in homes]
        for name, given in params.items()
        if name.endswith("_said") and isinstance(given, list)
    }
    return f"VALUES ?paged {{}} ?event prov:wasDerivedFrom ?paged . {patterns}", params | shorter | {"paged": documents}


def _tallies(session: Session, chosen: Filter) -> list[_Tally]:
    found = []
    for document, published, status, begin, count in session.internal("tally", *chosen):
        moment = published if begin is None else begin
        day = None if moment is None else str(moment)[DAY]
        found.append(_Tally(document, published is not None, status_of(status), day, int(count)))
    return found


@per_state
def _all_tallies(store: SqlStore) -> list[_Tally]:
    return _tallies(Session(store), ("", {}))


def _newest_first(tallies: list[_Tally]) -> list[_Tally]:
    """The undated documents stay last."""
    return [each for each in reversed(tallies) if each.is_dated] + [each for each in tallies if not each.is_dated]
