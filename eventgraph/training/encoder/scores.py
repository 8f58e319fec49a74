"""The network's scores for named frames and their slots, as training and the teacher both need them."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from eventgraph.language.pieces import padded
from eventgraph.training.corpora.examples import Span
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.layers import MASKED, half_precision
from eventgraph.training.encoder.network import Network


def span_rows(spans: Sequence[tuple[int, Span]]) -> Tensor:
    """For each span in a batch: its sentence, first word and last word."""
    return torch.tensor([[row, start, end - 1] for row, (start, end) in spans])


def choice_mask(labels: Labels, choices: Sequence[Iterable[str | None]]) -> Tensor:
    """What to add to each row of frame scores so that only these frames stay."""
    places = [(row, labels.frame_ids[frame]) for row, frames in enumerate(choices) for frame in frames]
    mask = torch.full((len(choices), len(labels.frame_ids)), MASKED)
    mask[torch.tensor(places).unbind(1)] = 0.0
    return mask


def slot_scores(
    network: Network, labels: Labels, vectors: Tensor, is_word: Tensor, spans: Tensor, frames: Sequence[str]
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The role scorer's output for these triggers and frames, with a column for each slot of the frame."""
    slots = torch.as_tensor(
        padded([[labels.role_ids[frame, slot] for slot in labels.roles[frame]] for frame in frames])
    )
    with half_precision():
        frame_vectors = network.frames.frame_vectors()[[labels.frame_ids[frame] for frame in frames]]
        scores: tuple[Tensor, Tensor, Tensor, Tensor] = network.roles(
            vectors, is_word, spans, frame_vectors, network.roles.role_vectors(slots)
        )
    return scores
