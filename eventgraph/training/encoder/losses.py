"""One batch's loss on every task that its sentences have labels for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from eventgraph.language.pieces import Pieces, padded
from eventgraph.training.corpora.examples import Example, Span
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.layers import MASKED, half_precision
from eventgraph.training.encoder.network import Network, role_log_totals
from eventgraph.training.encoder.scores import choice_mask, slot_scores, span_rows

# Losses are sums, so a weight is what one label counts for beside one trigger's frame.
_WEIGHTS = {
    "frame": 1.0,
    "any_frame": 0.3,
    "taught_frame": 1.0,
    "role": 0.7,
    "arc": 0.25,
    "deprel": 0.2,
    "upos": 0.08,
    "xpos": 0.08,
    "features": 0.08,
    "lemma": 0.1,
    "name": 0.3,
    "mention": 0.12,
    "happened": 0.5,
    "status": 0.6,
}
_UNKNOWN = -100
_SMOOTHING = 0.04  # without it, the scores grow far too sure on sentences that are read many times
_MASKED_SHARE = 0.04
_EXEMPLAR_NONE_DISCOUNT = 2.0


class _SlotAnswers(NamedTuple):
    """An event whose slots are known. A slot that is not listed is empty, and one with no answers is unknown."""

    row: int
    span: Span
    frame: str
    slots: Mapping[str, Mapping[Span | None, float]]


def batch_losses(network: Network, labels: Labels, pieces: Pieces, batch: Sequence[Example]) -> dict[str, Tensor]:
    ids, cases, starts = map(torch.as_tensor, pieces.batch([example.words for example in batch]))
    is_masked = (torch.rand(ids.shape) < _MASKED_SHARE) & (ids > 0)
    is_masked[:, 0] = False
    with half_precision():
        vectors = network.encoder(ids.masked_fill(is_masked, pieces.mask), cases, starts)
        losses = _syntax_losses(network, labels, batch, vectors, starts > 0)
        losses |= _frame_losses(network, labels, batch, vectors)
        losses |= _taught_frame_losses(network, labels, batch, vectors)
    losses |= _role_losses(network, labels, batch, vectors, starts > 0)
    return {name: loss * _WEIGHTS[name] for name, loss in losses.items()}


def _summed(scores: Tensor, answers: Tensor) -> Tensor:
    return cross_entropy(scores.float().flatten(0, -2), answers.flatten(), reduction="sum")


def _syntax_losses(
    network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor, is_word: Tensor
) -> dict[str, Tensor]:
    def answers(rows: list[int], name: str) -> Tensor:
        known = [[labels.tag_ids[name].get(tag, _UNKNOWN) for tag in batch[row].tags.get(name, [])] for row in rows]
        return as_wide_as_batch(known)

    def as_wide_as_batch(rows: list[list[int]]) -> Tensor:
        return torch.as_tensor(padded([*rows, [0] * vectors.shape[1]], _UNKNOWN)[:-1])

    losses = {}
    if tagged := [row for row, example in enumerate(batch) if example.tags]:
        losses = {
            name: _summed(scores, answers(tagged, name)) for name, scores in network.tagger(vectors[tagged]).items()
        }
    if parsed := [row for row, example in enumerate(batch) if example.heads]:
        heads = as_wide_as_batch(
            [
                [_UNKNOWN if head is None else head - 1 if head else word for word, head in enumerate(known or [])]
                for known in (batch[row].heads for row in parsed)
            ]
        )
        arcs, relations = network.parser(vectors[parsed], is_word[parsed], heads.clamp(min=0))
        losses["arc"] = _summed(arcs, heads)
        losses["deprel"] = _summed(relations, answers(parsed, "deprel").masked_fill(heads < 0, _UNKNOWN))
    return losses


def _frame_losses(network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor) -> dict[str, Tensor]:
    targets = [(row, target) for row, example in enumerate(batch) for target in example.targets if target.choices]
    if not targets:
        return {}
    scores = network.frames(vectors, span_rows([(row, target.span) for row, target in targets]))
    allowed = choice_mask(labels, [(*target.choices, None) for _, target in targets])
    allowed[:, -1] = torch.tensor([-_EXEMPLAR_NONE_DISCOUNT * batch[row].is_exemplar for row, _ in targets])
    right = choice_mask(labels, [(target.frame, *target.also_right) for _, target in targets])
    log_probabilities = (scores + allowed).log_softmax(-1)
    is_choice = allowed > MASKED
    of_any_choice = (log_probabilities * is_choice).sum(-1) / is_choice.sum(-1)
    frame_loss = -(1 - _SMOOTHING) * (log_probabilities + right).logsumexp(-1) - _SMOOTHING * of_any_choice
    # Choosing among all frames, not just the lexicon's, is what lets the model judge a word that is added later.
    answers = torch.tensor([labels.frame_ids[target.frame] for _, target in targets])
    evoking = answers < len(labels.roles)
    return {"frame": frame_loss.sum(), "any_frame": _summed(scores[evoking, :-1], answers[evoking])}


def _taught_frame_losses(
    network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor
) -> dict[str, Tensor]:
    targets = [(row, target) for row, example in enumerate(batch) for target in example.taught]
    if not targets:
        return {}
    scores = network.frames(vectors, span_rows([(row, target.span) for row, target in targets]))
    allowed = choice_mask(labels, [target.frames for _, target in targets])
    rows, columns, shares = zip(
        *(
            (index, labels.frame_ids[frame], share)
            for index, (_, target) in enumerate(targets)
            for frame, share in target.frames.items()
        ),
        strict=True,
    )
    log_probabilities = (scores + allowed).log_softmax(-1)[list(rows), list(columns)]
    return {"taught_frame": -(log_probabilities * torch.tensor(shares)).sum()}


def _role_losses(
    network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor, is_word: Tensor
) -> dict[str, Tensor]:
    """The cross-entropy of each slot's answers, which are one span for a true label and several for a taught one."""
    events = _slot_answers(batch)
    if not events:
        return {}
    spans = span_rows([(event.row, event.span) for event in events])
    starts, ends, pairs, absent = slot_scores(network, labels, vectors, is_word, spans, [e.frame for e in events])
    counted = [[float(event.slots.get(slot) != {}) for slot in labels.roles[event.frame]] for event in events]
    is_counted = torch.tensor([row + [0.0] * (absent.shape[1] - len(row)) for row in counted])
    places, shares = [], []
    for index, event in enumerate(events):
        for column, slot in enumerate(labels.roles[event.frame]):
            for span, share in event.slots.get(slot, {}).items():
                if span:
                    places.append((index, column, span[0], span[1] - 1))
                    shares.append(share)
    rows, columns, first, last = torch.tensor(places, dtype=torch.long).view(-1, 4).unbind(1)
    filled = starts[rows, columns, first] + ends[rows, columns, last] + pairs[rows, first, last]
    # What no span takes of a slot's probability is that of its being empty.
    gained = ((filled - absent[rows, columns]) * torch.tensor(shares)).sum()
    return {"role": ((role_log_totals(starts, ends, pairs, absent) - absent) * is_counted).sum() - gained}


def _slot_answers(batch: Sequence[Example]) -> list[_SlotAnswers]:
    events = []
    for row, example in enumerate(batch):
        for target in example.targets:
            if target.frame and target.roles is not None:
                slots: dict[str, dict[Span | None, float]] = {
                    slot: {span: 1.0} if span else {} for slot, span in target.roles.items()
                }
                events.append(_SlotAnswers(row, target.span, target.frame, slots))
        events += [_SlotAnswers(row, each.span, each.frame, each.slots) for each in example.taught if each.frame]
    return events
