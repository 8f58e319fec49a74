"""One batch's loss on every task that its sentences have labels for."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from eventgraph.language.pieces import WordPieces, padded
from eventgraph.training.corpora.examples import Example, Target
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.layers import MASKED
from eventgraph.training.encoder.network import Network, role_log_totals

# Losses are sums, so a weight is what one label counts for beside one trigger's frame.
_WEIGHTS = {
    "frame": 1.0,
    "any_frame": 0.3,
    "role": 0.7,
    "arc": 0.25,
    "deprel": 0.2,
    "upos": 0.08,
    "xpos": 0.08,
    "features": 0.08,
    "lemma": 0.1,
    "name": 0.25,
    "mention": 0.12,
    "happened": 0.5,
}
_UNKNOWN = -100
_MASKED_SHARE = 0.05
_EXEMPLAR_NONE_DISCOUNT = 2.0
# A CPU without these instructions emulates them, ten times slower than it runs float32.
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def batch_losses(network: Network, labels: Labels, pieces: WordPieces, batch: Sequence[Example]) -> dict[str, Tensor]:
    ids, cases, starts = map(torch.from_numpy, pieces.batch([example.words for example in batch]))
    ids = ids.masked_fill((torch.rand(ids.shape) < _MASKED_SHARE) & (ids > pieces.mask), pieces.mask)
    with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
        vectors = network.encoder(ids, cases, starts)
        losses = _syntax_losses(network, labels, batch, vectors, starts > 0)
        losses |= _frame_losses(network, labels, batch, vectors)
    losses |= _role_losses(network, labels, batch, vectors, starts > 0)
    return {name: loss * _WEIGHTS[name] for name, loss in losses.items()}


def _summed(scores: Tensor, answers: Tensor, smoothing: float = 0.0) -> Tensor:
    return cross_entropy(scores.float().flatten(0, -2), answers.flatten(), reduction="sum", label_smoothing=smoothing)


def _syntax_losses(
    network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor, is_word: Tensor
) -> dict[str, Tensor]:
    def answers(rows: list[int], name: str) -> Tensor:
        known = [[labels.tag_ids[name].get(tag, _UNKNOWN) for tag in batch[row].tags.get(name, [])] for row in rows]
        return as_wide_as_batch(known)

    def as_wide_as_batch(rows: list[list[int]]) -> Tensor:
        return torch.from_numpy(padded([*rows, [0] * vectors.shape[1]], _UNKNOWN)[:-1])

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


def _spans(targets: list[tuple[int, Target]]) -> Tensor:
    return torch.tensor([[row, target.span[0], target.span[1] - 1] for row, target in targets])


def _frame_losses(network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor) -> dict[str, Tensor]:
    targets = [(row, target) for row, example in enumerate(batch) for target in example.targets]
    if not targets:
        return {}
    scores = network.frames(vectors, _spans(targets))
    answers = torch.tensor([labels.frame_ids[target.frame] for _, target in targets])
    choices = padded(
        [[labels.frame_ids[frame] for frame in target.choices] for _, target in targets], len(labels.roles)
    )
    allowed = torch.full(scores.shape, MASKED).scatter_(1, torch.from_numpy(choices), 0.0)
    allowed[:, -1] = torch.tensor([-_EXEMPLAR_NONE_DISCOUNT * batch[row].is_exemplar for row, _ in targets])
    # Choosing among all frames, not just the lexicon's, is what lets the model judge words that WordNet adds.
    evoking = answers < len(labels.roles)
    return {"frame": _summed(scores + allowed, answers), "any_frame": _summed(scores[evoking, :-1], answers[evoking])}


def _role_losses(
    network: Network, labels: Labels, batch: Sequence[Example], vectors: Tensor, is_word: Tensor
) -> dict[str, Tensor]:
    targets = [(row, t) for row, example in enumerate(batch) for t in example.targets if t.roles is not None]
    if not targets:
        return {}
    frames = [target.frame or "" for _, target in targets]
    roles = torch.from_numpy(padded([[labels.role_ids[f, role] for role in labels.roles[f]] for f in frames], -1))
    with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
        frame_vectors = network.frames.frame_vectors()[[labels.frame_ids[frame] for frame in frames]]
        role_vectors = network.roles.role_vectors(roles.clamp(min=0))
        starts, ends, pairs, absent = network.roles(vectors, is_word, _spans(targets), frame_vectors, role_vectors)
    counted = roles >= 0
    filled = []
    for event, (frame, (_, target)) in enumerate(zip(frames, targets, strict=True)):
        for column, role in enumerate(labels.roles[frame]):
            if span := (target.roles or {}).get(role):
                filled.append((event, column, span[0], span[1] - 1))
            elif role in (target.roles or {}):
                counted[event, column] = False
    events, columns, first, last = torch.tensor(filled, dtype=torch.long).view(-1, 4).unbind(1)
    right = starts[events, columns, first] + ends[events, columns, last] + pairs[events, first, last]
    answers = absent.index_put((events, columns), right)
    return {"role": (role_log_totals(starts, ends, pairs, absent) - answers)[counted].sum()}
