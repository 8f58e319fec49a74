"""PropBank's times and places, on the words of the English Web Treebank."""

from pathlib import Path

from eventgraph.extraction.slots import slot_for
from eventgraph.language.tokens import plain_form
from eventgraph.schema.roles import PLACE, TIME
from eventgraph.training.corpora.examples import Example, Span, Target
from eventgraph.training.corpora.json_lines import json_lines

# PropBank's senses are not frames, so all its predicates get this one. Its roles share parameters with their namesakes.
PREDICATE = "Any predicate"
PREDICATE_ROLES = {"ARG0": "Agent", "ARG1": "Patient", "ARGM-LOC": PLACE, "ARGM-TMP": TIME}
_MIN_WORDS = 8


def propbank_examples(data: Path) -> list[Example]:
    """The sentences in which a predicate has a time or a place, with all their predicates."""
    examples = []
    for row in json_lines(data / "propbank-ewt" / "train.jsonl.gz"):
        words = [plain_form(word) for word in row["words"]]
        predicates = [each for each in row["predicates"] if not each["roleset"].startswith(("be.", "have.", "do."))]
        labels = {label for predicate in predicates for label, _, _ in predicate["args"]}
        if len(words) >= _MIN_WORDS and labels & {"ARGM-LOC", "ARGM-TMP"}:
            targets = [_target(words, each["index"], each["args"]) for each in predicates]
            examples.append(Example(words, targets=targets))
    return examples


def _target(words: list[str], index: int, arguments: list[tuple[str, int, int]]) -> Target:
    roles: dict[str, Span | None] = {
        slot_for(PREDICATE_ROLES[label], words[start:end]): (start, end)
        for label, start, end in arguments
        if label in PREDICATE_ROLES
    }
    return Target((index, index + 1), PREDICATE, (), roles)
