"""The teacher's labels on sentences: frames and slots as probabilities, and the names and statuses it is sure of."""

from collections.abc import Container, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import batched

import torch
from torch import Tensor, nn

from eventgraph.language.pieces import Pieces
from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example, Span, TaughtTarget
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.layers import half_precision
from eventgraph.training.encoder.network import Network, role_log_totals
from eventgraph.training.encoder.scores import choice_mask, slot_scores, span_rows

_SENTENCES_A_BATCH = 32
_MIN_FOR_SLOTS = 0.3  # of a frame's probability
_MIN_SHARE = 0.02  # of a slot's probability, for a span to be kept
_SURE = 0.7


@dataclass(frozen=True)
class Teacher:
    network: Network
    labels: Labels
    pieces: Pieces
    lexicon: TriggerLexicon
    event_types: Container[str]

    def teach(self, examples: Sequence[Example], device: str = "cpu") -> list[Example]:
        """The examples, in their order, with the teacher's labels beside the ones that they have."""
        working = replace(self, network=deepcopy(self.network).eval().to(device))
        order = sorted(range(len(examples)), key=lambda index: len(examples[index].words))
        taught = list(examples)
        with torch.inference_mode(), torch.device(device), half_precision():
            if torch.is_autocast_enabled(torch.get_default_device().type):
                for module in working.network.encoder.modules():  # once, rather than at each use
                    if isinstance(module, nn.Linear):
                        module.bfloat16()
            for indices in batched(order, _SENTENCES_A_BATCH, strict=False):
                for index, example in zip(indices, working._teach_batch([examples[i] for i in indices]), strict=True):
                    taught[index] = example
        return taught

    def _teach_batch(self, batch: list[Example]) -> list[Example]:
        ids, cases, starts = map(torch.as_tensor, self.pieces.batch([example.words for example in batch]))
        vectors = self.network.encoder(ids, cases, starts)
        targets = self._with_slots(self._frames(batch, vectors), vectors, starts > 0)
        scores = self.network.tagger(vectors)
        names, statuses = (self._sure_tags(column, scores[column]) for column in ("name", "status"))
        examples = []
        for row, example in enumerate(batch):
            own = [target for at, target in targets if at == row]
            triggers = {target.span[0] for target in own if target.frame}
            words = range(len(example.words))
            tags = {
                "name": names[row][: len(words)],
                "status": [statuses[row][word] if word in triggers else None for word in words],
            }
            examples.append(replace(example, tags=tags | example.tags, taught=own))
        return examples

    def _sure_tags(self, column: str, scores: Tensor) -> list[list[str | None]]:
        probabilities, best = scores.float().softmax(-1).max(-1)
        tags = self.labels.tags[column]
        return [
            [tags[tag] if tag >= 0 else None for tag in row] for row in best.where(probabilities > _SURE, -1).tolist()
        ]

    def _frames(self, batch: list[Example], vectors: Tensor) -> list[tuple[int, TaughtTarget]]:
        candidates = [
            (row, each) for row, example in enumerate(batch) for each in self.lexicon.candidates(example.words)
        ]
        if not candidates:
            return []
        choices = [(*candidate.frames, None) for _, candidate in candidates]
        scores = self.network.frames(vectors, span_rows([(row, (each.start, each.end)) for row, each in candidates]))
        probabilities = (scores + choice_mask(self.labels, choices)).softmax(-1).cpu().numpy()
        targets = []
        for (row, candidate), frames, of_all in zip(candidates, choices, probabilities, strict=True):
            shares = {frame: round(of_all.item(self.labels.frame_ids[frame]), 3) for frame in frames}
            best = max(
                (frame for frame in candidate.frames if frame in self.event_types), key=shares.__getitem__, default=None
            )
            likely = best if best and shares[best] > _MIN_FOR_SLOTS else None
            targets.append((row, TaughtTarget((candidate.start, candidate.end), shares, likely)))
        return targets

    def _with_slots(
        self, targets: list[tuple[int, TaughtTarget]], vectors: Tensor, is_word: Tensor
    ) -> list[tuple[int, TaughtTarget]]:
        """Fills in the `slots` of each target that has a likely frame."""
        events = [(row, target) for row, target in targets if target.frame]
        if not events:
            return targets
        frames = [target.frame or "" for _, target in events]
        spans = span_rows([(row, target.span) for row, target in events])
        starts, ends, pairs, absent = slot_scores(self.network, self.labels, vectors, is_word, spans, frames)
        with torch.autocast(vectors.device.type, enabled=False):
            totals = role_log_totals(starts, ends, pairs, absent)
        empty = (absent - totals).exp()
        rows, columns = (empty < 1 - _MIN_SHARE).nonzero(as_tuple=True)
        of_spans = (
            (starts - totals[..., None])[rows, columns][:, :, None] + ends[rows, columns][:, None, :] + pairs[rows]
        )
        for row, column, shares in zip(rows.tolist(), columns.tolist(), of_spans.exp().triu(), strict=True):
            slots = self.labels.roles[frames[row]]
            if column < len(slots):  # the rest is padding
                events[row][1].slots[slots[column]] = _likely_spans(shares, float(empty[row, column]))
        return targets


def _likely_spans(shares: Tensor, empty: float) -> dict[Span | None, float]:
    """From the probability of each (first word, last word), those worth keeping, scaled to a sum of one."""
    kept: dict[Span | None, float] = {None: empty + 1e-6}
    for first, last in (shares > _MIN_SHARE).nonzero().tolist():
        kept[first, last + 1] = float(shares[first, last])
    total = sum(kept.values())
    return {span: round(share / total, 3) for span, share in kept.items()}
