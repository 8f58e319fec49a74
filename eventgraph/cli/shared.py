"""Options that several commands take, and the two streams that they write to."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

from eventgraph.documents.document import Note
from eventgraph.documents.notes import note_lines
from eventgraph.formats.cells import one_line

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH", help="Folders, files or archives, or - for standard input.")
]
Db = Annotated[
    str | None,
    typer.Option(
        metavar="PATH_OR_URL", help="An SQLite file or a PostgreSQL URL.  [default: $EVENTGRAPH_DB, then eventgraph.db]"
    ),
]
Model = Annotated[str | None, typer.Option(metavar="DIR", help="A model folder to use instead of the built-in one.")]
Analyser = Annotated[Literal["builtin", "stanza"], typer.Option(help="What finds tokens, sentences, trees and names.")]
StanzaDir = Annotated[
    str | None, typer.Option(metavar="DIR", help="Stanza models to use instead of its published ones.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to extract with.  [default: a core each]")
]
RowFormat = Annotated[Literal["table", "csv", "jsonl"], typer.Option("--format")]
DateOrder = Annotated[
    Literal["day-first", "month-first", "year-first"] | None, typer.Option(help="How to read a date like 03/04/2024.")
]

_MAX_DEFAULT_WORKERS = 8  # past this, the one process that writes cannot keep up


def worker_count(asked: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return asked or min(cores, _MAX_DEFAULT_WORKERS)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Shown only on a terminal. What it gives takes the documents read and to read."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reading", total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def tell(message: object) -> None:
    """One line on stderr."""
    print(one_line(str(message)), file=sys.stderr)


def tell_of_notes(notes: Iterable[Note]) -> None:
    for line in note_lines(notes):
        tell(line)


def tell_of_timeouts(count: int) -> None:
    if count:
        tell(f"The solver ran out of time {count} time(s), and kept the best answer that it had.")
