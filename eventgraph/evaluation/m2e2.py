"""ACE events in the news sentences of M2E2, through the ACE view. Spans are compared by their heads."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from eventgraph.evaluation.events import MEASURES, measures
from eventgraph.evaluation.table import Table
from eventgraph.extraction.extractor import Extractor
from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Sentence
from eventgraph.language.sentences import within_limit
from eventgraph.schema.ace import AceSubtype, ace_subtypes
from eventgraph.schema.lexicon import unit_lemma
from eventgraph.schema.types import load_schema
from eventgraph.training.corpora.json_lines import json_lines
from eventgraph.training.corpora.knowledge import Tokenised
from eventgraph.training.fitting.scoring import count

# A trigger is its type and head word. An argument is its event's type, its role and its head word, as in ACE's scoring.
type _Items = tuple[set[tuple[str, int]], set[tuple[str, str, int]]]


def ace_events(path: Path, analyser: Analyser, extractor: Extractor) -> Table:
    """Only the sentences that hold a labelled event are scored, and only the types and roles that M2E2 labels."""
    rows = [row for row in json_lines(path) if row["events"]]
    labelled = {(_name(event), each["role"]) for row in rows for event in row["events"] for each in event["arguments"]}
    subtypes = [each for each in ace_subtypes(load_schema()) if each.name in {name for name, _ in labelled}]
    counts = []
    for row in rows:
        tokens, *rest = within_limit(Tokenised("").add(row["words"]))
        if rest:
            continue  # too long for the encoder to read whole
        sentence = analyser.analyse_sentence(tokens)
        (triggers, arguments), (gold_triggers, gold_arguments) = (
            _found(sentence, extractor, subtypes),
            _gold(sentence, row),
        )
        arguments = {each for each in arguments if each[:2] in labelled}
        places, gold_places = ({each for each in found if each[1] == "Place"} for found in (arguments, gold_arguments))
        counts.append([count(triggers, gold_triggers), count(arguments, gold_arguments), count(places, gold_places)])
    names = ("ACE triggers", "ACE arguments", "ACE's Place alone")
    table = [[name, *measures(each)] for name, each in zip(names, np.array(counts).swapaxes(0, 1), strict=True)]
    return Table(f"M2E2, {len(counts)} sentences with events; by heads", ("", *MEASURES), table)


def _name(event: Any) -> str:
    return str(event["event_type"].replace(":", "."))


def _gold(sentence: Sentence, row: Any) -> _Items:
    def head(span: Any) -> int:
        return _head(sentence, span["start"], span["end"])

    triggers = {(_name(event), head(event["trigger"])) for event in row["events"]}
    return triggers, {
        (_name(event), each["role"], head(each)) for event in row["events"] for each in event["arguments"]
    }


def _found(sentence: Sentence, extractor: Extractor, subtypes: list[AceSubtype]) -> _Items:
    triggers, arguments = set[tuple[str, int]](), set[tuple[str, str, int]]()
    for event in extractor.extract([sentence]).sentences[0]:
        for name, roles in _as_ace(event.option.type, unit_lemma(event.option.unit), subtypes):
            triggers.add((name, _head(sentence, *event.option.trigger[:2])))
            fillers = (filler.option for filler in event.fillers if filler.option.role in roles)
            arguments.update((name, roles[each.role], _head(sentence, each.start, each.end)) for each in fillers)
    return triggers, arguments


def _as_ace(event_type: str, lemma: str, subtypes: list[AceSubtype]) -> Iterator[tuple[str, dict[str, str]]]:
    for subtype in subtypes:
        if event_type in subtype.roles and (not subtype.lemmas or lemma in subtype.lemmas):
            yield subtype.name, subtype.roles[event_type]


def _head(sentence: Sentence, start: int, end: int) -> int:
    """A name counts by its last word, whichever of its words the tree puts on top."""
    word = sentence.head_of(start, end)
    return sentence.name_at[word].end - 1 if word in sentence.name_at else word
