"""`eventgraph rank` and `eventgraph summarize`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.selection import Selection
from eventgraph.cli.option_groups import with_filters
from eventgraph.cli.shared import Db, RowFormat, print_lines, tell
from eventgraph.event_graph import EventGraph
from eventgraph.formats.cells import json_line, one_line
from eventgraph.formats.event_rows import RANK_COLUMNS, row_lines

if TYPE_CHECKING:
    from eventgraph.analysis.eventrank.summaries import Summary

Paper = Annotated[bool, typer.Option("--paper", help="EventRank as published, without our priors.")]
TriggerWeight = Annotated[float, typer.Option(metavar="0..1", help="Lambda 1 of equation 11.")]
FillerWeight = Annotated[float, typer.Option(metavar="0..1", help="Lambda 2 of equation 11.")]
Damping = Annotated[float, typer.Option(metavar="0..1", help="d of equation 12.")]

_SHOWN = ("score", "sources", "when", "type", "trigger", "status", "reported_by", "sentence")


@with_filters
def rank(
    selection: Selection,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many occurrences to list.")] = 20,
    save: Annotated[bool, typer.Option("--save", help="Store every score as eg:rank, for SPARQL.")] = False,
    paper: Paper = False,
    trigger_weight: TriggerWeight = Settings.trigger_weight,
    filler_weight: FillerWeight = Settings.filler_weight,
    damping: Damping = Settings.damping,
    form: RowFormat = "table",
    db: Db = None,
) -> None:
    """List the main occurrences, each with its number of sources and its best sentence."""
    rows = EventGraph(db).rank(selection, settings=Settings(paper, trigger_weight, filler_weight, damping), save=save)
    sys.stdout.writelines(row_lines(rows[:top], form, RANK_COLUMNS, _SHOWN))
    tell(f"{min(top, len(rows))} of {len(rows)} occurrence(s).")


@with_filters
def summarize(
    selection: Selection,
    words: Annotated[int, typer.Option(min=1, metavar="N", help="The most words that it may have.")] = 250,
    parts: Annotated[
        bool, typer.Option("--parts", help="Cut sentences down to their events, where that is safe.")
    ] = False,
    paper: Paper = False,
    trigger_weight: TriggerWeight = Settings.trigger_weight,
    filler_weight: FillerWeight = Settings.filler_weight,
    damping: Damping = Settings.damping,
    gamma: Annotated[
        float | None, typer.Option(metavar="0..1", help="Of equation 13.  [default: 0.7; parts 0.65]")
    ] = None,
    form: Annotated[Literal["cited", "text", "jsonl"], typer.Option("--format")] = "cited",
    db: Db = None,
) -> None:
    """Summarise events in the articles' own sentences."""
    settings = Settings(paper, trigger_weight, filler_weight, damping, gamma)
    summary = EventGraph(db).summarize(selection, words=words, parts=parts, settings=settings)
    if form == "jsonl":
        records = (
            {"text": p.text, "start": p.start, "end": p.end, "document": p.document._asdict()} for p in summary.passages
        )
        print_lines(map(json_line, records))
    else:
        print_lines(_cited(summary) if form == "cited" else (one_line(each.text) for each in summary.passages))
    if not summary.passages:
        tell(f"No selected event has a sentence of {words} words or fewer.")


def _cited(summary: Summary) -> Iterator[str]:
    sources = summary.sources
    yield from (one_line(f"{each.text} [{sources.index(each.document) + 1}]") for each in summary.passages)
    for number, source in enumerate(sources, 1):
        details = filter(None, (source.date, source.title, source.url or source.id or source.iri))
        yield "\n" * (number == 1) + one_line(f"[{number}] {' | '.join(details)}")
