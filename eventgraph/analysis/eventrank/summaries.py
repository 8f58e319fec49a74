"""A summary of some events, by our default method or by the paper's."""

from collections.abc import Sequence
from dataclasses import dataclass

from eventgraph.analysis.eventrank import default_summary, paper_summary, passages
from eventgraph.analysis.eventrank.passages import Passage
from eventgraph.analysis.eventrank.relatedness import Relatedness, WordVectors
from eventgraph.analysis.eventrank.scores import event_rank, word_vectors_of
from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.stored_events import Source, StoredEvent
from eventgraph.documents.document import StrPath
from eventgraph.errors import QueryError

# The paper's values of gamma in equation 13.
_GAMMA_OF_SENTENCES = 0.7
_GAMMA_OF_PARTS = 0.65


@dataclass(frozen=True)
class Summary:
    passages: tuple[Passage, ...]  # in the order of publication, and then of the text

    @property
    def text(self) -> str:
        return "\n".join(passage.text for passage in self.passages)

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(passage.document for passage in self.passages))

    def __str__(self) -> str:
        return self.text


def summarize(
    events: Sequence[StoredEvent], settings: Settings, model: StrPath | None, words: int, in_parts: bool
) -> Summary:
    """Summarize the events in at most so many words, from whole sentences or from parts of them."""
    if words < 1:
        raise QueryError(f"A summary has at least one word, not {words}.")
    if not events:
        return Summary(())
    parts = passages.parts(events) if in_parts else None
    return summary_of(events, parts, word_vectors_of(model), settings, words)


def summary_of(
    events: Sequence[StoredEvent],
    parts: list[Passage] | None,
    word_vectors: WordVectors,
    settings: Settings,
    words: int,
) -> Summary:
    """Make a summary from the given parts of sentences, or from whole sentences if `parts` is None."""
    relatedness = Relatedness(events, word_vectors, settings)
    scores = event_rank(relatedness, settings.damping)
    candidates = [passage for passage in parts or passages.sentences(events) if passage.length <= words]
    gamma = settings.gamma
    if gamma is None:
        gamma = _GAMMA_OF_PARTS if parts else _GAMMA_OF_SENTENCES
    if settings.is_paper:
        chosen = paper_summary.choose(candidates, scores, relatedness, gamma, words)
    else:
        chosen = default_summary.choose(candidates, scores, events, gamma, words)
    return Summary(tuple(sorted(chosen, key=lambda passage: passage.events[0])))
