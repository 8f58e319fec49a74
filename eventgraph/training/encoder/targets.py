"""Labelled sentences as answers for the lexicon's trigger candidates."""

from collections.abc import Container, Sequence

from eventgraph.extraction.slots import slot_for
from eventgraph.language.pieces import MAX_WORDS
from eventgraph.language.tokens import Token, tokenize
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example, Span, Target
from eventgraph.training.corpora.framenet import AnnotatedSentence, Annotation


def frame_example(sentence: AnnotatedSentence, lexicon: TriggerLexicon, event_types: Container[str]) -> Example | None:
    """The sentence with its targets, or None if it teaches nothing or is too long for the encoder."""
    tokens = tokenize(sentence.text)
    if len(tokens) > MAX_WORDS:
        return None
    words = [token.form for token in tokens]
    choices = {(candidate.start, candidate.end): candidate.frames for candidate in lexicon.candidates(words)}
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


def news_example(sentence: AnnotatedSentence, lexicon: TriggerLexicon, event_types: Container[str]) -> Example:
    """One of our own labelled sentences. A word that is no event there may still have a frame that is none."""
    tokens = tokenize(sentence.text)
    words = [token.form for token in tokens]
    choices = {(candidate.start, candidate.end): candidate.frames for candidate in lexicon.candidates(words)}
    targets: dict[Span, Target] = {}
    statuses: list[str | None] = [None] * len(words)
    for annotation in sentence.annotations:
        if span := word_span(tokens, annotation.trigger):
            frames = tuple(sorted({annotation.frame, *choices.get(span, ())}))
            targets[span] = Target(span, annotation.frame, frames, _roles(tokens, annotation))
            statuses[span[0]] = annotation.status
    for span, frames in choices.items():
        others = tuple(frame for frame in frames if frame not in event_types)
        if span not in targets and others != frames:
            targets[span] = Target(span, None, frames, also_right=others)
    return Example(words, {"status": statuses}, targets=list(targets.values()))


def word_span(tokens: Sequence[Token], characters: Span) -> Span | None:
    inside = [index for index, token in enumerate(tokens) if token.start < characters[1] and characters[0] < token.end]
    return (inside[0], inside[-1] + 1) if inside else None


def _roles(tokens: Sequence[Token], annotation: Annotation) -> dict[str, Span | None] | None:
    if annotation.fillers is None:
        return None
    roles: dict[str, Span | None] = {}
    for role, characters in sorted(annotation.fillers, key=lambda filler: filler[1]):
        # A role marked twice is mostly a noun and its relative pronoun, or a quotation in two parts: keep the longer.
        span = word_span(tokens, characters)
        slot = slot_for(role, [token.form for token in tokens[slice(*span)]]) if span else role
        known = roles.get(slot)
        if known is None or (span and span[1] - span[0] > known[1] - known[0]):
            roles[slot] = span
    return roles
