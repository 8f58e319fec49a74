"""The teacher: RoBERTa under the student's heads. It labels text for the student, and never ships."""

from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from eventgraph.language.pieces import LOWER, Pieces
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.network import WIDTH, Encoder, Network
from eventgraph.training.encoder.pretrained import bert_state

TEACHER_MODEL = "FacebookAI/roberta-base"
_TEACHER_WIDTH = 768
_LAYERS = 10  # of twelve: the last two serve RoBERTa's own task, and would take a sixth of the time
_FROZEN_LAYERS = 3
_VOCABULARY_SIZE = 50265
# RoBERTa pads with 1 and opens a sentence with 0. We pad with 0, so the two change places.
_FIRST, _LAST, _UNKNOWN, _MASK = 1, 2, 3, 50264
_AFTER_NO_SPACE = frozenset(", . ; : ! ? ) % 's ' n't 're 've 'll 'd 'm".split())
_RIDGE = 30.0


class BytePairs(Pieces):
    """RoBERTa's vocabulary, which is cased and marks the space before a word."""

    def __init__(self) -> None:
        self._tokenizer = Tokenizer.from_file(hf_hub_download(TEACHER_MODEL, "tokenizer.json")).compile()
        super().__init__(_FIRST, _LAST, _MASK)

    def _split(self, word: str) -> tuple[list[int], int]:
        spaced = word if word in _AFTER_NO_SPACE else f" {word}"
        return self._tokenizer.encode(spaced, add_special_tokens=False).ids or [_UNKNOWN], LOWER


class TeacherEncoder(Encoder):
    """Its vectors are narrowed to the student's width, so that both have the same heads."""

    def __init__(self) -> None:
        super().__init__(_VOCABULARY_SIZE, _TEACHER_WIDTH, _LAYERS, head_width=64)
        self.narrow = nn.Linear(_TEACHER_WIDTH, WIDTH)
        for part in (self.positions, self.cases, self.norm, self.layers[:_FROZEN_LAYERS]):
            part.requires_grad_(False)

    def wide_vectors(self, pieces: Tensor, cases: Tensor, starts: Tensor) -> Tensor:
        return super().forward(pieces, cases, starts)

    def forward(self, pieces: Tensor, cases: Tensor, starts: Tensor) -> Tensor:
        vectors: Tensor = self.narrow(self.wide_vectors(pieces, cases, starts))
        return vectors


def initial_teacher(student: Network, labels: Labels, pieces: Pieces, sentences: Sequence[list[str]]) -> Network:
    """RoBERTa with a copy of the student's heads, which spares it from learning every frame and role anew."""
    encoder = TeacherEncoder().eval()
    source = load_file(hf_hub_download(TEACHER_MODEL, "model.safetensors"))
    state = bert_state({name.removeprefix("roberta."): weights for name, weights in source.items()}, encoder)
    state["pieces.weight"][[0, 1]] = state["pieces.weight"][[1, 0]]
    state["positions.weight"] = state["positions.weight"][2:]  # RoBERTa counts positions from 2
    encoder.load_state_dict(encoder.state_dict() | state)
    _fit_narrowing(encoder, student.encoder.eval(), pieces, sentences)
    teacher = Network(labels)
    teacher.load_state_dict(student.state_dict())
    teacher.encoder = encoder
    teacher.parser.requires_grad_(False)  # the student learns trees from the treebanks alone
    return teacher


@torch.no_grad()
def _fit_narrowing(teacher: TeacherEncoder, student: Encoder, pieces: Pieces, sentences: Sequence[list[str]]) -> None:
    """Ridge regression from the teacher's vectors to the student's, so that the heads work from the first step."""
    byte_pairs, inputs, outputs = BytePairs(), [], []
    by_length = sorted(sentences, key=len)
    for start in range(0, len(by_length), 32):
        ours, theirs = (
            list(map(torch.as_tensor, each.batch(by_length[start : start + 32]))) for each in (byte_pairs, pieces)
        )
        is_word = ours[2] > 0
        inputs.append(teacher.wide_vectors(*ours)[is_word])
        outputs.append(student(*theirs)[is_word])
    wide, narrow = torch.cat(inputs), torch.cat(outputs)
    centred = wide - wide.mean(0)
    weight = torch.linalg.solve(centred.T @ centred + _RIDGE * torch.eye(_TEACHER_WIDTH), centred.T @ narrow).T
    teacher.narrow.load_state_dict({"weight": weight, "bias": narrow.mean(0) - weight @ wide.mean(0)})
