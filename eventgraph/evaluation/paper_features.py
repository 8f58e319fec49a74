"""The local model with the features of Tables 2 and 3 alone and no score from the encoder, fitted on request."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from eventgraph.extraction.candidates import EncoderCandidates, FillerCandidate, Trigger, fitting_senses
from eventgraph.extraction.extractor import Extractor
from eventgraph.extraction.features import MAX_PATH, dependency_path
from eventgraph.extraction.mentions import tree_mentions
from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Sentence
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.schema.news_words import ADDED_UNITS
from eventgraph.training.corpora.framenet import AnnotatedSentence, exemplars
from eventgraph.training.fitting.decisions import role_decisions, type_decisions
from eventgraph.training.fitting.extractor import choose_prior
from eventgraph.training.fitting.log_linear import TrainingSet
from eventgraph.training.fitting.proposals import analyse, propose
from eventgraph.training.fitting.scoring import Scope

_EXEMPLARS_A_UNIT = 1  # the paper takes them all, which would take an hour here
_PENALTY = 1.0


@dataclass(frozen=True)
class _PaperCandidates:
    """Every sense from FrameNet or WordNet, and every mention near the trigger for every role."""

    lexicon: TriggerLexicon
    roles: dict[str, set[str]]

    def triggers(self, sentence: Sentence) -> list[Trigger]:
        found = []
        for candidate in self.lexicon.candidates(sentence.words):
            senses = fitting_senses(sentence, candidate).values()
            in_paper = (sense for sense in senses if sense.unit not in ADDED_UNITS.get(sense.frame, ()))
            if events := [sense for sense in in_paper if sense.frame in self.roles]:
                found.append(
                    Trigger(candidate.start, candidate.end, candidate.is_parted, [(sense, {}) for sense in events])
                )
        return found

    def fillers(self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]) -> list[list[FillerCandidate]]:
        heads = {span: sentence.head_of(*span) for span in tree_mentions(sentence)} if events else {}
        found = []
        for trigger, name in events:
            source = sentence.head_of(trigger.start, trigger.end)
            paths = {span: dependency_path(sentence, source, head) for span, head in heads.items()}
            # A filler hangs from the trigger or from a word above it, or is such a word.
            near = [span for span, path in paths.items() if len(path) <= MAX_PATH and ">" not in "".join(path[:-1])]
            found.append(
                [
                    FillerCandidate(*span, [(role, {}) for role in sorted(self.roles[name])])
                    for span in near
                    if self.roles[name]
                ]
            )
        return found


def fit_paper_extractor(
    extractor: Extractor, analyser: Analyser, parts: dict[str, list[AnnotatedSentence]], scope: Scope
) -> Extractor:
    by_unit = defaultdict(list)
    for sentence in exemplars():
        if (annotation := sentence.annotations[0]).frame in scope.roles:
            by_unit[annotation.frame, annotation.unit].append(sentence)
    sample = [sentence for sentences in by_unit.values() for sentence in sentences[:_EXEMPLARS_A_UNIT]]
    training = analyse([*parts["train"], *parts["stack"], *sample], analyser)
    assert isinstance(extractor.local.candidates, EncoderCandidates)
    local = replace(
        extractor.local, candidates=_PaperCandidates(extractor.local.candidates.lexicon, scope.roles), paper_only=True
    )
    types, roles = (
        TrainingSet([decision for _, decision in decisions(training, local, scope.roles)]).fit(_PENALTY)
        for decisions in (type_decisions, role_decisions)
    )
    fitted = replace(
        extractor, local=replace(local, types=types, roles=roles), network=replace(extractor.network, weights={})
    )
    return choose_prior(fitted, propose(analyse(parts["dev"], analyser), fitted.local), scope)
