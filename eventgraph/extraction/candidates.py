"""Trigger and filler candidates, each with the encoder's opinion of it, pruned to those that stand a chance."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from eventgraph.extraction.mentions import tree_mentions
from eventgraph.extraction.slots import role_of
from eventgraph.language.pieces import padded
from eventgraph.language.sentence import Sentence
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.lexicon import Sense, TriggerCandidate, lexicon_from

ENCODER_ODDS = "encoder odds"

_MIN_LOG_PROBABILITY = math.log(0.04)
_MIN_FOR_A_MENTION = math.log(0.02)  # the tree vouches for these, so the encoder need not as much
_MAX_LOG_ODDS = 9.0
_UPOS_OF_UNIT = {"v": "VERB", "n": "NOUN"}

type Evidence = dict[str, float]


class Trigger(NamedTuple):
    start: int
    end: int
    is_parted: bool = False
    options: Sequence[tuple[Sense, Evidence]] = ()

    @property
    def words(self) -> Sequence[int]:
        return (self.start, self.end - 1) if self.is_parted else range(self.start, self.end)


class FillerCandidate(NamedTuple):
    start: int
    end: int
    options: list[tuple[str, Evidence]]  # roles


class Candidates(Protocol):
    def triggers(self, sentence: Sentence) -> list[Trigger]: ...

    def fillers(self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]) -> list[list[FillerCandidate]]:
        """For each trigger with a type, the spans that might fill one of its roles."""


class EncoderCandidates:
    def __init__(self, model: ModelFolder) -> None:
        table = model.table("frames")
        self.lexicon = lexicon_from(table)
        self._slots: dict[str, list[str]] = table["roles"]
        # Format 1 lists the roles of the event types alone.
        self.roles: dict[str, list[str]] = {
            name: list(dict.fromkeys(map(role_of, self._slots[name]))) for name in table.get("types", self._slots)
        }
        self._frame_ids = {frame: index for index, frame in enumerate(table["frames"])}
        self._type_ids = {name: index for index, name in enumerate(self._slots)}
        self._slot_ids: dict[str, range] = {}
        first = 0
        for name, slots in self._slots.items():
            self._slot_ids[name] = range(first, first + len(slots))
            first += len(slots)
        self._frame_scorer, self._role_scorer = model.graph("frames"), model.graph("roles")

    def triggers(self, sentence: Sentence) -> list[Trigger]:
        candidates = self.lexicon.candidates(sentence.words)
        if not candidates:
            return []
        scores = self._frame_scorer.run({"vectors": sentence.vectors, "spans": _span_array(candidates)})["scores"]
        return [
            Trigger(candidate.start, candidate.end, candidate.is_parted, options)
            for candidate, row in zip(candidates, scores, strict=True)
            if (options := self._type_options(sentence, candidate, row))
        ]

    def fillers(self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]) -> list[list[FillerCandidate]]:
        """The tree's mentions and the encoder's best spans."""
        if not events:
            return []
        role_ids = padded([self._slot_ids[name] for _, name in events], -1)
        inputs = {
            "vectors": sentence.vectors,
            "spans": _span_array([trigger for trigger, _ in events]),
            "types": np.array([self._type_ids[name] for _, name in events], dtype=np.int64),
            "roles": role_ids,
        }
        outputs = self._role_scorer.run(inputs)
        starts, ends, pairs, absent = (outputs[name] for name in ("starts", "ends", "pairs", "absent"))
        rows, columns = np.nonzero((role_ids >= 0) & (absent < math.log1p(-math.exp(_MIN_FOR_A_MENTION))))
        scores = starts[rows, columns][:, :, None] + ends[rows, columns][:, None, :] + pairs[rows]
        floors = _span_floors(len(sentence.tokens)).copy()
        for start, end in tree_mentions(sentence):
            floors[start, end - 1] = _MIN_FOR_A_MENTION
        found: list[dict[tuple[int, int], dict[str, Evidence]]] = [{} for _ in events]
        for index, first, last in np.argwhere(scores > floors).tolist():
            row, column = rows.item(index), columns.item(index)
            evidence = _role_evidence(scores.item(index, first, last), absent.item(row, column))
            options, role = found[row].setdefault((first, last + 1), {}), role_of(self._slots[events[row][1]][column])
            if role not in options or evidence[ENCODER_ODDS] > options[role][ENCODER_ODDS]:  # Time has two slots
                options[role] = evidence
        return [[FillerCandidate(*span, list(options.items())) for span, options in spans.items()] for spans in found]

    def _type_options(
        self, sentence: Sentence, candidate: TriggerCandidate, scores: NDArray[np.float32]
    ) -> list[tuple[Sense, Evidence]]:
        senses = fitting_senses(sentence, candidate)
        shares = {frame: scores.item(self._frame_ids[frame]) for frame in senses}  # among all of FrameNet's frames
        # No event is None, or one of the word's frames that is not an event.
        no_event = _log_sum([scores.item(-1), *(share for frame, share in shares.items() if frame not in self.roles)])
        total = _log_sum([no_event, *(share for frame, share in shares.items() if frame in self.roles)])
        is_phrasal = candidate.end - 1 in sentence.dependents(candidate.start, "compound:prt")
        return [
            (senses[frame], _type_evidence(senses[frame], share - no_event, share, is_phrasal, len(senses) == 1))
            for frame, share in shares.items()
            # The encoder doubts a word that it has never seen as a trigger, however right it is.
            if frame in self.roles and (share - total > _MIN_LOG_PROBABILITY or senses[frame].is_new)
        ]


def fitting_senses(sentence: Sentence, candidate: TriggerCandidate) -> dict[str, Sense]:
    """One sense for each of the candidate's frames, of its part of speech where there is one."""
    upos = sentence.upos[sentence.head_of(candidate.start, candidate.end)]
    senses: dict[str, Sense] = {}
    for sense in candidate.senses:
        fits = _UPOS_OF_UNIT.get(sense.unit.rpartition(".")[2]) == upos
        # FrameNet's own units have examples to overrule the tagger; added ones have none.
        if fits or not (sense.is_expanded or sense.frame in senses):
            senses[sense.frame] = sense
    return senses


def _type_evidence(sense: Sense, log_odds: float, log_share: float, is_phrasal: bool, is_only_sense: bool) -> Evidence:
    """`log_odds` are against no event, and `log_share` is among all frames. The weight of each entry is fitted."""
    share = max(log_share, -_MAX_LOG_ODDS)
    if not sense.is_new:
        return {ENCODER_ODDS: log_odds, "encoder share": share, "added word": sense.is_expanded, "phrasal": is_phrasal}
    return {
        "new word": 1.0,
        "new word: encoder odds": max(log_odds, -_MAX_LOG_ODDS),
        "new word: encoder share": share,
        "new word: its only sense": is_only_sense,
        "phrasal": is_phrasal,
    }


def _role_evidence(log_probability: float, log_absent: float) -> Evidence:
    """From the probabilities that this span, of all spans, fills the role, and that nothing does."""
    probability = math.exp(log_probability)
    odds = log_probability - math.log(max(1 - probability, math.exp(-_MAX_LOG_ODDS)))
    return {ENCODER_ODDS: odds, "encoder probability": probability, "encoder absence": math.exp(log_absent)}


@cache
def _span_floors(size: int) -> NDArray[np.float32]:
    """The score that the span from word i to word j must pass. None ends before it starts."""
    return np.array(np.where(np.tri(size, k=-1, dtype=bool), np.inf, _MIN_LOG_PROBABILITY), np.float32)


def _span_array(spans: Sequence[Trigger | TriggerCandidate]) -> NDArray[np.int64]:
    return np.array([(0, span.start, span.end - 1) for span in spans], dtype=np.int64)


def _log_sum(logs: list[float]) -> float:
    top = max(logs)
    return top + math.log(sum([math.exp(value - top) for value in logs]))
