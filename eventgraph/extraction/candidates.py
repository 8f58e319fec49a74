"""Trigger and filler candidates, each with the encoder's opinion of it, pruned to those that stand a chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from eventgraph.language.pieces import padded
from eventgraph.language.sentence import Sentence
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.lexicon import Sense, TriggerCandidate, TriggerLexicon

_MIN_LOG_PROBABILITY = math.log(0.02)
_UPOS_OF_UNIT = {"v": "VERB", "n": "NOUN"}


class TypeOption(NamedTuple):
    sense: Sense
    log_odds: float  # against no event: None, or one of the word's frames that is not an event
    log_share: float  # among all of FrameNet's frames, whatever the lexicon says


class Trigger(NamedTuple):
    start: int
    end: int
    is_parted: bool
    options: list[TypeOption]

    @property
    def words(self) -> Sequence[int]:
        return (self.start, self.end - 1) if self.is_parted else range(self.start, self.end)


class RoleOption(NamedTuple):
    role: str
    log_probability: float  # that this span, of all spans, fills the role
    log_absent: float  # that nothing fills it


class Filler(NamedTuple):
    start: int
    end: int
    options: list[RoleOption]


class CandidateFinder:
    def __init__(self, model: ModelFolder) -> None:
        table = model.table("frames")
        senses = [Sense(*sense) for sense in table["senses"]]
        self.lexicon = TriggerLexicon({form: tuple(senses[i] for i in ids) for form, ids in table["forms"].items()})
        self._frame_ids = {frame: index for index, frame in enumerate(table["frames"])}
        self._roles: dict[str, list[str]] = table["roles"]
        self._type_ids = {name: index for index, name in enumerate(self._roles)}
        self._role_ids: dict[str, range] = {}
        first = 0
        for name, roles in self._roles.items():
            self._role_ids[name] = range(first, first + len(roles))
            first += len(roles)
        self._frame_scorer, self._role_scorer = model.session("frames"), model.session("roles")

    def triggers(self, sentence: Sentence) -> list[Trigger]:
        candidates = self.lexicon.candidates(sentence.words)
        if not candidates:
            return []
        spans = _span_array([(candidate.start, candidate.end) for candidate in candidates])
        (scores,) = self._frame_scorer.run(None, {"vectors": sentence.vectors, "spans": spans})
        return [
            Trigger(candidate.start, candidate.end, candidate.is_parted, options)
            for candidate, row in zip(candidates, scores, strict=True)
            if (options := self._type_options(sentence, candidate, row))
        ]

    def fillers(self, sentence: Sentence, events: Sequence[tuple[int, int, str]]) -> list[list[Filler]]:
        """For each (trigger start, trigger end, type), the spans that might fill one of its roles."""
        if not events:
            return []
        role_ids = padded([self._role_ids[name] for _, _, name in events], -1)
        inputs = {
            "vectors": sentence.vectors,
            "spans": _span_array([event[:2] for event in events]),
            "types": np.array([self._type_ids[name] for _, _, name in events], dtype=np.int64),
            "roles": role_ids,
        }
        starts, ends, pairs, absent = self._role_scorer.run(None, inputs)
        rows, columns = np.nonzero((role_ids >= 0) & (absent < math.log1p(-math.exp(_MIN_LOG_PROBABILITY))))
        spans = starts[rows, columns][:, :, None] + ends[rows, columns][:, None, :] + pairs[rows]
        found: list[dict[tuple[int, int], list[RoleOption]]] = [{} for _ in events]
        for index, first, last in np.argwhere(spans > _MIN_LOG_PROBABILITY).tolist():
            if first <= last:
                row, column = rows[index], columns[index]
                role = self._roles[events[row][2]][column]
                option = RoleOption(role, spans.item(index, first, last), absent.item(row, column))
                found[row].setdefault((first, last + 1), []).append(option)
        return [[Filler(start, end, options) for (start, end), options in spans.items()] for spans in found]

    def _type_options(self, sentence: Sentence, candidate: TriggerCandidate, scores: np.ndarray) -> list[TypeOption]:
        upos = sentence.upos[sentence.head_of(candidate.start, candidate.end)]
        senses: dict[str, Sense] = {}
        for sense in candidate.senses:
            fits = _UPOS_OF_UNIT.get(sense.unit.rpartition(".")[2]) == upos
            # FrameNet's own units have examples to overrule the tagger; WordNet's have none.
            if fits or not (sense.is_expanded or sense.frame in senses):
                senses[sense.frame] = sense
        shares = {frame: scores.item(self._frame_ids[frame]) for frame in senses}
        rivals = [scores.item(-1), *(share for frame, share in shares.items() if frame not in self._roles)]
        no_event, total = _log_sum(rivals), _log_sum([rivals[0], *shares.values()])
        return [
            TypeOption(senses[frame], share - no_event, share)
            for frame, share in shares.items()
            if frame in self._roles and share - total > _MIN_LOG_PROBABILITY
        ]


def _span_array(spans: Sequence[tuple[int, int]]) -> np.ndarray:
    return np.array([(0, start, end - 1) for start, end in spans], dtype=np.int64)


def _log_sum(logs: list[float]) -> float:
    top = max(logs)
    return top + math.log(sum(math.exp(value - top) for value in logs))
