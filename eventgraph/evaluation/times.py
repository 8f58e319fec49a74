"""The values given to dates that fill a Time role, on MEANTIME."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from eventgraph.documents.document import Document
from eventgraph.evaluation.table import Table
from eventgraph.events import Interval
from eventgraph.pipeline import Pipeline
from eventgraph.schema.roles import TIME
from eventgraph.training.corpora.knowledge import read_marked

_CORPORA = {"dev": "corpus_airbus", "test": "corpus_apple"}
_VALUE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T.*)?)?|-W(\d\d)(-WE)?|-([QH])([1-4])|-(?:SP|SU|FA|WI))?")
_NAMES_AN_END = re.compile(r"\b(since|by|until|till|before|through|from|between)\b", re.IGNORECASE)


class Dated(NamedTuple):
    words: str
    kind: str
    value: str
    found: Interval | None
    is_right: bool


def time_values(folder: Path, split: str, pipeline: Pipeline) -> Table:
    scored, rows = list(scored_dates(folder, split, pipeline)), []
    for name, kind in (("dates", "DATE"), ("times of day, by their day", "TIME")):
        dates = [each for each in scored if each.kind == kind]
        right, none = sum(each.is_right for each in dates), sum(each.found is None for each in dates)
        counts = map(str, (len(dates), right, len(dates) - right - none, none))
        rows.append([name, *counts, f"{100 * right / max(len(dates), 1):.1f}"])
    return Table("What fills a Time role in MEANTIME", ("", "count", "right", "wrong", "no value", "accuracy"), rows)


def scored_dates(folder: Path, split: str, pipeline: Pipeline) -> Iterator[Dated]:
    """Each labelled date on the calendar ("recently" is not), with the time of the event whose filler holds it."""
    for path in sorted((folder / _CORPORA[split]).glob("*.xml")):
        words, marked = read_marked(path)
        times = [each for each in marked if each.tag == "TIMEX3" and _VALUE.fullmatch(each.attributes["value"])]
        made = next((each for each in times if each.attributes["functionInDocument"] == "CREATION_TIME"), None)
        document = Document(words.text, date=made and made.attributes["value"])  # type: ignore[arg-type]
        words.sentences = words.sentences[: max(each.sentence for each in marked) + 1]
        events = pipeline.extract_from(document, words.analysed(pipeline.analyser)).events
        fillers = [(filler, event) for event in events for filler in event.arguments if filler.role == TIME]
        for time in times:
            holding = [pair for pair in fillers if pair[0].start < time.end and time.start < pair[0].end]
            if holding and time is not made:
                filler, event = min(holding, key=lambda pair: len(pair[0].text))
                gold, found = _interval(time.attributes["value"]), event.time
                # "Since 2005" and "by June" are intervals of which the date gives one end.
                shares_an_end = gold and found and (found.begin == gold.begin or found.end == gold.end)
                is_right = found == gold is not None or bool(shares_an_end and _NAMES_AN_END.search(filler.text))
                yield Dated(filler.text, time.attributes["type"], time.attributes["value"], found, is_right)


def _interval(value: str) -> Interval | None:
    """None for a season, which has no agreed days, and so always counts as missed."""
    found = _VALUE.fullmatch(value)
    assert found
    year, month, day, week, weekend, part, number = found.groups()
    if week:
        monday = date.fromisocalendar(int(year), int(week), 1)
        return Interval(monday + timedelta(5 * bool(weekend)), monday + timedelta(6))
    months = {"Q": 3, "H": 6}[part] if part else 1 if month else 12
    begin = date(int(year), 1 + months * (int(number) - 1) if part else int(month or 1), int(day or 1))
    end = begin if day else begin + relativedelta(months=months, days=-1)
    return None if value[-1].isalpha() and not day else Interval(begin, end)
