"""The shared encoder and its heads: tags, trees, frames and roles."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.layers import HEAD_WIDTH, MASKED, PooledDropout, TransformerLayer, feed_forward

WIDTH = 384
LAYERS = 6
_ARC_WIDTH = 256
_ROLE_WIDTH = 192
_SPAN_WIDTH = 48
_MAX_DISTANCE = 24


class Encoder(nn.Module):
    """BERT with a letter-case embedding, by default of MiniLM-L6's size. A word's vector is that of its first piece."""

    def __init__(
        self, vocabulary_size: int, width: int = WIDTH, layers: int = LAYERS, head_width: int = HEAD_WIDTH
    ) -> None:
        super().__init__()
        self.pieces = nn.Embedding(vocabulary_size, width).requires_grad_(False)
        self.positions = nn.Embedding(512, width)
        self.cases = nn.Embedding(3, width)
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.layers = nn.ModuleList(TransformerLayer(width, 4 * width, head_width) for _ in range(layers))
        self.dropout = PooledDropout(0.1)

    def forward(self, pieces: Tensor, cases: Tensor, starts: Tensor) -> Tensor:
        padding = ((pieces == 0) * MASKED)[:, None, None, :]
        states = self.pieces(pieces) + self.cases(cases) + self.positions.weight[: pieces.shape[1]]
        states = self.dropout(self.norm(states))
        if torch.is_autocast_enabled(states.device.type):  # or each layer would convert them back and forth
            states = states.bfloat16()
        *lower, last = self.layers
        for layer in lower:
            states = layer(states, padding)
        rows = torch.arange(pieces.shape[0])[:, None] * pieces.shape[1]
        vectors: Tensor = self.dropout(last(states, padding, rows + starts))
        return vectors


class Tagger(nn.Module):
    """One softmax a word for each column of tags."""

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.sizes = {name: len(tags) for name, tags in labels.tags.items() if name != "deprel"}
        self.hidden = feed_forward(WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, sum(self.sizes.values()))

    def forward(self, vectors: Tensor) -> dict[str, Tensor]:
        scores = self.output(self.hidden(vectors) + vectors).split(list(self.sizes.values()), -1)
        return dict(zip(self.sizes, scores, strict=True))


class Parser(nn.Module):
    """Biaffine arcs with a bias for distance. A word that picks itself is the root."""

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.hidden = feed_forward(WIDTH, 4 * _ARC_WIDTH)
        self.bilinear = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.distance = nn.Embedding(2 * _MAX_DISTANCE + 1, 1)
        self.relation = nn.Linear(3 * _ARC_WIDTH, len(labels.tags["deprel"]))
        nn.init.zeros_(self.distance.weight)

    def forward(self, vectors: Tensor, is_word: Tensor, heads: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Scores for each word's head, and for its relation to `heads`, by default the best-scoring ones."""
        as_child, as_head, labelled_child, labelled_head = self.hidden(vectors).split(_ARC_WIDTH, -1)
        positions = torch.arange(vectors.shape[1])
        distances = (positions[None, :] - positions[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE
        arcs = (self.bilinear(as_child) @ as_head.transpose(1, 2)).float() * 0.25 + self.distance(distances)[..., 0]
        arcs = arcs + (~is_word * MASKED)[:, None, :]
        chosen = arcs.argmax(-1) if heads is None else heads
        rows = torch.arange(vectors.shape[0])[:, None] * vectors.shape[1]
        of_head = functional.embedding(rows + chosen, labelled_head.flatten(0, 1))
        return arcs, self.relation(torch.cat([labelled_child, of_head, labelled_child * of_head], -1))


class FrameScorer(nn.Module):
    """A score for every frame, and last for None, at each trigger candidate."""

    descriptions: Tensor

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        count = len(labels.roles) + 1
        self.hidden = feed_forward(2 * WIDTH, WIDTH)
        self.lengths = nn.Embedding(3, WIDTH)
        self.own = nn.Parameter(torch.zeros(count, WIDTH))
        self.bias = nn.Parameter(torch.zeros(count))
        # A frame with few examples still has a definition, and frames with like definitions share weights.
        self.register_buffer("descriptions", torch.zeros(count, WIDTH))
        self.described = nn.Linear(WIDTH, WIDTH, bias=False)
        nn.init.eye_(self.described.weight)
        nn.init.zeros_(self.lengths.weight)

    def frame_vectors(self) -> Tensor:
        vectors: Tensor = self.own + self.described(self.descriptions)
        return vectors

    def features(self, vectors: Tensor, spans: Tensor) -> Tensor:
        """`spans` has a row for each candidate: its sentence, first word and last word."""
        first, last = vectors[spans[:, 0], spans[:, 1]], vectors[spans[:, 0], spans[:, 2]]
        length = self.lengths((spans[:, 2] - spans[:, 1]).clamp(max=2))
        features: Tensor = self.hidden(torch.cat([first + length, last], -1)) + first
        return features

    def forward(self, vectors: Tensor, spans: Tensor) -> Tensor:
        return (self.features(vectors, spans) @ self.frame_vectors().T).float() + self.bias


class RoleScorer(nn.Module):
    """Rereads a sentence for one trigger and frame. A span scores start + end + pair; an empty role scores `absent`."""

    parts: Tensor

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.words = nn.Linear(WIDTH, _ROLE_WIDTH)
        self.trigger = nn.Linear(WIDTH, _ROLE_WIDTH)
        self.frame = nn.Linear(WIDTH, _ROLE_WIDTH)
        self.distance = nn.Embedding(2 * _MAX_DISTANCE + 1, _ROLE_WIDTH)
        self.norm = nn.LayerNorm(_ROLE_WIDTH)
        self.layers = nn.ModuleList(TransformerLayer(_ROLE_WIDTH, 2 * _ROLE_WIDTH) for _ in range(2))
        self.edges = nn.Linear(_ROLE_WIDTH, 2 * _SPAN_WIDTH)
        # A role's vector is the sum of its parts: itself, its name, and the roles that it is mapped to.
        self.register_buffer("parts", torch.zeros(labels.role_count, 12, dtype=torch.long))
        self.part_vectors = nn.Embedding(labels.role_count + len(labels.role_names) + 1, _ROLE_WIDTH, padding_idx=0)
        self.pointers = nn.Linear(_ROLE_WIDTH, 3 * _ROLE_WIDTH)
        nn.init.normal_(self.distance.weight, std=0.3)
        nn.init.normal_(self.part_vectors.weight[1:], std=0.05)

    def role_vectors(self, roles: Tensor) -> Tensor:
        vectors: Tensor = self.part_vectors(self.parts[roles]).sum(-2)
        return vectors

    def forward(
        self, vectors: Tensor, is_word: Tensor, spans: Tensor, frames: Tensor, roles: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Starts and ends (event, role, word), pairs (event, word, word) and absent (event, role)."""
        rows, first, last = spans.unbind(1)
        positions = torch.arange(vectors.shape[1])[None, :]
        distances = (positions - first[:, None]).clamp(max=0) + (positions - last[:, None]).clamp(min=0)
        about = self.trigger(vectors[rows, first]) + self.frame(frames)
        states = self.words(vectors)[rows] + about[:, None, :]
        states = self.norm(states + self.distance(distances.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE))
        padding = (~is_word[rows] * MASKED)[:, None, :]
        for layer in self.layers:
            states = layer(states, padding[:, None])
        to_start, to_end, to_absent = self.pointers(roles).split(_ROLE_WIDTH, -1)
        starts = (to_start @ states.transpose(1, 2)).float() + padding
        ends = (to_end @ states.transpose(1, 2)).float() + padding
        absent = (to_absent @ states[torch.arange(spans.shape[0]), first][:, :, None])[..., 0].float() + 5
        left, right = self.edges(states).split(_SPAN_WIDTH, -1)
        pairs = 8 * torch.tanh((left @ right.transpose(1, 2)).float() / 40)
        return starts, ends, pairs, absent


def role_log_totals(starts: Tensor, ends: Tensor, pairs: Tensor, absent: Tensor) -> Tensor:
    """The log of each role's normaliser, over every span and absence, without building (role, word, word)."""
    top_start, top_end = starts.amax(-1, keepdim=True).detach(), ends.amax(-1, keepdim=True).detach()
    positions = torch.arange(pairs.shape[1])
    in_order = pairs.exp() * (positions[:, None] <= positions[None, :])
    totals = (((starts - top_start).exp() @ in_order) * (ends - top_end).exp()).sum(-1)
    spans = totals.clamp(min=1e-30).log() + (top_start + top_end)[..., 0]
    larger = torch.maximum(spans, absent)
    return larger + ((spans - larger).exp() + (absent - larger).exp()).log()


class Network(nn.Module):
    def __init__(self, labels: Labels, layers: int = LAYERS) -> None:
        super().__init__()
        self.encoder = Encoder(len(labels.vocabulary), layers=layers)
        self.tagger = Tagger(labels)
        self.parser = Parser(labels)
        self.frames = FrameScorer(labels)
        self.roles = RoleScorer(labels)
