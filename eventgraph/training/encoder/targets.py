"""FrameNet's annotations as answers for the lexicon's trigger candidates."""

from collections.abc import Container, Sequence

from eventgraph.language.pieces import MAX_WORDS
from eventgraph.language.tokens import Token, tokenize
from eventgraph.schema.lexicon import TriggerCandidate, TriggerLexicon
from eventgraph.training.corpora.examples import Example, Span, Target
from eventgraph.training.corpora.framenet import AnnotatedSentence, Annotation

_NAME_KINDS = ("PERSON", "GPE")


def frame_example(sentence: AnnotatedSentence, lexicon: TriggerLexicon, event_types: Container[str]) -> Example | None:
    """The sentence with its targets, or None if it teaches nothing or is too long for the encoder."""
    tokens = tokenize(sentence.text)
    if len(tokens) > MAX_WORDS:
        return None
    words = [token.form for token in tokens]
    choices = {(candidate.start, candidate.end): _frames(candidate) for candidate in lexicon.candidates(words)}
    targets: dict[Span, Target] = {}
    for annotation in sentence.annotations:
        span = word_span(tokens, annotation.trigger)
        if span and span not in targets:
            # Other frames' roles are worth their cost only for verbs.
            wants_roles = annotation.frame in event_types or annotation.unit.endswith(".v")
            frames = tuple(sorted({annotation.frame, *choices.get(span, ())}))
            targets[span] = Target(span, annotation.frame, frames, _roles(tokens, annotation) if wants_roles else None)
    if not targets:
        return None
    # In full text every unmarked candidate is a negative; in an exemplar, only those that overlap its target.
    marked = list(targets)
    for span, frames in choices.items():
        if span not in targets and (
            sentence.document or any(span[0] < end and start < span[1] for start, end in marked)
        ):
            targets[span] = Target(span, None, frames)
    return Example(words, targets=list(targets.values()), is_exemplar=not sentence.document)


def name_negatives(example: Example, lexicon: TriggerLexicon) -> list[Target]:
    """Candidates inside the name of a person or place: "Rob" robs no one."""
    tags = example.tags["name"]
    return [
        Target((candidate.start, candidate.end), None, _frames(candidate))
        for candidate in lexicon.candidates(example.words)
        if all(tag and tag.endswith(_NAME_KINDS) for tag in tags[candidate.start : candidate.end])
    ]


def word_span(tokens: Sequence[Token], characters: Span) -> Span | None:
    inside = [index for index, token in enumerate(tokens) if token.start < characters[1] and characters[0] < token.end]
    return (inside[0], inside[-1] + 1) if inside else None


def _frames(candidate: TriggerCandidate) -> tuple[str, ...]:
    return tuple(sorted({sense.frame for sense in candidate.senses}))


def _roles(tokens: Sequence[Token], annotation: Annotation) -> dict[str, Span | None] | None:
    if annotation.fillers is None:
        return None
    roles: dict[str, Span | None] = {}
    for role, characters in sorted(annotation.fillers, key=lambda filler: filler[1]):
        # A role marked twice is mostly a noun and its relative pronoun, or a quotation in two parts: keep the longer.
        span, known = word_span(tokens, characters), roles.get(role)
        if known is None or (span and span[1] - span[0] > known[1] - known[0]):
            roles[role] = span
    return roles
