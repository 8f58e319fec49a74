"""Precision, recall and F1 against FrameNet's full-text annotation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from eventgraph.extraction.extractor import Extractor, RoleFiller
from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Sentence
from eventgraph.language.sentences import within_limit
from eventgraph.language.tokens import tokenize
from eventgraph.schema.types import Schema
from eventgraph.training.examples import Span
from eventgraph.training.framenet import AnnotatedSentence, Annotation
from eventgraph.training.targets import word_span

# A trigger is its offsets and type. An argument adds its role and offsets, so it is right only under the right trigger.
_Trigger = tuple[Span, str]
_Argument = tuple[Span, str, str, Span]


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    gold: int = 0

    def add(self, found: Iterable[object], gold: Iterable[object]) -> None:
        found, gold = set(found), set(gold)
        self.right += len(found & gold)
        self.found += len(found)
        self.gold += len(gold)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.gold, 1)


@dataclass
class Scores:
    sentences: int = 0
    triggers: Tally = field(default_factory=Tally)
    arguments: Tally = field(default_factory=Tally)
    arguments_given_types: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class AnalysedSentence:
    gold: AnnotatedSentence
    parts: list[Sentence]  # more than one only if it is too long for the encoder


def analysed(sentences: Iterable[AnnotatedSentence], analyser: Analyser) -> list[AnalysedSentence]:
    """FrameNet's sentence boundaries are kept; the tokens are ours."""
    return [
        AnalysedSentence(gold, [analyser.analyse_sentence(part) for part in within_limit(tokenize(gold.text))])
        for gold in sentences
    ]


def placed(part: Sentence, annotations: Iterable[Annotation]) -> Iterator[tuple[tuple[int, int, str], Annotation]]:
    """The annotations whose trigger is in this part, each with its (start, end, type) in words."""
    for annotation in annotations:
        if span := word_span(part.tokens, annotation.trigger):
            yield (*span, annotation.frame), annotation


def score(sentences: Iterable[AnalysedSentence], extractor: Extractor, schema: Schema) -> Scores:
    """Scores on the paper's types and roles, with exact spans, over the sentences that hold such an event."""
    roles = {
        name: {role.name for role in entry.roles if role.in_paper}
        for name, entry in schema.types.items()
        if entry.in_paper
    }
    scores = Scores()
    for sentence in sentences:
        if gold := [annotation for annotation in sentence.gold.annotations if annotation.frame in roles]:
            _add_sentence(scores, sentence.parts, gold, extractor, roles)
    return scores


def _add_sentence(
    scores: Scores, parts: list[Sentence], gold: list[Annotation], extractor: Extractor, roles: dict[str, set[str]]
) -> None:
    # Where the annotators marked a trigger and no roles, its arguments are unknown, not absent.
    unmarked = {(annotation.trigger, annotation.frame) for annotation in gold if annotation.fillers is None}

    def arguments(part: Sentence, trigger: _Trigger, fillers: Iterable[RoleFiller]) -> list[_Argument]:
        scored = [filler for filler in fillers if filler.role in roles[trigger[1]] and trigger not in unmarked]
        return [(*trigger, filler.role, part.characters(filler.start, filler.end)) for filler in scored]

    triggers: list[_Trigger] = []
    found: list[_Argument] = []
    given_types: list[_Argument] = []
    for part in parts:
        for event in extractor.extract(part):
            if event.type in roles:
                triggers.append((part.characters(event.start, event.end), event.type))
                found += arguments(part, triggers[-1], event.fillers)
        events = dict(placed(part, gold))
        for annotation, fillers in zip(events.values(), extractor.fill_roles(part, list(events)), strict=True):
            given_types += arguments(part, (annotation.trigger, annotation.frame), fillers)
    gold_arguments = [
        (annotation.trigger, annotation.frame, role, span)
        for annotation in gold
        for role, span in annotation.fillers or ()
        if role in roles[annotation.frame]
    ]
    scores.sentences += 1
    scores.triggers.add(triggers, [(annotation.trigger, annotation.frame) for annotation in gold])
    scores.arguments.add(found, gold_arguments)
    scores.arguments_given_types.add(given_types, gold_arguments)
