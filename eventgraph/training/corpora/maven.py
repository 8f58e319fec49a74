"""MAVEN's triggers, in Wikipedia's accounts of wars, disasters and accidents."""

from pathlib import Path

from eventgraph.language.tokens import plain_form
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example, Target
from eventgraph.training.corpora.json_lines import json_lines


def maven_examples(data: Path, lexicon: TriggerLexicon) -> list[Example]:
    """MAVEN's types are wider than the frames of the same name, so a label counts only if the word has that frame."""
    examples = []
    for row in json_lines(data / "maven" / "sentences.jsonl.gz"):
        words = [plain_form(word) for word in row["tokens"] if word.strip()]
        if len(words) < len(row["tokens"]):
            continue
        types = {(event["start"], event["end"]): event["event_type"] for event in row["events"]}
        targets = [
            Target((candidate.start, candidate.end), name, candidate.frames)
            for candidate in lexicon.candidates(words)
            if (name := types.get((candidate.start, candidate.end))) in candidate.frames
        ]
        if targets:
            examples.append(Example(words, targets=targets, is_exemplar=True))
    return examples
